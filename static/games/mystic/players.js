/** The players' panels: each code, the pencil marks on it, and its clues. */

import { button, copyOf, drawList, element, part } from "../../site/dom.js";
import { CODE_LENGTH, SLOTS, drawClues, drawCode, drawTokens, sheetOf } from "./codes.js";

/** @import { Sheet } from "../types.js" */
/** @import { Board } from "./types.js" */

/** @param {Board} board */
export function drawPlayers(board) {
  part(board, "players").hidden = board.isPuzzle;
  board.classList.toggle("no-clues", board.isPuzzle || board.view.players.every((player) => player.clues.length === 0));
  drawList(part(board, "players"), board.isPuzzle ? [] : board.seatsInOrder, {
    create: () => copyOf("mystic-player"),
    update: (panel, seat) => drawPlayer(board, panel, seat),
  });
}

/**
 * @param {Board} board
 * @param {number} likeliestSeat Whose code to show, if none was tapped.
 * @returns {Sheet}
 */
export function codeSheet(board, likeliestSeat) {
  const seat = board.tools.pencil.subject?.seat ?? likeliestSeat;
  return sheetOf(board, board.sayOf(seat, "cross-out"), seat);
}

/**
 * @param {Board} board
 * @param {HTMLElement} panel
 * @param {number} seat
 */
function drawPlayer(board, panel, seat) {
  const player = board.view.players[seat];
  let status = board.say("cards", { count: player.cards });
  if (board.view.phase === "choose") status = board.say(player.has_code ? "ready" : "choosing");
  board.drawPlayer(panel, seat, { status, isOut: player.is_out });

  const isMine = seat === board.message.seat;
  const ownCode = isMine ? board.view.code : null;
  const brokenCode = player.clues.find((clue) => clue.places === CODE_LENGTH)?.guess;
  const canMark = board.tools.pencil.isAvailable && !isMine && !brokenCode;
  part(panel, "code").hidden = canMark;
  drawCode(board, part(panel, "code"), brokenCode ?? ownCode);
  button(panel, "marks").hidden = !canMark;
  if (canMark) drawMarks(board, button(panel, "marks"), seat);
  drawClues(board, part(panel, "clues"), seat);
}

/**
 * Each slot shows the colors that the student has not crossed out.
 * @param {Board} board
 * @param {HTMLElement} opener
 * @param {number} seat
 */
function drawMarks(board, opener, seat) {
  const { pencil } = board.tools;
  opener.setAttribute("aria-label", board.sayOf(seat, "marks-on"));
  opener.onclick = () => pencil.take({ seat });
  drawList(part(opener, "marked-slots"), SLOTS, {
    create: () => element("span", "marked-slot"),
    update(node, slot) {
      const crossedOut = pencil.marks(`${seat}-${slot}`);
      const left = board.view.palette.filter((color) => !crossedOut.includes(color));
      node.classList.toggle("penciled", crossedOut.length > 0);
      drawTokens(node, crossedOut.length ? left : ["hidden"]);
    },
  });
}
