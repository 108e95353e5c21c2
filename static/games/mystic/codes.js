/** Drawing color codes, and the guesses and answers beside them. */

import { copyOf, drawList, element, part, setText } from "../../site/dom.js";

/** @import { Sheet } from "../types.js" */
/** @import { Board, Clue } from "./types.js" */

export const CODE_LENGTH = 3;
export const SLOTS = [...Array(CODE_LENGTH).keys()];

/**
 * @param {Board} board
 * @param {string[]} colors
 */
export function codeText(board, colors) {
  return colors.map((color) => board.say(color)).join("-");
}

/**
 * @param {HTMLElement} parent
 * @param {string[]} colors
 */
export function drawTokens(parent, colors) {
  drawList(parent, colors, {
    create: () => element("span", "token"),
    update: (node, color) => (node.dataset.color = color),
  });
}

/**
 * @param {Board} board
 * @param {HTMLElement} parent
 * @param {string[] | null} colors Null for a code that is hidden.
 */
export function drawCode(board, parent, colors) {
  parent.setAttribute("role", "img");
  parent.setAttribute("aria-label", colors ? codeText(board, colors) : board.say("hidden-code"));
  drawTokens(parent, colors ?? Array(CODE_LENGTH).fill("hidden"));
}

/**
 * @param {Board} board
 * @param {HTMLElement} box
 * @param {number} seat Whose code the clues are about.
 */
export function drawClues(board, box, seat) {
  drawClueList(board, box, board.view.players[seat]?.clues ?? [], board.sayOf(seat, "clues-on"));
}

/**
 * @param {Board} board
 * @param {HTMLElement} box
 * @param {Clue[]} clues
 * @param {string} label
 */
export function drawClueList(board, box, clues, label) {
  box.hidden = clues.length === 0;
  box.setAttribute("aria-label", label);
  drawList(part(box, "clue-rows"), clues, {
    create: () => copyOf("mystic-clue"),
    update(row, clue, index) {
      setText(part(row, "number"), index + 1);
      drawCode(board, part(row, "guess"), clue.guess);
      setText(part(row, "colors"), clue.colors);
      setText(part(row, "places"), clue.places);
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

/**
 * The student crosses out the colors that a slot cannot be.
 * @param {Board} board
 * @param {string} title
 * @param {number} code Tells this code's marks from any other's.
 * @returns {Sheet}
 */
export function sheetOf(board, title, code) {
  return {
    title,
    lines: SLOTS.map((slot) => ({
      key: `${code}-${slot}`,
      label: board.say("slot", { place: slot + 1 }),
      choices: board.view.palette.map((color) => ({
        value: color,
        label: board.say("not-color", { color: board.say(color) }),
        draw: (node) => drawTokens(node, [color]),
      })),
    })),
  };
}
