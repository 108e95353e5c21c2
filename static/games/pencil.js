/** Pencil marks on opponents' tiles and code slots. Only the student ever writes them. */

import { button, drawList, element, part, setText } from "../site/dom.js";

/** @import { Board, Sheet } from "./types.js" */

export class Pencil {
  isInHand = false;
  /** @type {{seat: number, id?: number} | null} Whose code, or which of their tiles. */
  subject = null;
  #board;
  #wasMyTurn = false;

  /** @param {Board} board */
  constructor(board) {
    this.#board = board;
  }

  setUp() {
    const board = this.#board;
    const toggle = button(board, "pencil");
    toggle.onclick = () => (this.isInHand ? this.#putDown() : this.take(null));
    button(board, "pencil-done").onclick = () => {
      toggle.focus({ preventScroll: true });
      this.#putDown();
    };
  }

  /** When the turn arrives, a tap must again do what the prompt says. */
  follow() {
    const { isMyTurn } = this.#board;
    if ((isMyTurn && !this.#wasMyTurn) || !this.isAvailable) this.isInHand = false;
    this.#wasMyTurn = isMyTurn;
  }

  get isAvailable() {
    const { isBare, isPlaying, message } = this.#board;
    return isPlaying && !isBare && !message.standings;
  }

  /** @param {Pencil["subject"]} subject */
  take(subject) {
    this.isInHand = true;
    this.subject = subject;
    this.#board.redraw();
    this.#board.news.announce(this.#sheet.title);
    part(this.#board, "sheet").querySelector("button")?.focus();
  }

  /**
   * None under cover, since what a student has ruled out tells what they hold.
   * @param {string} key
   * @returns {string[]}
   */
  marks(key) {
    if (this.#board.isUnderCover) return [];
    return this.#board.tools.notes.get(`marks-${key}`) ?? [];
  }

  draw() {
    const board = this.#board;
    button(board, "pencil").hidden = !this.isAvailable;
    button(board, "pencil").setAttribute("aria-pressed", String(this.isInHand));
    part(board, "pad").hidden = !this.isInHand;
    const { lines, title } = this.isInHand ? this.#sheet : { lines: [], title: "" };
    setText(part(board, "pad-title"), title);
    part(board, "uncover-marks").hidden = !board.isUnderCover;
    drawList(part(board, "sheet"), lines, {
      create: () => element("div"),
      update: (node, line) => this.#drawLine(node, line),
    });
  }

  get #sheet() {
    const board = this.#board;
    return board.isUnderCover ? { lines: [], title: board.say("marks-covered") } : board.game.sheet();
  }

  /**
   * @param {HTMLElement} parent
   * @param {Sheet["lines"][number]} line
   */
  #drawLine(parent, { choices, key, label }) {
    parent.setAttribute("role", "toolbar");
    parent.setAttribute("aria-label", label);
    const marks = this.marks(key);
    drawList(parent, choices, {
      create: () => element("button"),
      update: (node, choice) => {
        const isMarked = marks.includes(choice.value);
        choice.draw(node);
        node.setAttribute("aria-label", choice.label);
        node.setAttribute("aria-pressed", String(isMarked));
        node.onclick = () => {
          const others = marks.filter((mark) => mark !== choice.value);
          this.#board.tools.notes.set(`marks-${key}`, isMarked ? others : [...others, choice.value]);
          this.#board.redraw();
        };
      },
    });
  }

  #putDown() {
    this.isInHand = false;
    this.#board.redraw();
  }
}
