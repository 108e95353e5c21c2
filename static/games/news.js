/** What just happened and what to do now, for eyes and for screen readers. */

import { drawList, element, part, setText } from "../site/dom.js";
import { isolated } from "../site/words.js";

/** @import { Board, TableMessage } from "./types.js" */

const MOST_IN_BANNER = 2;
const MOST_ANNOUNCEMENTS = 40;

export class News {
  #board;
  #inBanner = 1;
  #wasMyTurn = true;

  /** @param {Board} board */
  constructor(board) {
    this.#board = board;
  }

  /**
   * Announces all that has happened since an earlier message, and gives those events.
   * @param {TableMessage<any>} earlier
   */
  tell(earlier) {
    const { game, isPuzzle, message, view } = this.#board;
    if (isPuzzle || message.version <= earlier.version) return [];
    const count = view.events - earlier.view.events;
    /** @type {any[]} */
    const events = count > 0 ? view.log.slice(-count) : [];
    if (count > 0) this.#inBanner = Math.min(count, MOST_IN_BANNER);
    const ready = ["choose", "arrange"].includes(earlier.view.phase) ? earlier.waiting_for : [];
    const stillSettingUp = view.phase === earlier.view.phase ? message.waiting_for : [];
    for (const seat of ready.filter((each) => !stillSettingUp.includes(each))) {
      this.announce(this.#board.sayOf(seat, "is-ready"));
    }
    for (const event of events) this.announce(game.describe(event));
    for (const line of game.unlogged(earlier.view)) this.announce(line);
    return events;
  }

  /**
   * Each line is added, not swapped in, so none is lost when several come at once.
   * @param {string} text
   */
  announce(text) {
    const lines = part(this.#board, "announcements");
    setText(lines.appendChild(element("p")), text);
    if (lines.children.length > MOST_ANNOUNCEMENTS) lines.children[0].remove();
  }

  /** They stay in the page, and some tell secrets. */
  forgetAnnouncements() {
    part(this.#board, "announcements").replaceChildren();
  }

  waitingText() {
    const { message, say } = this.#board;
    const list = new Intl.ListFormat(document.documentElement.lang);
    const names = message.waiting_for.map((seat) => isolated(message.players[seat]));
    return say("waiting-for", { names: list.format(names) });
  }

  draw() {
    this.#drawPrompt();
    const board = this.#board;
    /** @type {string[]} */
    const lines = board.isPuzzle ? [] : board.view.log.map((/** @type {any} */ event) => board.game.describe(event));
    setText(part(board, "news"), lines.slice(-this.#inBanner).join(" "));
    part(board, "history").hidden = board.isBare;
    part(board, "history").classList.toggle("empty", lines.length === 0);
    drawList(part(board, "log"), lines.reverse(), {
      key: (_, index) => board.view.events - index,
      create: () => element("li"),
      update: (node, line) => setText(node, line),
    });
  }

  #drawPrompt() {
    const board = this.#board;
    const banner = part(board, "prompt-box");
    const heading = part(board, "prompt");
    banner.classList.toggle("my-turn", board.isMyTurn);
    banner.hidden = board.message.standings !== null || board.isPuzzle;
    board.classList.toggle("no-prompt", Boolean(banner.hidden));
    let prompt = "";
    if (!banner.hidden) prompt = board.isPlaying ? board.game.prompt() : (board.game.promptForWatchers?.() ?? this.waitingText());
    if (prompt && heading.textContent && prompt !== heading.textContent) this.announce(prompt);
    setText(heading, prompt);
    if (board.isMyTurn && !this.#wasMyTurn) board.tools.play("turn");
    this.#wasMyTurn = board.isMyTurn;
  }
}
