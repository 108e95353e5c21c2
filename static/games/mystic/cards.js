/** Drawing a card, and putting a hand in order. */

import { element } from "../../site/dom.js";
import { cardText, isNegative, isNumber, partsOf, spoken } from "./notation.js";

/** @import { Board, Card, Held, Term } from "./types.js" */

/**
 * @param {Board} board
 * @param {HTMLElement} node
 * @param {Card | null} card Or "back".
 * @param {boolean} hasBrackets
 */
export function drawCard(board, node, card, hasBrackets = false) {
  const face = card === null || card === "back" ? [] : faceOf(board, card, hasBrackets);
  // A percent sign is as wide as two digits.
  const width = face.reduce((sum, each) => sum + (typeof each === "string" ? each.replace("%", "%%").length : widthOf(each)), 0);
  const drawn = `${card ?? ""} ${hasBrackets}`;
  // Left alone if it is the same, or a screen reader would say it again.
  if (node.dataset.drawn !== drawn) node.replaceChildren(...face);
  node.dataset.drawn = drawn;
  node.dataset.card = String(card ?? "");
  node.classList.toggle("negative", card !== null && isNegative(card));
  node.classList.toggle("sign", face.length > 0 && !isNumber(card));
  node.classList.toggle("long", width > 2);
  node.classList.toggle("longer", width > 4);
}

/** @param {HTMLElement} fraction */
function widthOf(fraction) {
  return Math.max(...[...fraction.children].map((each) => each.textContent?.length ?? 0));
}

/**
 * @param {Board} board
 * @param {Card} card
 * @param {boolean} hasBrackets
 * @returns {(string | HTMLElement)[]}
 */
export function faceOf(board, card, hasBrackets = false) {
  const [open, close] = hasBrackets ? "()" : ["", ""];
  const { bottom, form, lead, top } = partsOf(card);
  if (form !== "fraction") return [open + cardText(board, card) + close];
  const fraction = element("span", "fraction");
  for (const text of [top, bottom]) fraction.appendChild(element("span")).textContent = String(text);
  fraction.setAttribute("role", "img");
  fraction.setAttribute("aria-label", spoken(board, `${top}/${bottom}`));
  return [open + cardText(board, lead), fraction, close].filter(Boolean);
}

/**
 * Each card with a key that tells equal cards apart. Sorted, they rise, with sign cards last.
 * @param {Card[]} cards
 * @param {boolean} isSorted
 * @returns {Held[]}
 */
export function held(cards, isSorted = false) {
  const keyed = cards.map((card, index) => {
    const earlier = cards.slice(0, index).filter((other) => other === card);
    return { card, key: `${card}#${earlier.length}` };
  });
  // Sorting fractions or decimals by value would do the student's work for them.
  const rank = (/** @type {Held} */ { card }) => (typeof card === "number" ? card : isNumber(card) ? 1e4 + partsOf(card).bottom : 1e6);
  return isSorted ? keyed.sort((one, other) => rank(one) - rank(other)) : keyed;
}

/**
 * The keys of the cards that these terms would take from a hand.
 * @param {Term[]} terms
 */
export function keysOf(terms) {
  return held(terms.map((term) => (term === "+" || term === "-" ? "±" : term))).map((each) => each.key);
}
