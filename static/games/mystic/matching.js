/** Part A: the target, the hand, and what the player can do with the cards that they pick. */

import { button, drawList, element, part, setText } from "../../site/dom.js";
import { drawCard, held, keysOf } from "./cards.js";
import { Equation } from "./equation.js";
import { isNumber, spoken } from "./notation.js";
import { drawWrongSum } from "./wrong-sum.js";

/** @import { Board, Held } from "./types.js" */

// So many fit on one line of a phone, larger than usual.
const FEW_CARDS = 6;
const PASSES_BEFORE_A_NUDGE = 3;

export class Matching {
  #board;
  #equation;
  #mustMatch;

  /**
   * @param {Board} board
   * @param {boolean} mustMatch Whether this game has no card to play in place of a match.
   */
  constructor(board, mustMatch = false) {
    this.#board = board;
    this.#mustMatch = mustMatch;
    const equation = (this.#equation = new Equation(board));
    button(board, "match").onclick = () => {
      board.tools.notes.set("passes", 0);
      board.send({ do: "match", cards: equation.terms });
    };
    button(board, "play").onclick = () => {
      const [card] = equation.cards;
      const isPass = this.#canMatch && !board.view.tries_used && card !== board.view.target;
      if (isPass) board.tools.notes.set("passes", this.#passes + 1);
      board.send({ do: "play", card });
    };
    button(board, "clear").onclick = () => {
      this.forget();
      board.redraw();
    };
  }

  forget() {
    this.#equation.picks = [];
  }

  /** It goes only by what the player has done, and so never tells whether the hand has a match. */
  get needsNudge() {
    return this.#canMatch && this.#passes >= PASSES_BEFORE_A_NUDGE;
  }

  /** The turns in which they have played a card without trying for a match, since they last tried. */
  get #passes() {
    return this.#board.tools.notes.get("passes") ?? 0;
  }

  get choices() {
    return this.#equation.picks;
  }

  set choices(picks) {
    this.#equation.restore(picks);
  }

  /** @param {boolean} isShown */
  draw(isShown) {
    const board = this.#board;
    if (!board.isMyTurn) this.forget();
    part(board, "target-spot").hidden = !isShown || Boolean(board.view.problem);
    part(board, "hand").classList.toggle("few", this.#handSize <= FEW_CARDS);
    part(board, "hand").hidden = !isShown || this.#handSize === 0;
    part(board, "hand").style.setProperty("--cards", String(this.#handSize));
    part(board, "workbench").hidden = !isShown || board.help.canSideGuess;
    drawCard(board, part(board, "target"), board.view.target);
    if (board.isUnderCover) this.#drawBacks();
    else this.#drawHand();
    this.#drawEquation();
    this.#drawSigns();
    this.#drawActions();
    drawWrongSum(board);
  }

  get #handSize() {
    return this.#board.message.view.hand.length;
  }

  /** A sum that is being built waits out of sight under cover. */
  get #pickedInSight() {
    return this.#board.isUnderCover ? 0 : this.#equation.cards.length;
  }

  get #canMatch() {
    return this.#board.isMyTurn && this.#board.view.phase === "match";
  }

  get #suggestedKeys() {
    const move = this.#board.suggested("match", "play");
    return move ? keysOf(move.cards ?? [move.card]) : [];
  }

  /** The next card of a coach's move. Any card of its value will do. */
  get #suggestedCard() {
    const picked = keysOf(this.#equation.terms);
    const key = this.#suggestedKeys.find((each) => !picked.includes(each));
    const unpicked = held(this.#board.view.hand).filter((card) => !this.#equation.has(card));
    return unpicked.find(({ card }) => key?.startsWith(`${card}#`));
  }

  #drawBacks() {
    const board = this.#board;
    drawList(part(board, "hand"), Array(this.#handSize).fill(null), {
      create: () => element("button", "card"),
      update(node) {
        drawCard(board, node, "back");
        node.setAttribute("aria-label", board.say("covered-card"));
        node.onclick = () => board.tools.uncover();
      },
    });
  }

  #drawHand() {
    const board = this.#board;
    const hinted = keysOf(board.help.cards);
    const suggested = this.#suggestedCard;
    drawList(part(board, "hand"), held(board.view.hand, board.tools.isOn("sort")), {
      key: (card) => card.key,
      create: () => element("button", "card"),
      update: (node, card) => {
        drawCard(board, node, card.card);
        const name = spoken(board, card.card);
        node.setAttribute("aria-label", hinted.includes(card.key) ? board.say("in-hint", { piece: name }) : name);
        node.setAttribute("aria-pressed", String(this.#equation.has(card)));
        node.setAttribute("aria-disabled", String(!board.isMyTurn));
        node.classList.toggle("hinted", hinted.includes(card.key));
        node.classList.toggle("suggested", card.key === suggested?.key);
        node.onclick = () => this.#tap(card);
      },
    });
  }

  /** @param {Held} card */
  #tap(card) {
    const { isMyTurn, tools } = this.#board;
    if (!isMyTurn) return;
    tools.play("tap");
    this.#equation.toggle(card, !this.#canMatch);
  }

  #drawEquation() {
    const { isMyTurn, isPuzzle, isUnderCover, message, say, view } = this.#board;
    if (view.problem) return this.#equation.drawWords("");
    if (this.#canMatch && this.#pickedInSight) return this.#equation.drawPicks();
    if (isMyTurn && isUnderCover) return this.#equation.drawWords(say("tap-to-uncover"));
    if (this.#canMatch) {
      return this.#equation.drawWords(view.max_match ? say("tap-up-to", { count: view.max_match }) : say("tap-cards"));
    }
    if (isPuzzle && message.judged?.cards) {
      return this.#equation.drawMade(message.judged.cards, view.target);
    }
    // A match lies on the table until the extra card is played on it.
    const last = view.log.at(-1);
    if (last?.kind === "matched") return this.#equation.drawMade(last.cards, last.total);
    this.#equation.drawWords(isMyTurn && !this.#mustMatch ? say("tap-card") : "");
  }

  #drawSigns() {
    const board = this.#board;
    const free = board.view.free_signs;
    const signs = this.#equation.usualSign ? free : ["+", ...free];
    part(board, "signs").hidden = !this.#canMatch || signs.length < 2;
    drawList(part(board, "signs"), signs, {
      create: () => element("button"),
      update: (node, sign) => {
        setText(node, sign.replace("-", "−"));
        node.setAttribute("aria-label", spoken(board, sign));
        node.disabled = this.#pickedInSight === 0;
        node.onclick = () => this.#equation.addSign(sign);
      },
    });
  }

  #drawActions() {
    const board = this.#board;
    const count = this.#pickedInSight;
    const [match, play] = [button(board, "match"), button(board, "play")];
    const mustMatch = this.#mustMatch || board.isPuzzle;
    part(board, "card-actions").hidden = mustMatch ? !this.#canMatch || Boolean(board.view.problem) : !board.isMyTurn;
    setText(match, board.say(mustMatch ? "check" : "send-match"));
    match.hidden = !this.#canMatch;
    match.disabled = count === 0;
    play.hidden = mustMatch;
    if (!mustMatch) setText(play, board.say(board.view.deals_targets ? "discard-card" : "play-card"));
    play.disabled = count !== 1;
    // One card is best played, whatever its value: if it equals the target, that is a match too.
    // But a card that is written unlike the target may be worth the same, and must be offered.
    const mayBeEqual = [board.view.target, this.#equation.cards[0]].some((card) => typeof card === "string" && isNumber(card));
    const isOneCard = !mustMatch && (!this.#canMatch || (count === 1 && !mayBeEqual && !board.view.deals_targets));
    play.classList.toggle("primary", isOneCard);
    match.classList.toggle("primary", !isOneCard);
    const isAllPicked = count > 0 && !this.#suggestedCard;
    match.classList.toggle("suggested", isAllPicked && board.suggested("match") !== null);
    play.classList.toggle("suggested", isAllPicked && board.suggested("play") !== null);
    part(board, "rearrange").hidden = !this.#canMatch;
    for (const name of ["earlier", "later"]) button(board, name).disabled = count < 2;
    button(board, "clear").disabled = count === 0;
  }
}
