/** How the player and the team are getting on: stars, the last answer, the clock and the clues. */

import { drawAvatar } from "../../site/avatar.js";
import "../../site/count-down.js";
import { copyOf, drawList, element, part, setText } from "../../site/dom.js";
import { faceOf } from "../mystic/cards.js";
import { drawClueList } from "../mystic/codes.js";
import { spoken, spokenSum, sumPieces } from "../mystic/notation.js";

/** @import { Board, Solved, View } from "./types.js" */

const STARS_A_GUESS = 3;
/** @type {WeakMap<Element, object>} The message by which each clock was last set. */
const setBy = new WeakMap();

/**
 * @param {Board} board
 * @param {Solved} solved
 */
export function solvedText(board, { cards, total }) {
  return `${spokenSum(board, cards)} = ${spoken(board, total)}`;
}

/**
 * @param {Board} board
 * @param {HTMLElement} box
 * @param {Solved | null} solved
 */
function drawEquation(board, box, solved) {
  const drawn = JSON.stringify(solved);
  if (box.dataset.drawn === drawn) return;
  box.dataset.drawn = drawn;
  if (!solved) return box.replaceChildren();
  const pieces = sumPieces(solved.cards).flatMap(({ hasBrackets, term }) => [...faceOf(board, term, hasBrackets), " "]);
  const line = element("span");
  line.append(...pieces, "= ", ...faceOf(board, solved.total));
  box.replaceChildren(line);
}

/** @param {Board} board */
export function drawSolution(board) {
  const { solution } = /** @type {View} */ (board.view);
  part(board, "shown").hidden = solution === null;
  drawEquation(board, part(board, "solution"), solution);
}

/** @param {Board} board */
export function drawStars(board) {
  const { right, seat, solved, stars } = /** @type {View} */ (board.view);
  const isOver = board.message.standings !== null;
  const box = part(board, "stars");
  box.hidden = isOver || seat === null;
  box.setAttribute("aria-label", board.say("stars", { count: stars }));
  drawList(box, Array(STARS_A_GUESS).fill("★"), {
    create: () => element("span"),
    update(node, star, index) {
      setText(node, star);
      node.classList.toggle("earned", index < stars);
    },
  });
  drawEquation(board, part(board, "solved"), isOver ? null : solved);
  part(board, "own-total").hidden = !isOver || !right;
  setText(part(board, "own-total"), board.say("own-total", { count: right }));
}

/** @param {Board} board */
export function drawTeam(board) {
  const { message, say } = board;
  const { clues, codes, guessing, points } = /** @type {View} */ (board.view);
  const isOver = message.standings !== null;
  const clock = part(board, "team-clock");
  clock.hidden = isOver || message.team_seconds === undefined;
  if (setBy.get(clock) !== message) clock.setAttribute("seconds", String(message.team_seconds ?? 0));
  setBy.set(clock, message);
  setText(part(board, "codes-broken"), say("codes-broken", { count: codes }));
  setText(part(board, "points"), say("points", { count: points }));
  part(board, "owl").hidden = isOver;
  part(board, "no-clues").hidden = clues.length > 0;
  drawClueList(board, part(board, "team-clues"), clues.map((each) => each.clue), say("clues-on-owls"));
  const seats = [...message.players.keys()].filter((seat) => message.players[seat]);
  drawList(part(board, "mates"), seats, {
    key: (seat) => seat,
    create: () => copyOf("teams-mate"),
    update(node, seat) {
      drawAvatar(part(node, "avatar"), message.players[seat]);
      setText(part(node, "name"), board.isMe(seat) ? say("you") : message.players[seat]);
      setText(part(node, "status"), guessing.includes(seat) && !isOver ? say("is-guessing") : "");
    },
  });
}
