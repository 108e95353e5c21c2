/** The switches beside the table, and the rules. None of them changes the game. */

import { button, part } from "../site/dom.js";
import { Notebook } from "./notebook.js";
import { Pencil } from "./pencil.js";
import { playSound, wakeSound } from "./sounds.js";

/** @import { Board } from "./types.js" */

const OFF_AT_FIRST = ["cover", "sort", "sound"];

export class Tools {
  #board;
  #switches = new Notebook(null);
  /** About this table only. */
  notes = new Notebook(null);
  pencil;
  /** @type {HTMLElement | null} */
  #rulesOpener = null;

  /** @param {Board} board */
  constructor(board) {
    this.#board = board;
    this.pencil = new Pencil(board);
  }

  setUp() {
    const board = this.#board;
    const { seat, table, watching } = board.message;
    if (typeof table === "number" && !watching && !board.isBare) this.notes = new Notebook(`${table}-${seat}`);
    if (!watching) this.#switches = new Notebook("switches");
    for (const node of this.#buttons) node.onclick = () => this.flip(node.dataset.tool ?? "");
    for (const node of board.querySelectorAll("[data-uncovers]")) node.addEventListener("click", () => this.uncover());
    // Browsers allow sound only after a tap or a key.
    board.addEventListener("click", () => this.isOn("sound") && wakeSound());
    this.pencil.setUp();
    this.#wireRules();
  }

  follow() {
    this.pencil.follow();
  }

  /** @param {string} name */
  isOn(name) {
    const { isBare, message } = this.#board;
    if (!this.#isAllowed(name)) return false;
    // Where there are no switches, the hand is in order and in sight.
    if (name !== "sound" && (isBare || message.watching || message.standings)) return name === "sort";
    return this.#switches.get(name) ?? !OFF_AT_FIRST.includes(name);
  }

  /** @param {string} name */
  #isAllowed(name) {
    const tool = this.#board.querySelector(`[data-tool="${name}"]`);
    return tool !== null && (!tool.hasAttribute("data-aid") || Boolean(this.#board.message.allows?.[name]));
  }

  /** @param {string} name */
  flip(name) {
    this.#switches.set(name, !this.isOn(name));
    if (name === "sound" && this.isOn(name)) wakeSound().then(() => this.play("right"));
    if (name === "cover" && this.isOn(name)) this.#board.news.forgetAnnouncements();
    this.#board.redraw();
  }

  uncover() {
    if (this.isOn("cover")) this.flip("cover");
  }

  /** @param {Parameters<typeof playSound>[0]} sound */
  play(sound) {
    const isInSight = this.#board.offsetParent !== null;
    if (isInSight && this.isOn("sound")) playSound(sound);
  }

  /** @param {HTMLElement} opener It gets the focus back. */
  showRules(opener) {
    this.#rulesOpener = opener;
    this.#rules.show();
  }

  draw() {
    const board = this.#board;
    part(board, "tools").hidden = board.isBare || Boolean(board.message.watching || board.message.standings);
    for (const node of this.#buttons) {
      const name = node.dataset.tool ?? "";
      node.setAttribute("aria-pressed", String(this.isOn(name)));
      node.hidden = !this.#isAllowed(name);
    }
    this.pencil.draw();
  }

  get #buttons() {
    return /** @type {NodeListOf<HTMLElement>} */ (this.#board.querySelectorAll("[data-tool]"));
  }

  get #rules() {
    return /** @type {HTMLDialogElement} */ (part(this.#board, "rules"));
  }

  /** The dialog is not modal, so that moves are still announced, and a pause can hide it. */
  #wireRules() {
    const [board, rules] = [this.#board, this.#rules];
    const opener = button(board, "show-rules");
    const close = () => {
      rules.close();
      this.#rulesOpener?.focus();
    };
    opener.onclick = () => this.showRules(opener);
    button(rules, "close-rules").onclick = close;
    rules.onclick = (event) => event.target === rules && close();
    rules.onkeydown = (event) => void (event.key === "Escape" && close());
    board.addEventListener("focusin", (event) => rules.contains(/** @type {Node} */ (event.target)) || rules.close());
  }
}
