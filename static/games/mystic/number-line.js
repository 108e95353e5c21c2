/** After a wrong sum, and for its maker alone: where the cards really land. */

import { part, setText, svgElement } from "../../site/dom.js";
import { cardText, sumText } from "./sums.js";

/** @import { Board, Term } from "./types.js" */

const HEIGHT = 100;
const AXIS = 56;
const MARGIN = 26;
const LEAST_WIDTH = 260;
const LETTER_WIDTH = 9;
const MOST_TICKS = 40;

/** @param {Board} board */
export function drawWrongSum(board) {
  const { isPuzzle, say, view } = board;
  const last = view.log.at(-1);
  const figure = part(board, "slip");
  const [sentence, box] = [part(figure, "wrong-sum"), part(figure, "number-line")];
  figure.hidden = last?.kind !== "wrong_sum";
  if (last?.kind !== "wrong_sum") {
    sentence.replaceChildren();
    box.replaceChildren();
    return;
  }
  const values = { sum: sumText(last.cards), total: cardText(last.total), target: cardText(last.target) };
  const sentences = [say(last.cards.length > 1 ? "wrong-sum" : "wrong-card", values)];
  if (!isPuzzle) sentences.push(say("tries-left", { count: view.tries - view.tries_used }));
  setText(sentence, sentences.join(" "));

  const stops = runningTotals(last.cards);
  const picture = numberLine(stops, last.target, Math.max(box.clientWidth, LEAST_WIDTH), say("target-at", values));
  picture.setAttribute("aria-label", say("number-line", { ...values, stops: stops.map(cardText).join(", ") }));
  box.replaceChildren(picture);
}

/** @param {Term[]} terms */
function runningTotals(terms) {
  const stops = [0];
  terms.forEach((term, index) => {
    if (typeof term === "number") stops.push(stops[stops.length - 1] + (terms[index - 1] === "-" ? -term : term));
  });
  return stops;
}

/**
 * @param {number[]} stops
 * @param {number} target
 * @param {number} width
 * @param {string} targetText
 */
function numberLine(stops, target, width, targetText) {
  const [low, high] = [Math.min(...stops, target), Math.max(...stops, target)];
  const xOf = (/** @type {number} */ value) => MARGIN + ((value - low) / (high - low || 1)) * (width - 2 * MARGIN);
  const picture = svgElement("svg", { viewBox: `0 0 ${width} ${HEIGHT}`, role: "img" });
  const draw = (/** @type {string} */ kind, /** @type {string} */ d) => picture.append(svgElement("path", { class: kind, d }));
  const write = writer(picture, width);
  const total = stops[stops.length - 1];

  draw("axis", `M4 ${AXIS}H${width - 4}`);
  const ticks = high - low > MOST_TICKS ? stops : Array.from({ length: high - low + 1 }, (_, step) => low + step);
  draw("axis", ticks.map((value) => `M${xOf(value)} ${AXIS - 4}v8`).join(""));
  draw("gap-to-target", `M${xOf(total)} ${AXIS}H${xOf(target)}`);
  draw("goal", `M${xOf(target)} ${AXIS - 9}l9 9-9 9-9-9z`);
  write("goal-label", targetText, xOf(target), AXIS + 40);
  write("total-label", cardText(total), xOf(total), AXIS + 23);
  for (const value of [target, ...stops]) write("", cardText(value), xOf(value), AXIS + 23);

  stops.slice(1).forEach((to, index) => {
    const step = to - stops[index];
    const [start, end] = [xOf(stops[index]), xOf(to)];
    // Hops back are lower than hops forward, so that both can be seen over the same stretch.
    const rise = step < 0 ? 18 : 38;
    const middle = (start + end) / 2;
    const kind = step < 0 ? "back" : "forward";
    draw(`hop ${kind}`, `M${start} ${AXIS}Q${middle} ${AXIS - 2 * rise} ${end} ${AXIS}`);
    if (step !== 0) draw(`arrow ${kind}`, `M${middle + Math.sign(step) * 5} ${AXIS - rise}l${Math.sign(step) * -9}-4v8z`);
    write(kind, step < 0 ? cardText(step) : `+${step}`, middle, AXIS - rise - 6);
  });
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
