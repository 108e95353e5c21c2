/** Pictures of what some cards make. Each gives null for cards that it cannot show. */

import { element, setText, svgElement } from "../../site/dom.js";
import { faceOf } from "./cards.js";
import { cardText, partsOf, spoken } from "./notation.js";

/** @import { Board, Card, Slip } from "./types.js" */

const MOST_IN_A_ROW = 24;
const MOST_ROWS = 12;
const CELL = 12;
const MOST_WHOLES = 8;
const MOST_PIECES = 100;
const BAR_WIDTH = 240;
const BAR_HEIGHT = 14;
const PLACES = [100, 10, 1, "1/10", "1/100", "1/1000"];

/**
 * Rows and columns: of counters for whole numbers, and of one whole's parts for fractions.
 * @param {Board} board
 * @param {Slip} slip
 */
export function array(board, { hidesTotal, numbers, signs }) {
  if (signs !== "×" && signs !== "÷") return null;
  const [one, other] = numbers.map(partsOf);
  const [rowsOfWhole, columnsOfWhole] = numbers.map(asPartOfOne);
  if (signs === "×" && rowsOfWhole && columnsOfWhole) {
    const [[rows, allRows], [columns, allColumns]] = [rowsOfWhole, columnsOfWhole];
    const caption = board.say("parts-of-a-whole", { shaded: rows * columns, all: allRows * allColumns });
    return grid(allRows, allColumns, (row, column) => row < rows && column < columns, hidesTotal ? "" : caption);
  }
  if (one.form !== "whole" || other.form !== "whole" || !(one.value > 0 && other.value > 0)) return null;
  const [all, columns] = [signs === "×" ? one.value * other.value : one.value, other.value];
  const rows = Math.ceil(all / columns);
  const caption = board.say(all % columns ? "short-of-rows" : "rows-of", { count: rows, columns, all });
  return grid(rows, columns, (row, column) => row * columns + column < all, hidesTotal ? "" : caption);
}

/**
 * A proper fraction's top and bottom. Tenths count as a fraction.
 * @param {Card} card
 */
function asPartOfOne(card) {
  const { bottom, form, top, value } = partsOf(card);
  if (/^0\.\d$/.test(String(card))) return [Math.round(value * 10), 10];
  return form === "fraction" && value <= 1 ? [Number(top), bottom] : null;
}

/**
 * @param {number} rows
 * @param {number} columns
 * @param {(row: number, column: number) => boolean} isShaded
 * @param {string} caption
 */
function grid(rows, columns, isShaded, caption) {
  if (rows > MOST_ROWS || columns > MOST_IN_A_ROW) return null;
  const [width, height] = [columns * CELL, rows * CELL];
  const picture = svgElement("svg", { width, height, viewBox: `0 0 ${width} ${height}`, "aria-hidden": "true" });
  for (let row = 0; row < rows; row++) {
    for (let column = 0; column < columns; column++) {
      const place = { x: column * CELL + 1, y: row * CELL + 1, width: CELL - 2, height: CELL - 2, rx: 2 };
      picture.append(svgElement("rect", { ...place, class: isShaded(row, column) ? "shaded" : "blank" }));
    }
  }
  const figure = element("div", "array");
  figure.append(picture, caption);
  return figure;
}

/**
 * The cards, what they make and the target, each with the words that go before it.
 * @param {Slip} slip
 * @returns {{card: Card, lead: string, kind: string}[]}
 */
function rowsOf({ numbers, signs, target, targetName, total }) {
  const cards = numbers.map((card, index) => ({ card, lead: signs[index - 1]?.replace("-", "−") ?? "", kind: "" }));
  const made = total === numbers[0] && !signs ? [] : [{ card: total, lead: "=", kind: "total" }];
  const goal = Number.isFinite(partsOf(target).value) && partsOf(target).value >= 0 ? [{ card: target, lead: targetName, kind: "goal" }] : [];
  return [...cards, ...made, ...goal];
}

/**
 * One bar for each number, all to one scale.
 * @param {Board} board
 * @param {Slip} slip
 */
export function fractionBars(board, slip) {
  const rows = rowsOf(slip).filter(({ card, kind }) => kind !== "goal" || partsOf(card).value <= MOST_WHOLES);
  const wholes = Math.max(1, ...rows.map(({ card }) => Math.ceil(partsOf(card).value)));
  if (wholes > MOST_WHOLES) return null;
  const figure = element("div", "fraction-bars");
  for (const { card, kind, lead } of rows) {
    const { bottom, form, value } = partsOf(card);
    const parts = form === "decimal" || form === "percent" ? 10 : bottom;
    const pieces = parts * wholes > MOST_PIECES ? wholes : parts * wholes;
    const lines = (/** @type {number} */ count) => Array.from({ length: count + 1 }, (_, index) => `M${(index * BAR_WIDTH) / count} 0v${BAR_HEIGHT}`).join("");
    const bar = svgElement("svg", { class: kind, viewBox: `-1 -1 ${BAR_WIDTH + 2} ${BAR_HEIGHT + 2}`, preserveAspectRatio: "none", "aria-hidden": "true" });
    bar.append(
      svgElement("rect", { class: "shaded", width: (value / wholes) * BAR_WIDTH, height: BAR_HEIGHT }),
      svgElement("path", { class: "cuts", d: lines(pieces) }),
      svgElement("path", { class: "wholes", d: `${lines(wholes)}M0 0H${BAR_WIDTH}M0 ${BAR_HEIGHT}H${BAR_WIDTH}` }),
    );
    const label = element("span");
    label.append(`${lead} `, ...(kind === "total" && slip.hidesTotal ? ["?"] : faceOf(board, card)));
    figure.append(label, bar);
  }
  return figure;
}

/**
 * Each digit under the name of its place.
 * @param {Board} board
 * @param {Slip} slip
 */
export function placeValueGrid(board, slip) {
  // Factors under one another would suggest that a product's point goes as in a sum.
  const isShown = (/** @type {string} */ kind) => kind !== "" || !/[×÷]/.test(slip.signs);
  const rows = rowsOf(slip).filter(({ card, kind }) => isShown(kind) && /^[\d.]+$/.test(String(card)));
  const digits = rows.map(({ card }) => `${card}.`.split("."));
  const [wholes, places] = [0, 1].map((side) => Math.max(1, ...digits.map((each) => each[side].length)));
  if (wholes > 3 || places > 3) return null;
  const table = element("table", "place-values");
  const addCell = (/** @type {HTMLElement} */ row, text = "") => setText(row.appendChild(element("td")), text);
  const heading = table.createTHead().insertRow();
  const names = board.say("place-names").split(", ");
  const addPlace = (/** @type {number} */ index) => {
    const cell = heading.appendChild(element("th"));
    cell.append(...faceOf(board, PLACES[index]));
    cell.setAttribute("aria-label", names[index]);
  };
  addCell(heading);
  for (let index = 3 - wholes; index < 3; index++) addPlace(index);
  addCell(heading);
  for (let index = 3; index < 3 + places; index++) addPlace(index);
  const body = table.createTBody();
  rows.forEach(({ card, kind, lead }, index) => {
    const isHidden = kind === "total" && slip.hidesTotal;
    const [whole, fraction] = isHidden ? ["?".repeat(wholes), "?".repeat(places)] : digits[index];
    const row = body.insertRow();
    row.className = kind;
    row.setAttribute("aria-label", `${lead} ${isHidden ? "?" : spoken(board, card)}`);
    const written = [lead, ...whole.padStart(wholes), fraction ? cardText(board, ".") : "", ...fraction.padEnd(places)];
    for (const text of written) addCell(row, text);
  });
  return table;
}
