/** A guess at the owl's code. Teammates' answers may come in while it is being picked. */

import { button, part, setText } from "../../site/dom.js";
import { CodeInput } from "../mystic/code-input.js";
import { drawClueList } from "../mystic/codes.js";

/** @import { Board } from "./types.js" */

export class Guessing {
  #board;
  #input;
  /** How many of the team's guesses the player had before them when they last chose. */
  #seen = 0;
  #codes = 0;

  /** @param {Board} board */
  constructor(board) {
    this.#board = board;
    const input = (this.#input = new CodeInput(board));
    input.onTakeBack = () => this.#noteSeen();
    input.onPick = () => this.#isEmpty && this.#noteSeen();
    button(board, "send-code").onclick = () => board.send({ do: "guess", colors: [...input.colors], seen: this.#seen });
  }

  get choices() {
    return { colors: this.#input.colors, seen: this.#seen, codes: this.#codes };
  }

  set choices({ codes, colors, seen }) {
    this.#input.colors = colors;
    this.#seen = seen;
    this.#codes = codes;
  }

  /** @param {boolean} keepsColors */
  begin(keepsColors) {
    if (!keepsColors) this.#input.forget();
    this.#noteSeen();
  }

  /** @param {boolean} isShown */
  draw(isShown) {
    const board = this.#board;
    const { clues, codes, events, palette } = /** @type {import("./types.js").View} */ (board.view);
    if (codes !== this.#codes) this.begin(false);
    part(board, "picker").hidden = !isShown;
    part(board, "targets").hidden = true;
    const box = part(board, "target-clues");
    drawClueList(board, box, clues.map((each) => each.clue), board.say("clues-on-owls"));
    const isLive = isShown && board.isPlaying;
    const suggested = board.suggested("guess");
    this.#input.drawSlots(isLive ? this.#input.colors : (board.message.judged?.colors ?? []));
    this.#input.drawPalette(isLive ? palette : [], suggested?.colors);
    part(board, "picker").classList.toggle("clues-beside", isLive && clues.length > 0);
    box.classList.toggle("has-news", !this.#isEmpty && events > this.#seen);
    const send = button(board, "send-code");
    setText(send, board.say("send-guess"));
    send.hidden = !isLive;
    send.disabled = !this.#input.isFull;
    send.classList.toggle("suggested", suggested !== null && !send.disabled);
  }

  get #isEmpty() {
    return this.#input.colors.every((color) => color === null);
  }

  #noteSeen() {
    this.#seen = this.#board.view.events;
    this.#codes = this.#board.view.codes;
  }
}
