/** Drawing a card, and putting a hand in order. */

import { setText } from "../../site/dom.js";
import { cardText } from "./sums.js";

/** @import { Card, Held, Term } from "./types.js" */

/**
 * @param {HTMLElement} node
 * @param {Card | Term | "back" | null} card
 * @param {string} [text] If it is not just the card's value.
 */
export function drawCard(node, card, text = card === null || card === "back" ? "" : cardText(card)) {
  node.dataset.card = String(card ?? "");
  node.classList.toggle("negative", typeof card === "number" && card < 0);
  node.classList.toggle("sign", ["±", "+", "-"].includes(String(card)));
  node.classList.toggle("long", text.length > 2);
  setText(node, text);
}

/**
 * Each card with a key that tells equal cards apart. Sorted, they rise, with ± last.
 * @param {Card[]} cards
 * @param {boolean} isSorted
 * @returns {Held[]}
 */
export function held(cards, isSorted = false) {
  const keyed = cards.map((card, index) => {
    const earlier = cards.slice(0, index).filter((other) => other === card);
    return { card, key: `${card}#${earlier.length}` };
  });
  const rank = (/** @type {Held} */ { card }) => (card === "±" ? Number.MAX_SAFE_INTEGER : card);
  return isSorted ? keyed.sort((one, other) => rank(one) - rank(other)) : keyed;
}

/**
 * The keys of the cards that these terms would take from a hand.
 * @param {(number | string)[]} terms
 */
export function keysOf(terms) {
  return held(terms.map((term) => (typeof term === "number" ? term : "±"))).map((each) => each.key);
}
