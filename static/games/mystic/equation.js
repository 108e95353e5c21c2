/** The cards that a player has picked, in the order of their sum. Nothing here adds them up. */

import { button, drawList, element, part, setText } from "../../site/dom.js";
import { drawCard, faceOf } from "./cards.js";
import { isNumber, spoken, spokenSum, sumPieces } from "./notation.js";

/** @import { Board, Card, Held, Term } from "./types.js" */
/** @typedef {Held & {term: Term}} Pick */

// Stands for the card of a sign that needs none.
const FREE = "free";
/** @type {Record<string, string[]>} */
const SIGNS_OF = { "±": ["-", "+"], "×÷": ["×", "÷"] };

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

  /** The match to send. A written plus would spend a card, and a last sign joins nothing. */
  get terms() {
    const isLeftOut = (/** @type {Pick} */ pick) => pick.card === FREE && (pick.term === "+" || pick === this.picks.at(-1));
    return this.picks.filter((pick) => !isLeftOut(pick)).map((pick) => pick.term);
  }

  /** Those that came from the hand. */
  get cards() {
    return this.picks.filter((pick) => pick.card !== FREE).map((pick) => pick.card);
  }

  /** Where a match is one product, its sign comes by itself. */
  get usualSign() {
    const { free_signs: free, max_match: most } = this.#board.view;
    return most === 2 && !free.includes("-") ? free[0] : undefined;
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
    const needsSign = this.usualSign && isNumber(card.card) && isNumber(others.at(-1)?.term);
    const added = [...(needsSign ? [this.#free(this.usualSign ?? "")] : []), { ...card, term: this.#signsOf(card.card)[0] }];
    this.picks = (this.has(card) ? others : [...others, ...added]).filter(
      (pick, index, all) => pick.card !== FREE || isNumber(all[index - 1]?.term),
    );
    this.#marked = this.picks.at(-1);
    if (isAlone) this.#board.redraw();
    else this.#changed();
  }

  /**
   * A free sign goes after the last card. Once the match is full, it goes before it.
   * @param {string} sign
   */
  addSign(sign) {
    if (!this.picks.length) return;
    const isFull = this.cards.filter(isNumber).length >= (this.#board.view.max_match ?? Infinity);
    const place = this.picks.length - (isFull && isNumber(this.picks.at(-1)?.term) ? 1 : 0);
    const replaced = this.picks[place - 1].card === FREE ? 1 : 0;
    this.picks.splice(place - replaced, replaced, this.#free(sign));
    this.#changed();
  }

  /** @param {Pick[]} picks */
  restore(picks) {
    this.picks = picks;
    this.#marked = picks.at(-1);
  }

  /** The player's own sum, which they can still change. */
  drawPicks() {
    const board = this.#board;
    this.#draw(this.#shown, this.#ending(board.view.target, "?"), (node, index) => {
      const pick = this.picks[index];
      const signs = this.#signsOf(pick.card);
      const next = signs[(signs.indexOf(pick.term) + 1) % signs.length];
      const name = spoken(board, pick.term);
      node.setAttribute("aria-current", String(pick === this.#marked && this.picks.length > 1));
      node.setAttribute("aria-label", next === pick.term ? name : board.say("switch-sign", { sign: name, next: spoken(board, next) }));
      node.onclick = () => {
        pick.term = next;
        this.#marked = pick;
        this.#changed();
      };
    });
  }

  /**
   * A sum that has been made.
   * @param {Term[]} terms
   * @param {Card | null} total
   */
  drawMade(terms, total) {
    this.#draw(terms, this.#ending(total, " ✓"), null);
  }

  /** @param {string} words */
  drawWords(words) {
    this.#draw([], words ? [words] : [], null);
  }

  get #shown() {
    return this.picks.map((pick) => pick.term);
  }

  /**
   * @param {Card | null} total
   * @param {string} mark
   */
  #ending(total, mark) {
    return ["= ", ...faceOf(this.#board, total ?? 0), mark];
  }

  /**
   * @param {string} sign
   * @returns {Pick}
   */
  #free(sign) {
    const numbers = this.picks.map((pick) => Number(pick.key.split(`${FREE}#`)[1] ?? 0));
    return { card: FREE, key: `${FREE}#${Math.max(0, ...numbers) + 1}`, term: sign };
  }

  /**
   * What a card can stand for, in the order in which taps go through it.
   * @param {Card} card
   * @returns {Term[]}
   */
  #signsOf(card) {
    const free = this.#board.view.free_signs;
    return card === FREE ? [...free, "+"] : (SIGNS_OF[card] ?? [card]);
  }

  /**
   * @param {Term[]} terms
   * @param {(string | HTMLElement)[]} ending
   * @param {((node: HTMLElement, index: number) => void) | null} wire
   */
  #draw(terms, ending, wire) {
    const board = this.#board;
    const box = part(board, "equation");
    box.classList.toggle("empty", terms.length === 0);
    box.hidden = ending.length === 0;
    const end = { term: "", index: null, hasBrackets: false, comesFirst: false };
    drawList(box, [...sumPieces(terms), end], {
      key: ({ index, term }, place) => {
        if (index === null) return term ? `plus-${place}` : "ending";
        return wire ? this.picks[index].key : `fixed-${place}`;
      },
      create: ({ index }) => (index === null ? element("span") : element(wire ? "button" : "span", "card")),
      update(node, { comesFirst, hasBrackets, index, term }) {
        if (index === null) return term ? setText(node, term) : node.replaceChildren(...ending);
        drawCard(board, node, term, hasBrackets);
        node.classList.toggle("comes-first", Boolean(comesFirst));
        wire?.(node, index);
      },
    });
    const place = wire && this.#marked ? this.picks.indexOf(this.#marked) : -1;
    // Not `disabled`, or focus would leave an arrow as its card reaches the end.
    button(board, "earlier").setAttribute("aria-disabled", String(place < 1));
    button(board, "later").setAttribute("aria-disabled", String(place < 0 || place === terms.length - 1));
  }

  /**
   * Free signs keep their places, so that a number changes sides with its neighbor.
   * @param {number} step
   */
  #shift(step) {
    const from = this.picks.findIndex((pick) => pick === this.#marked);
    const to = from + (this.picks[from + step]?.card === FREE ? 2 * step : step);
    if (from < 0 || !this.picks[to]) return;
    [this.picks[from], this.picks[to]] = [this.picks[to], this.picks[from]];
    this.#changed();
  }

  #changed() {
    const board = this.#board;
    if (this.picks.length) board.news.announce(`${spokenSum(board, this.#shown)} = ${spoken(board, board.view.target ?? 0)}?`);
    board.redraw();
  }
}
