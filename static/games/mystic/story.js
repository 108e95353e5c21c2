/** Each event of the log, in words and in motion. */

import { element, part } from "../../site/dom.js";
import { fanfare, flip, shake, slide } from "../motion.js";
import { CODE_LENGTH, answerText, codeText, drawCode } from "./codes.js";
import { cardText, sumText } from "./notation.js";

/** @import { Board, LogEvent } from "./types.js" */

const DEAL_STEP_MS = 35;

/**
 * @param {Board} board
 * @param {LogEvent} event
 */
export function describe(board, event) {
  const { seat } = event;
  switch (event.kind) {
    case "round":
      return board.say("log-round", { round: event.round });
    case "played":
      return board.sayOf(seat, board.view.deals_targets ? "log-discarded" : "log-played", { card: cardText(board, event.card) });
    case "matched":
    case "wrong_sum": {
      if (event.kind === "wrong_sum" && event.cards.length === 1) return board.sayOf(seat, "log-missed");
      const key = event.kind === "matched" ? "log-matched" : "log-wrong-sum";
      return board.sayOf(seat, key, { sum: sumText(board, event.cards), total: cardText(board, event.total) });
    }
    case "guessed": {
      const key = event.clue.places === CODE_LENGTH ? "log-broke" : "log-guessed";
      return board.sayOf(seat, board.isMe(event.target) ? `${key}-yours` : key, {
        owner: board.message.players[event.target],
        code: codeText(board, event.clue.guess),
        answer: answerText(board, event.clue),
      });
    }
    default:
      return board.sayOf(seat, `log-${event.kind}`);
  }
}

/**
 * @param {Board} board
 * @param {LogEvent} event
 */
export function act(board, event) {
  const panelOf = (/** @type {number} */ seat) => board.querySelector(`[data-seat="${seat}"]`);
  const source = board.isMe(event.seat) ? part(board, "hand") : panelOf(event.seat);
  const target = part(board, "target");
  if (event.kind === "round") {
    board.tools.play("deal");
    [...part(board, "hand").children].forEach((card, index) => slide(card, target, index * DEAL_STEP_MS));
  } else if (event.kind === "played") {
    board.tools.play("tap");
    if (!board.view.deals_targets) slide(target, source);
  } else if (event.kind === "matched") {
    board.tools.play("right");
    for (const card of part(board, "equation").querySelectorAll(".card")) slide(card, source);
  } else if (event.kind === "wrong_sum") {
    board.tools.play("wrong");
    shake(target);
    if (!part(board, "slip").hidden) board.news.announce(part(board, "wrong-sum").textContent ?? "");
  } else if (event.kind === "guessed" && event.clue.places < CODE_LENGTH) {
    board.tools.play("tap");
    slide(panelOf(event.target)?.querySelector("tbody tr:last-child .code") ?? null, panelOf(event.seat));
  } else if (event.kind === "guessed") {
    const code = element("span", "code");
    drawCode(board, code, event.clue.guess);
    fanfare(board, board.sayOf(event.target, "code-broken"), code);
    for (const token of code.children) flip(token);
  }
}
