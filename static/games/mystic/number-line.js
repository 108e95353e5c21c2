/** A number line, with a hop for each card that is added or taken away. */

import { setText, svgElement } from "../../site/dom.js";
import { cardText, partsOf } from "./notation.js";

/** @import { Board, Slip } from "./types.js" */

const HEIGHT = 100;
const AXIS = 56;
const MARGIN = 26;
const LETTER_WIDTH = 9;
const MOST_TICKS = 40;

/**
 * Where each hop lands, and its label. A product is one hop.
 * @param {Board} board
 * @param {Slip} slip
 */
function hopsOf(board, { numbers, signs, total }) {
  const cards = /[×÷]/.test(signs) ? [total] : numbers;
  let at = 0;
  return cards.map((card, index) => {
    const step = (signs[index - 1] === "-" ? -1 : 1) * partsOf(card).value;
    const label = (step < 0 ? "−" : "+") + cardText(board, card).replace("−", "");
    return { from: at, to: (at += step), label };
  });
}

/**
 * @param {Board} board
 * @param {Slip} slip
 */
export function numberLine(board, slip) {
  const { width } = slip;
  const hops = hopsOf(board, slip);
  const stops = [0, ...hops.map((hop) => hop.to)];
  const target = partsOf(slip.target).value;
  if (!Number.isFinite(target)) return null;
  const [totalText, targetText] = [slip.hidesTotal ? "?" : cardText(board, slip.total), cardText(board, slip.target)];
  const [low, high] = [Math.min(...stops, target), Math.max(...stops, target)];
  const xOf = (/** @type {number} */ value) => MARGIN + ((value - low) / (high - low || 1)) * (width - 2 * MARGIN);
  const picture = svgElement("svg", { class: "number-line", viewBox: `0 0 ${width} ${HEIGHT}`, role: "img" });
  const hopped = hops.map((hop) => hop.label).join(", ");
  picture.setAttribute("aria-label", board.say("number-line", { hops: hopped, total: totalText, target: targetText }));
  const draw = (/** @type {string} */ kind, /** @type {string} */ d) => picture.append(svgElement("path", { class: kind, d }));
  const write = writer(picture, width);
  const total = stops[stops.length - 1];

  draw("axis", `M4 ${AXIS}H${width - 4}`);
  const ticks = high - low > MOST_TICKS ? stops : Array.from({ length: Math.floor(high) - Math.ceil(low) + 1 }, (_, step) => Math.ceil(low) + step);
  draw("axis", ticks.map((value) => `M${xOf(value)} ${AXIS - 4}v8`).join(""));
  draw("gap-to-target", `M${xOf(total)} ${AXIS}H${xOf(target)}`);
  draw("goal", `M${xOf(target)} ${AXIS - 9}l9 9-9 9-9-9z`);
  write("goal-label", `${slip.targetName} ${targetText}`, xOf(target), AXIS + 40);
  write("total-label", totalText, xOf(total), AXIS + 23);
  write("", targetText, xOf(target), AXIS + 23);
  for (const value of stops.slice(0, -1).filter(Number.isInteger)) write("", cardText(board, value), xOf(value), AXIS + 23);

  for (const { from, label, to } of hops) {
    const step = to - from;
    const [start, end] = [xOf(from), xOf(to)];
    // Hops back are lower than hops forward, so that both can be seen over the same stretch.
    const rise = step < 0 ? 18 : 38;
    const middle = (start + end) / 2;
    const kind = step < 0 ? "back" : "forward";
    draw(`hop ${kind}`, `M${start} ${AXIS}Q${middle} ${AXIS - 2 * rise} ${end} ${AXIS}`);
    if (step !== 0) draw(`arrow ${kind}`, `M${middle + Math.sign(step) * 5} ${AXIS - rise}l${Math.sign(step) * -9}-4v8z`);
    write(kind, label, middle, AXIS - rise - 6);
  }
  picture.append(svgElement("circle", { class: "total", cx: xOf(total), cy: AXIS, r: 6 }));
  return picture;
}

/**
 * Writes labels inside the picture, and leaves out any that would cover an earlier one.
 * @param {SVGElement} picture
 * @param {number} width
 */
function writer(picture, width) {
  /** @type {{x: number, y: number, half: number}[]} */
  const taken = [];
  return (/** @type {string} */ kind, /** @type {string} */ text, /** @type {number} */ near, /** @type {number} */ y) => {
    const half = (text.length * LETTER_WIDTH) / 2 + 2;
    const x = Math.min(Math.max(near, half), width - half);
    if (taken.some((other) => other.y === y && Math.abs(other.x - x) < other.half + half)) return;
    taken.push({ x, y, half });
    setText(picture.appendChild(svgElement("text", { class: kind, x, y })), text);
  };
}
