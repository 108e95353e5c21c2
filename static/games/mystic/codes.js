/** Drawing color codes, and the guesses and answers beside them. */

import { copyOf, drawList, element, part, setText } from "../../site/dom.js";

/** @import { Board, Clue } from "./types.js" */

export const CODE_LENGTH = 3;

/**
 * @param {Board} board
 * @param {HTMLElement} parent
 * @param {(string | null)[]} colors Null for a color that is hidden.
 */
export function drawCode(board, parent, colors) {
  drawList(parent, colors, {
    create: () => element("span", "token"),
    update(node, color) {
      node.dataset.color = color ?? "hidden";
      node.title = color ? board.say(color) : "?";
      node.setAttribute("role", "img");
    },
  });
}

/**
 * @param {Board} board
 * @param {HTMLElement} parent
 * @param {Clue[]} clues
 */
export function drawClues(board, parent, clues) {
  drawList(parent, clues, {
    create: () => copyOf("mystic-clue"),
    update(node, clue) {
      drawCode(board, part(node, "guess"), clue.guess);
      setText(part(node, "answer"), answerText(board, clue));
    },
  });
}

/**
 * @param {Board} board
 * @param {Clue} clue
 */
export function answerText({ say }, clue) {
  return `${say("colors", { count: clue.colors })}, ${say("places", { count: clue.places })}`;
}
