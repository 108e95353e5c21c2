/** Thinking tools: the chart of tiles seen, and pencil marks on hidden tiles. */

import { drawList, element, part, setText } from "../../site/dom.js";

/** @import { Sheet } from "../types.js" */
/** @import { Board, Value, View } from "./types.js" */

/** @param {Value} value */
export function valueText(value) {
  return value === "-" ? "–" : String(value);
}

/**
 * Every number is on offer, even one that cannot be right: ruling out is the student's job.
 * @param {View} view
 */
export function allValues(view) {
  /** @type {Value[]} */
  const values = [...Array(view.top + 1).keys()];
  return view.dashes ? [...values, /** @type {Value} */ ("-")] : values;
}

/**
 * It only lists what is in sight, and draws no conclusion.
 * @param {Board} board
 */
export function drawChart(board) {
  const { drawn, rows } = board.view;
  const chart = part(board, "chart");
  chart.hidden = !board.tools.isOn("chart");
  if (chart.hidden) return;
  const inSight = [...rows.flat(), drawn];
  for (const color of ["black", "white"]) {
    const line = part(chart, `seen-${color}`);
    const seen = allValues(board.view).filter((value) => inSight.some((tile) => tile?.color === color && tile.value === value));
    const values = seen.map((value) => board.valueName(value)).join(", ");
    line.setAttribute("aria-label", board.say(`seen-${color}`, { values: values || board.say("none-seen") }));
    drawList(line, allValues(board.view), {
      create: () => element("span"),
      update(node, value) {
        node.dataset.color = color;
        node.classList.toggle("seen", seen.includes(value));
        setText(node, valueText(value));
      },
    });
  }
}

/**
 * The student marks what a tile could be.
 * @param {Board} board
 * @returns {Sheet}
 */
export function tileSheet(board) {
  const { subject } = board.tools.pencil;
  const position = subject ? board.view.rows[subject.seat].findIndex((slot) => slot.id === subject.id && !slot.face_up) : -1;
  if (!subject || position < 0) return { title: board.say("tap-to-mark"), lines: [] };
  const title = board.sayOf(subject.seat, "could-be", { place: position + 1 });
  const choices = allValues(board.view).map((value) => ({
    value: String(value),
    label: board.valueName(value),
    draw: (/** @type {HTMLElement} */ node) => setText(node, valueText(value)),
  }));
  return { title, lines: [{ key: `${subject.seat}-${subject.id}`, label: title, choices }] };
}

/**
 * @param {Board} board
 * @param {number} seat
 * @param {number} id
 */
export function marksOn(board, seat, id) {
  const marks = board.tools.pencil.marks(`${seat}-${id}`);
  return allValues(board.view).filter((value) => marks.includes(String(value)));
}

/**
 * Runs are shortened, so that any marks fit on a tile: `0…3 7 8`.
 * @param {Value[]} values
 */
export function shortList(values) {
  /** @type {Value[][]} */
  const runs = [];
  for (const value of values) {
    const run = runs.at(-1);
    if (typeof value === "number" && run?.at(-1) === value - 1) run.push(value);
    else runs.push([value]);
  }
  return runs.map((run) => (run.length > 3 ? `${run[0]}…${run.at(-1)}` : run.map(valueText).join(" "))).join(" ");
}
