/** Part A: the target, the hand, and the equation that the player builds from it. */

import { button, drawList, element, part, setText } from "../../site/dom.js";
import { cardText, sumPieces, sumText } from "./sums.js";

/** @import { Board, Card, Term } from "./types.js" */
/** @typedef {{key: string, card: Card, term: Term}} Pick */

export class Matching {
  /** @type {Pick[]} */
  #picks = [];
  #board;

  /** @param {Board} board */
  constructor(board) {
    this.#board = board;
    button(board, "match").onclick = () => board.send({ do: "match", cards: this.#terms });
    button(board, "play").onclick = () => board.send({ do: "play", card: this.#picks[0].card });
    button(board, "clear").onclick = () => {
      this.forget();
      board.redraw();
    };
  }

  forget() {
    this.#picks = [];
  }

  /** @param {boolean} isShown */
  draw(isShown) {
    const board = this.#board;
    part(board, "matching").hidden = !isShown;
    const target = part(board, "target");
    drawCard(target, board.view.target);
    this.#drawHand();
    this.#drawEquation();
    this.#drawWrongSum();
    part(board, "card-actions").classList.toggle("idle", !board.isMyTurn);
    button(board, "match").hidden = !this.#canMatch;
    button(board, "match").disabled = this.#picks.length === 0;
    button(board, "play").disabled = this.#picks.length !== 1;
    // One card is best played, whatever its value: if it equals the target, that is a match too.
    const isOneCard = !this.#canMatch || this.#picks.length === 1;
    button(board, "play").classList.toggle("primary", isOneCard);
    button(board, "match").classList.toggle("primary", !isOneCard);
    button(board, "clear").hidden = !this.#canMatch;
    button(board, "clear").disabled = this.#picks.length === 0;
  }

  get #canMatch() {
    return this.#board.isMyTurn && this.#board.view.phase === "match";
  }

  get #terms() {
    return this.#picks.map((pick) => pick.term);
  }

  #drawHand() {
    const board = this.#board;
    drawList(part(board, "hand"), sortedHand(board.view.hand), {
      key: (held) => held.key,
      create: () => element("button", "card"),
      update: (node, held) => {
        drawCard(node, held.card);
        if (held.card === "±") node.setAttribute("aria-label", board.say("sign-card"));
        node.setAttribute("aria-pressed", String(this.#picks.some(({ key }) => key === held.key)));
        node.disabled = !board.isMyTurn;
        node.onclick = () => this.#toggle(held);
      },
    });
  }

  /** @param {{key: string, card: Card}} held */
  #toggle({ key, card }) {
    const others = this.#picks.filter((pick) => pick.key !== key);
    if (others.length < this.#picks.length) {
      this.#picks = others;
    } else {
      /** @type {Pick} */
      const pick = { key, card, term: card === "±" ? "-" : card };
      this.#picks = this.#canMatch ? [...others, pick] : [pick];
    }
    this.#board.redraw();
  }

  #drawEquation() {
    const board = this.#board;
    const equation = part(board, "equation");
    const isBuilding = this.#canMatch && this.#picks.length > 0;
    equation.classList.toggle("empty", !isBuilding);
    const pieces = isBuilding ? sumPieces(this.#terms) : [];
    const ending = isBuilding ? `= ${cardText(board.view.target ?? 0)}?` : this.#hint();
    pieces.push({ text: ending, index: null });

    /** @param {{index: number | null}} piece */
    const signOf = ({ index }) => (index !== null && this.#picks[index].card === "±" ? this.#picks[index] : null);
    drawList(equation, pieces, {
      key: (piece, place) => signOf(piece)?.key ?? place,
      create: (piece) => (signOf(piece) ? element("button", "sign") : element("span")),
      update: (node, piece) => {
        setText(node, piece.text);
        const sign = signOf(piece);
        if (!sign) return;
        node.title = board.say("flip-sign");
        node.onclick = () => {
          sign.term = sign.term === "-" ? "+" : "-";
          board.redraw();
        };
      },
    });
  }

  #hint() {
    const { isMyTurn, say, view } = this.#board;
    if (!isMyTurn) return "";
    if (!this.#canMatch) return say("tap-card");
    return view.max_match ? say("tap-up-to", { count: view.max_match }) : say("tap-cards");
  }

  #drawWrongSum() {
    const { say, view } = this.#board;
    const notice = part(this.#board, "wrong-sum");
    const last = view.log[view.log.length - 1];
    notice.hidden = last?.kind !== "wrong_sum";
    if (last?.kind !== "wrong_sum") return;
    const slip = say(last.cards.length > 1 ? "wrong-sum" : "wrong-card", {
      sum: sumText(last.cards),
      total: cardText(last.total),
      target: cardText(last.target),
    });
    setText(notice, `${slip} ${say("tries-left", { count: view.tries - view.tries_used })}`);
  }
}

/**
 * @param {HTMLElement} node
 * @param {Card | null} card
 */
function drawCard(node, card) {
  node.dataset.card = String(card ?? "");
  node.classList.toggle("long", String(card).length > 3 && card !== null);
  setText(node, card === null ? "" : cardText(card));
}

/**
 * Rising, ± last, each with a key that tells equal cards apart.
 * @param {Card[]} hand
 */
function sortedHand(hand) {
  const numbers = hand.filter((card) => card !== "±").sort((one, other) => one - other);
  const sorted = [...numbers, ...hand.filter((card) => card === "±")];
  return sorted.map((card, index) => ({ card, key: `${card}#${index - sorted.indexOf(card)}` }));
}
