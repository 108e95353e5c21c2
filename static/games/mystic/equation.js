/** The cards that a player has picked, in the order of their sum. Nothing here adds them up. */

import { button, drawList, element, part, setText } from "../../site/dom.js";
import { drawCard } from "./cards.js";
import { cardText, sumPieces, sumText } from "./sums.js";

/** @import { Board, Held, Term } from "./types.js" */
/** @typedef {Held & {term: Term}} Pick */

export class Equation {
  /** @type {Pick[]} */
  picks = [];
  /** @type {Pick | undefined} The card that the arrows move. */
  #marked;
  #board;

  /** @param {Board} board */
  constructor(board) {
    this.#board = board;
    button(board, "earlier").onclick = () => this.#shift(-1);
    button(board, "later").onclick = () => this.#shift(1);
  }

  get terms() {
    return this.picks.map((pick) => pick.term);
  }

  /** @param {Held} card */
  has({ key }) {
    return this.picks.some((pick) => pick.key === key);
  }

  /**
   * @param {Held} card
   * @param {boolean} isAlone Whether it takes the place of any other.
   */
  toggle(card, isAlone) {
    const others = isAlone ? [] : this.picks.filter((pick) => pick.key !== card.key);
    /** @type {Pick} */
    const pick = { ...card, term: card.card === "±" ? "-" : card.card };
    this.picks = this.has(card) ? others : [...others, pick];
    this.#marked = this.picks.at(-1);
    if (isAlone) this.#board.redraw();
    else this.#changed();
  }

  /** @param {Pick[]} picks */
  restore(picks) {
    this.picks = picks;
    this.#marked = picks.at(-1);
  }

  /** The player's own sum, which they can still change. */
  drawPicks() {
    const { say } = this.#board;
    this.#draw(this.terms, this.#question, (node, index) => {
      const pick = this.picks[index];
      node.setAttribute("aria-current", String(pick === this.#marked && this.picks.length > 1));
      if (pick.card === "±") node.setAttribute("aria-label", say(pick.term === "-" ? "minus-card" : "plus-card"));
      node.onclick = () => {
        if (pick.card === "±") pick.term = pick.term === "-" ? "+" : "-";
        this.#marked = pick;
        this.#changed();
      };
    });
  }

  /**
   * A sum that has been made, or just some words.
   * @param {Term[]} terms
   * @param {string} ending
   */
  drawFixed(terms, ending) {
    this.#draw(terms, ending, null);
  }

  get #question() {
    return `= ${cardText(this.#board.view.target ?? 0)}?`;
  }

  /**
   * @param {Term[]} terms
   * @param {string} ending
   * @param {((node: HTMLElement, index: number) => void) | null} wire
   */
  #draw(terms, ending, wire) {
    const box = part(this.#board, "equation");
    box.classList.toggle("empty", terms.length === 0);
    box.hidden = !ending;
    drawList(box, [...sumPieces(terms), { text: ending, index: null }], {
      key: ({ index }, place) => {
        if (index === null) return `text-${place}`;
        return wire ? this.picks[index].key : `fixed-${place}`;
      },
      create: ({ index }) => (index === null ? element("span") : element(wire ? "button" : "span", "card")),
      update(node, { index, text }) {
        if (index === null) return setText(node, text);
        drawCard(node, terms[index], text);
        wire?.(node, index);
      },
    });
    const place = wire && this.#marked ? this.picks.indexOf(this.#marked) : -1;
    // Not `disabled`, or focus would leave an arrow as its card reaches the end.
    button(this.#board, "earlier").setAttribute("aria-disabled", String(place < 1));
    button(this.#board, "later").setAttribute("aria-disabled", String(place < 0 || place === terms.length - 1));
  }

  /** @param {number} step */
  #shift(step) {
    const from = this.picks.findIndex((pick) => pick === this.#marked);
    if (from < 0 || !this.picks[from + step]) return;
    this.picks.splice(from + step, 0, ...this.picks.splice(from, 1));
    this.#changed();
  }

  #changed() {
    if (this.picks.length) this.#board.news.announce(`${sumText(this.terms)} ${this.#question}`);
    this.#board.redraw();
  }
}
