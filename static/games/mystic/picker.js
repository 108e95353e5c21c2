/** Picking three colors: one's own secret code, or a guess at somebody else's. */

import { button, copyOf, drawList, element, part, setText } from "../../site/dom.js";
import { CODE_LENGTH, drawClues } from "./codes.js";

/** @import { Board } from "./types.js" */

export class Picker {
  /** @type {(string | null)[]} */
  #colors = Array(CODE_LENGTH).fill(null);
  /** @type {number | null} */
  #chosenTarget = null;
  #board;

  /** @param {Board} board */
  constructor(board) {
    this.#board = board;
    button(board, "send-code").onclick = () => {
      const colors = this.#colors;
      if (board.view.phase === "choose") board.send({ do: "choose", colors });
      else board.send({ do: "guess", target: this.target, colors });
    };
  }

  /** The seat whose code is being guessed. */
  get target() {
    return this.#chosenTarget ?? this.#board.view.to_guess[0];
  }

  forget() {
    this.#colors = Array(CODE_LENGTH).fill(null);
    this.#chosenTarget = null;
  }

  /** @param {boolean} isShown */
  draw(isShown) {
    const board = this.#board;
    part(board, "picker").hidden = !isShown;
    if (!isShown) return;
    const isGuess = board.view.phase === "guess";
    this.#drawTargets();
    drawClues(board, part(board, "target-clues"), isGuess ? board.view.players[this.target].clues : []);
    this.#drawColors("slots", this.#colors, (_, index) => (this.#colors[index] = null));
    this.#drawColors("palette", board.view.palette, (color) => {
      const empty = this.#colors.indexOf(null);
      if (empty >= 0) this.#colors[empty] = color;
    });
    setText(button(board, "send-code"), board.say(isGuess ? "send-guess" : "keep-code"));
    button(board, "send-code").disabled = this.#colors.includes(null);
  }

  #drawTargets() {
    const board = this.#board;
    const seats = board.view.to_guess;
    drawList(part(board, "targets"), seats.length > 1 ? seats : [], {
      key: (seat) => seat,
      create: () => element("button"),
      update: (node, seat) => {
        setText(node, board.nameOf(seat));
        node.setAttribute("aria-pressed", String(seat === this.target));
        node.onclick = () => {
          this.#chosenTarget = seat;
          board.redraw();
        };
      },
    });
  }

  /**
   * @param {string} name
   * @param {(string | null)[]} colors
   * @param {(color: string | null, index: number) => void} onTap
   */
  #drawColors(name, colors, onTap) {
    const board = this.#board;
    drawList(part(board, name), colors, {
      create: () => copyOf("mystic-color"),
      update(node, color, index) {
        part(node, "token").dataset.color = color ?? "none";
        setText(part(node, "name"), board.say(color ?? "empty-slot"));
        node.onclick = () => {
          onTap(color, index);
          board.redraw();
        };
      },
    });
  }
}
