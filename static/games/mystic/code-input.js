/** Three slots, and the colors that a player taps to fill them. */

import { copyOf, drawList, part, setText } from "../../site/dom.js";
import { CODE_LENGTH } from "./codes.js";

/** @import { Board } from "../types.js" */

export class CodeInput {
  /** @type {(string | null)[]} */
  colors = Array(CODE_LENGTH).fill(null);
  /** A code can be chosen under cover, as a password is typed. */
  isCovered = false;
  onPick = () => {};
  onTakeBack = () => {};
  #board;
  #prefix;

  /**
   * @param {Board} board
   * @param {string} prefix Of the names of its parts.
   */
  constructor(board, prefix = "") {
    this.#board = board;
    this.#prefix = prefix;
  }

  get isFull() {
    return !this.colors.includes(null);
  }

  get inSight() {
    return this.colors.map((color) => (color && this.isCovered ? "hidden" : color));
  }

  forget() {
    this.colors = Array(CODE_LENGTH).fill(null);
  }

  /** @param {(string | null)[]} colors */
  drawSlots(colors) {
    const board = this.#board;
    this.#drawColors("slots", colors, (node, color, index) => {
      node.setAttribute("aria-label", this.#slotText(color, index));
      node.setAttribute("aria-disabled", String(!color || !board.isPlaying));
      node.classList.toggle("next", index === colors.indexOf(null));
      node.onclick = () => {
        if (color && this.isCovered) return board.tools.uncover();
        this.colors[index] = null;
        this.onTakeBack();
        board.redraw();
      };
    });
  }

  /**
   * @param {string[]} palette
   * @param {string[]} [suggested]
   */
  drawPalette(palette, suggested) {
    const board = this.#board;
    const next = this.colors.indexOf(null);
    part(board, `${this.#prefix}palette`).classList.toggle("many", palette.length > 4);
    this.#drawColors("palette", palette, (node, color) => {
      node.classList.toggle("suggested", suggested?.[next] === color);
      node.onclick = () => {
        if (next < 0) return board.news.announce(board.say("slots-full"));
        this.onPick();
        this.colors[next] = color;
        board.news.announce(this.#slotText(this.inSight[next], next));
        board.tools.play("tap");
        board.redraw();
      };
    });
  }

  /**
   * @param {string | null} color
   * @param {number} index
   */
  #slotText(color, index) {
    const { say } = this.#board;
    return say("slot-holds", { place: index + 1, color: say(color ?? "empty-slot") });
  }

  /**
   * @param {string} name
   * @param {(string | null)[]} colors
   * @param {(node: HTMLElement, color: string | null, index: number) => void} finish
   */
  #drawColors(name, colors, finish) {
    const box = part(this.#board, this.#prefix + name);
    box.hidden = colors.length === 0;
    drawList(box, colors, {
      create: () => copyOf("mystic-color"),
      update: (node, color, index) => {
        part(node, "token").dataset.color = color ?? "none";
        setText(part(node, "name"), this.#board.say(color ?? "empty-slot"));
        finish(node, color, index);
      },
    });
  }
}
