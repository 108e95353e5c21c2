/** Writing cards and sums. Nothing here adds them up: that is the student's job. */

/** @import { Card, Term } from "./types.js" */

/** @param {Card | Term} card */
export function cardText(card) {
  return String(card).replace("-", "−");
}

/**
 * A sum in pieces, each with the index of the term that it shows. A plus that no card
 * stands for has no index.
 * @param {Term[]} terms
 */
export function sumPieces(terms) {
  /** @type {{text: string, index: number | null}[]} */
  const pieces = [];
  terms.forEach((term, index) => {
    const isNumber = typeof term === "number";
    if (isNumber && typeof terms[index - 1] === "number") pieces.push({ text: "+", index: null });
    const needsBrackets = isNumber && term < 0 && index > 0;
    pieces.push({ text: needsBrackets ? `(${cardText(term)})` : cardText(term), index });
  });
  return pieces;
}

/** @param {Term[]} terms */
export function sumText(terms) {
  return sumPieces(terms)
    .map((piece) => piece.text)
    .join(" ");
}
