/** What every game's board shares: who is looking, what they may do, and the parts around the table. */

import { drawAvatar } from "../site/avatar.js";
import { drawList, part, setText, template } from "../site/dom.js";
import { wordsFrom } from "../site/words.js";
import { Help } from "./help.js";
import { keepingFocus, wireKeyboard } from "./keyboard.js";
import { News } from "./news.js";
import { Tools } from "./tools.js";

/** @import { Game, Hint, SideVerdict, TableMessage } from "./types.js" */

/**
 * Keeps one board in a container, for as long as its table and seat stay the same.
 * @param {HTMLElement} container
 * @param {TableMessage<any> | null} message
 */
export function showBoard(container, message) {
  drawList(container, message ? [message] : [], {
    key: (each) => `${each.game}-${each.table}-${each.seat}`,
    create: (each) => document.createElement(`${each.game}-board`),
    update() {},
  });
  // Only once it is in the page can a board measure its parts.
  if (message) /** @type {Board<any>} */ (container.firstElementChild).show(message);
}

/**
 * Draws the messages given to `show`. Its player's requests bubble up as events: `move`,
 * `side-guess` (answered by `showSideVerdict`) and `hint` (answered by `showHints`).
 * @template {{log: any[], events: number}} View
 */
export class Board extends HTMLElement {
  /** @type {TableMessage<View>} */
  message = /** @type {any} */ (null);
  /** @type {import("../site/words.js").Say} */
  say = () => "";
  /** @type {Game} What is particular to the game. */
  game = /** @type {any} */ (null);
  news = new News(this);
  help = new Help(this);
  tools = new Tools(this);

  /** @param {TableMessage<View>} message */
  show(message) {
    const earlier = this.message;
    this.message = message;
    if (!earlier) this.#build();
    const hasMovedOn = earlier && (message.view.events !== earlier.view.events || message.watching !== earlier.watching);
    if (hasMovedOn) this.game.forgetChoices();
    this.dataset.version = String(message.version);
    this.classList.toggle("puzzle", this.isPuzzle);
    this.classList.toggle("bare", this.isBare);
    if (message.standings) this.help.forgetVerdict();
    this.help.follow();
    this.tools.follow();
    const happened = earlier ? this.news.tell(earlier) : [];
    this.redraw();
    for (const event of happened) this.game.act(event);
  }

  redraw() {
    keepingFocus(this, () => {
      this.game.draw();
      this.news.draw();
      this.help.draw();
      this.tools.draw();
    });
    this.tools.notes.set("choices", { events: this.view.events, ...this.game.choices() });
  }

  /** @param {SideVerdict} verdict */
  showSideVerdict(verdict) {
    this.help.showSideVerdict(verdict);
  }

  /** @param {Hint[]} hints */
  showHints(hints) {
    this.help.showHints(hints);
  }

  /**
   * Under cover it is what everyone at the table knows, so nothing drawn from it can be a secret.
   * @returns {View}
   */
  get view() {
    return this.isUnderCover ? this.game.withoutSecrets(this.message.view) : this.message.view;
  }

  get isUnderCover() {
    return this.tools.isOn("cover");
  }

  get isPlaying() {
    return !this.message.watching && !this.message.covered && this.message.seat !== null;
  }

  get isMyTurn() {
    return this.isPlaying && this.message.waiting_for.includes(this.message.seat);
  }

  get isPuzzle() {
    return Boolean(this.message.task);
  }

  /** Without the log and the tools. */
  get isBare() {
    return this.isPuzzle || Boolean(this.message.coached);
  }

  /**
   * The move that a coach suggests, if it is of one of these kinds.
   * @param {...string} kinds
   */
  suggested(...kinds) {
    const move = this.message.suggested;
    return move && this.isMyTurn && kinds.includes(move.do ?? "") ? move : null;
  }

  /** Clockwise from the next player, ending with the viewer. */
  get seatsInOrder() {
    const { players, seat } = this.message;
    return players.map((_, index) => ((seat ?? -1) + 1 + index) % players.length);
  }

  /** @param {number} seat */
  isMe(seat) {
    return this.isPlaying && seat === this.message.seat;
  }

  /**
   * Words about a player. Those whose key ends in `-you` stand in for the viewer.
   * @param {number} seat
   * @param {string} key
   * @param {Record<string, string | number>} [values]
   */
  sayOf(seat, key, values = {}) {
    return this.say(this.isMe(seat) ? `${key}-you` : key, { name: this.message.players[seat], ...values });
  }

  /**
   * Fills in the heading of a player's panel.
   * @param {HTMLElement} panel
   * @param {number} seat
   * @param {{status: string, isOut: boolean}} state
   */
  drawPlayer(panel, seat, { status, isOut }) {
    const { computers, judged, players, waiting_for: waitingFor } = this.message;
    panel.dataset.seat = String(seat);
    panel.classList.toggle("me", seat === this.message.seat);
    panel.classList.toggle("to-move", waitingFor.includes(seat) && !this.isPuzzle);
    panel.classList.toggle("out", isOut);
    panel.classList.toggle("aimed-at", judged?.target === seat);
    panel.classList.toggle("hinted", this.help.target === seat && this.help.position === null);
    drawAvatar(part(panel, "avatar"), players[seat], computers?.includes(seat));
    setText(part(panel, "name"), this.isMe(seat) ? this.say("you") : players[seat]);
    setText(part(panel, "status"), isOut ? this.say("out") : status);
  }

  /** @param {object} move */
  send(move) {
    this.help.forgetVerdict();
    this.fire("move", move);
  }

  /**
   * @param {string} name
   * @param {object} detail
   */
  fire(name, detail) {
    this.dispatchEvent(new CustomEvent(name, { detail, bubbles: true }));
  }

  /** @returns {Game} Each game supplies this, and wires its controls in it. */
  setUp() {
    throw new Error(`${this.localName} has no game.`);
  }

  #build() {
    this.className = "board";
    this.tabIndex = -1;
    this.append(template(this.localName).content.cloneNode(true));
    this.say = wordsFrom(/** @type {HTMLTemplateElement} */ (part(this, "words")));
    this.tools.setUp();
    this.help.setUp();
    this.game = this.setUp();
    const choices = this.tools.notes.get("choices");
    if (choices?.events === this.view.events) this.game.restoreChoices(choices);
    wireKeyboard(this);
  }
}
