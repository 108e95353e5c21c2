/** Takes a board's side guesses and calls for hints to the server, and brings back the answers. */

import { post } from "../../site/requests.js";
import { expectChange } from "../../site/taps.js";

/** @import { Board } from "../../games/board.js" */

/**
 * The page comes with the hints or the answer that its board had before it was reloaded.
 * @param {HTMLElement} table
 */
export function restoreHelp(table) {
  const given = document.getElementById("help-given");
  const board = /** @type {Board<any> | null} */ (table.firstElementChild);
  if (given) board?.help.restore(JSON.parse(given.textContent ?? ""));
  given?.remove();
}

/**
 * @param {HTMLElement} table Holds the board, and the addresses to post to.
 * @param {(reason: string | null) => void} complain Null if the server did not answer.
 */
export function serveExercises(table, complain) {
  /**
   * @param {Board<any>} board
   * @param {string | undefined} url
   * @param {Record<string, string>} fields
   */
  async function ask(board, url, fields) {
    const seen = { table: String(board.message.table), version: String(board.message.version) };
    const answer = await post(url ?? "", { ...seen, ...fields });
    expectChange();
    complain(answer ? (answer.message ?? "") : null);
    return answer?.message ? null : answer;
  }

  table.addEventListener("side-guess", async (event) => {
    const board = /** @type {Board<any>} */ (event.target);
    const move = JSON.stringify(/** @type {CustomEvent} */ (event).detail);
    const verdict = await ask(board, table.dataset.sideGuessUrl, { move });
    if (verdict) board.showSideVerdict(verdict);
  });

  table.addEventListener("hint", async (event) => {
    const board = /** @type {Board<any>} */ (event.target);
    const { step, target } = /** @type {CustomEvent} */ (event).detail;
    const { version } = board.message;
    const answer = await ask(board, table.dataset.hintUrl, { step, target: target ?? "" });
    if (answer && board.message.version === version) board.showHints(answer.hints);
  });
}
