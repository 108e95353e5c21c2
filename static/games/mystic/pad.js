/** A question, and a pad with the keys that its answer may need. */

import { button, drawList, element, part } from "../../site/dom.js";
import { faceOf } from "./cards.js";
import { cardText, isNumber, partsOf, sumPieces } from "./notation.js";

/** @import { Board } from "./types.js" */

const ERASE = "⌫";

export class Pad {
  #board;
  #field;

  /** @param {Board} board */
  constructor(board) {
    this.#board = board;
    const field = (this.#field = /** @type {HTMLInputElement} */ (part(board, "typed")));
    const send = () => field.value.trim() && board.send({ do: "answer", text: field.value });
    button(board, "send-typed").onclick = send;
    field.onkeydown = (event) => {
      if (event.key === "Enter") send();
    };
  }

  clear() {
    this.#field.value = "";
  }

  draw(isShown = true) {
    const board = this.#board;
    const { problem } = board.view;
    part(board, "typed-question").hidden = !problem || !isShown;
    if (!problem) return;
    const pieces = sumPieces(problem).flatMap(({ hasBrackets, term }) => [...faceOf(board, term, hasBrackets), " "]);
    part(board, "asked").replaceChildren(...pieces, "=");
    this.#field.readOnly = !board.isMyTurn;
    this.#field.toggleAttribute("data-focus", board.isMyTurn);
    if (board.message.judged?.text) this.#field.value = cardText(board, board.message.judged.text);
    part(board, "number-pad").hidden = !board.isMyTurn;
    drawList(part(board, "keys"), this.#keys(problem), {
      key: (key) => key,
      create: () => element("button"),
      update: (node, key) => {
        const name = { [ERASE]: "erase", " ": "space", "/": "fraction-bar" }[key];
        node.textContent = key === " " ? board.say("space") : key;
        if (name) node.setAttribute("aria-label", board.say(name));
        node.onclick = () => this.#press(key);
      },
    });
  }

  /** @param {(number | string)[]} problem */
  #keys(problem) {
    const { answer_form: answerForm, decimal_mark: mark } = this.#board.view;
    const forms = [answerForm, ...problem.filter(isNumber).map((card) => partsOf(card).form)];
    const hasFractions = forms.includes("fraction") || forms.includes("mixed");
    const extra = [
      hasFractions && "/",
      hasFractions && " ",
      (forms.includes("decimal") || forms.includes("percent")) && mark,
      forms.includes("percent") && "%",
      Boolean(this.#board.view.has_negatives) && "−",
    ];
    return [..."1234567890", ...extra.filter((key) => key !== false), ERASE];
  }

  /** @param {string} key */
  #press(key) {
    const { maxLength, value } = this.#field;
    this.#field.value = key === ERASE ? value.slice(0, -1) : (value + key).slice(0, maxLength);
    this.#board.tools.play("tap");
    this.#board.news.announce(this.#field.value);
  }
}
