/** What every game's board shares: the prompt, the latest news and the log. */

import { drawList, element, part, setText, template } from "../site/dom.js";
import { wordsFrom } from "../site/words.js";

/**
 * @template View
 * @typedef {object} TableMessage
 * @property {"view"} type
 * @property {number} [table]
 * @property {number} version
 * @property {string} game
 * @property {number} seat Null for the public, who never have a turn.
 * @property {boolean} [watching] The viewer is no player.
 * @property {{target?: number, position?: number} | null} [judged] The move that a replay is at.
 * @property {boolean} [covered] A computer is playing for the viewer.
 * @property {string[]} players
 * @property {number[]} waiting_for
 * @property {number[] | null} standings
 * @property {boolean} ended_early
 * @property {View} view
 */

const MOST_NEWS = 2;

/**
 * Keeps one board in a container, for as long as its table and seat stay the same.
 * @param {HTMLElement} container
 * @param {TableMessage<any> | null} message
 */
export function showBoard(container, message) {
  drawList(container, message ? [message] : [], {
    key: (each) => `${each.table}-${each.seat}`,
    create: (each) => /** @type {Board<any>} */ (document.createElement(`${each.game}-board`)),
    update: (board, each) => board.show(each),
  });
}

/**
 * Draws the messages given to `show`, and fires a `move` event for each move of its player.
 * @template {{log: any[], events: number}} View
 */
export class Board extends HTMLElement {
  /** @type {TableMessage<View>} */
  message = /** @type {any} */ (null);
  /** @type {import("../site/words.js").Say} */
  say = () => "";
  #newsCount = 1;

  /** @param {TableMessage<View>} message */
  show(message) {
    const earlier = this.message;
    if (!earlier) {
      this.className = "board";
      this.append(template(this.localName).content.cloneNode(true));
      this.say = wordsFrom(/** @type {HTMLTemplateElement} */ (part(this, "words")));
      this.setUp();
    } else if (message.view.events > earlier.view.events) {
      this.#newsCount = Math.min(message.view.events - earlier.view.events, MOST_NEWS);
      this.forgetChoices();
    }
    this.message = message;
    this.dataset.version = String(message.version);
    this.redraw();
  }

  redraw() {
    const promptBox = part(this, "prompt-box");
    promptBox.classList.toggle("my-turn", this.isMyTurn);
    promptBox.hidden = this.message.standings !== null;
    const prompt = this.#isPlaying ? this.prompt() : this.waitingText();
    setText(part(this, "prompt"), promptBox.hidden ? "" : prompt);
    this.#drawLog();
    this.draw();
  }

  get view() {
    return this.message.view;
  }

  get isMyTurn() {
    return this.#isPlaying && this.message.waiting_for.includes(this.message.seat);
  }

  get #isPlaying() {
    return !this.message.watching && !this.message.covered;
  }

  /** Clockwise from the next player, ending with the viewer. */
  get seatsInOrder() {
    const { players, seat } = this.message;
    return players.map((_, index) => ((seat ?? -1) + 1 + index) % players.length);
  }

  /** @param {number} seat */
  nameOf(seat) {
    return this.#isMe(seat) ? this.say("you") : this.message.players[seat];
  }

  /** @param {number} seat */
  ownerOf(seat) {
    return this.say(this.#isMe(seat) ? "your" : "their", { name: this.nameOf(seat) });
  }

  waitingText() {
    const names = this.message.waiting_for.map((seat) => this.nameOf(seat));
    return this.say("waiting-for", { names: names.join(", ") });
  }

  /**
   * Fills in the heading of a player's panel.
   * @param {HTMLElement} panel
   * @param {number} seat
   * @param {{status: string, isOut: boolean}} state
   */
  drawPlayer(panel, seat, { status, isOut }) {
    panel.classList.toggle("me", seat === this.message.seat);
    panel.classList.toggle("to-move", this.message.waiting_for.includes(seat));
    panel.classList.toggle("out", isOut);
    panel.classList.toggle("aimed-at", this.message.judged?.target === seat);
    setText(part(panel, "name"), this.nameOf(seat));
    setText(part(panel, "status"), isOut ? this.say("out") : status);
  }

  /** @param {object} move */
  send(move) {
    this.dispatchEvent(new CustomEvent("move", { detail: move, bubbles: true }));
  }

  /** @param {number} seat */
  #isMe(seat) {
    return this.#isPlaying && seat === this.message.seat;
  }

  #drawLog() {
    const lines = this.view.log.map((event) => this.describe(event));
    setText(part(this, "news"), lines.slice(-this.#newsCount).join(" "));
    drawList(part(this, "log"), lines.reverse(), {
      key: (_, index) => this.view.events - index,
      create: () => element("li"),
      update: (node, line) => setText(node, line),
    });
  }

  // Each game supplies the rest.

  /** Wires the controls, once the markup is there. */
  setUp() {}

  /** Drops what the player had selected, because the game has moved on. */
  forgetChoices() {}

  draw() {}

  /** What the player should do, or whom they wait for. */
  prompt() {
    return "";
  }

  /**
   * One line of the log.
   * @param {View["log"][number]} event
   * @returns {string}
   */
  describe(event) {
    return event.kind;
  }
}
