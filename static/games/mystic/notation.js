/** Writing cards and sums, and saying them. Nothing here adds them up: that is the student's job. */

/** @import { Board, Card, Term } from "./types.js" */

const NO_VALUE = ["±", "×÷", "+", "-", "×", "÷"];

/** @param {Card | null | undefined} card */
export function isNumber(card) {
  return card !== null && card !== undefined && !NO_VALUE.includes(String(card));
}

/**
 * A number as it is written, and roughly what it is worth: for sorting and for pictures.
 * @param {Card} card
 */
export function partsOf(card) {
  const text = String(card);
  const [, minus, whole = "", top, bottom] = text.match(/^(-?)(?:(\d+) )?([\d.]+)\/(\d+)$/) ?? [];
  if (bottom) {
    const value = (minus ? -1 : 1) * (Number(whole) + Number(top) / Number(bottom));
    return { form: "fraction", value, lead: minus + whole, top, bottom: Number(bottom) };
  }
  const form = text.endsWith("%") ? "percent" : text.includes(".") ? "decimal" : "whole";
  return { form, value: parseFloat(text) / (form === "percent" ? 100 : 1), lead: text, top: "", bottom: 1 };
}

/** @param {Card} card */
export function isNegative(card) {
  return isNumber(card) && String(card).startsWith("-");
}

/**
 * @param {Board} board
 * @param {Card} card
 */
export function cardText(board, card) {
  return String(card).replace("-", "−").replace(".", board.view.decimal_mark).replace(" ", "\u00a0");
}

/**
 * For a screen reader, which would take 3/4 for a date.
 * @param {Board} board
 * @param {Card} card
 */
export function spoken(board, card) {
  const { say } = board;
  if (!isNumber(card)) return say(`sign-${card}`);
  const { bottom, form, lead, top } = partsOf(card);
  if (form !== "fraction") return cardText(board, card);
  const names = Object.fromEntries(say("parts", { count: Number(top) }).split(", ").map((each) => each.split("=")));
  const fraction = names[bottom] ? say("so-many-parts", { top, parts: names[bottom] }) : say("over", { top, bottom });
  const whole = lead.replace("-", "");
  const size = whole ? say("mixed-number", { whole, fraction }) : fraction;
  return isNegative(card) ? say("negative", { size }) : size;
}

/**
 * A sum in pieces, each with the index of the term that it shows. A plus that no card
 * stands for has no index.
 * @param {Term[]} terms
 */
export function sumPieces(terms) {
  const isProduct = (/** @type {Term | undefined} */ term) => term === "×" || term === "÷";
  /** @type {{term: Term, index: number | null, hasBrackets?: boolean, comesFirst?: boolean}[]} */
  const pieces = [];
  terms.forEach((term, index) => {
    if (isNumber(term) && isNumber(terms[index - 1])) pieces.push({ term: "+", index: null });
    const comesFirst = [term, ...(isNumber(term) ? [terms[index - 1], terms[index + 1]] : [])].some(isProduct);
    pieces.push({ term, index, hasBrackets: isNegative(term) && index > 0, comesFirst });
  });
  const hasSum = pieces.some(({ term }) => term === "+" || term === "-");
  return pieces.map((piece) => ({ ...piece, comesFirst: hasSum && piece.comesFirst }));
}

/**
 * @param {Board} board
 * @param {Term[]} terms
 */
export function sumText(board, terms) {
  return sumPieces(terms)
    .map(({ hasBrackets, term }) => (hasBrackets ? `(${cardText(board, term)})` : cardText(board, term)))
    .join(" ");
}

/**
 * @param {Board} board
 * @param {Term[]} terms
 */
export function spokenSum(board, terms) {
  const hasFraction = terms.some((term) => String(term).includes("/"));
  return hasFraction ? sumPieces(terms).map(({ term }) => spoken(board, term)).join(" ") : sumText(board, terms);
}
