/** Hints and side guesses: when each can be had, and the private answer to it. */

import { button, drawList, element, part, setText } from "../site/dom.js";

/** @import { Board, Hint, SideVerdict } from "./types.js" */

const HINT_STEPS = 3;

export class Help {
  #board;
  /** @type {Hint[]} */
  #hints = [];
  #hintsTopic = "";
  /** @type {string | null} */
  #askedTopic = null;
  /** @type {SideVerdict | null} */
  #verdict = null;
  /** @type {string | null} */
  #askedChance = null;
  #wasInvited = false;

  /** @param {Board} board */
  constructor(board) {
    this.#board = board;
  }

  setUp() {
    const board = this.#board;
    button(board, "hint").onclick = () => {
      this.#askedTopic = this.#topic;
      board.fire("hint", { step: this.#shownHints.length + 1, target: board.game.hintTopic()?.target ?? null });
    };
  }

  /** One's own turn ends the chance of a side guess, and a new chance is an unused one. */
  follow() {
    const { game, isMyTurn, tools } = this.#board;
    const chance = game.sideChance();
    if (isMyTurn) tools.notes.set("used-chance", chance);
    else if (tools.notes.get("used-chance") !== chance) tools.notes.set("used-chance", null);
  }

  get canSideGuess() {
    const { game, isMyTurn, isPlaying, message, tools } = this.#board;
    if (!message.allows?.side_guesses || !isPlaying || isMyTurn || message.standings) return false;
    const chance = game.sideChance();
    return chance !== null && tools.notes.get("used-chance") !== chance;
  }

  /**
   * @param {MouseEvent} click
   * @param {object} guess
   */
  sendSideGuess(click, guess) {
    const isDoubleClick = click.detail > 1;
    if (isDoubleClick) return;
    this.#askedChance = this.#board.game.sideChance();
    this.#board.fire("side-guess", { do: "guess", ...guess });
  }

  /** @param {SideVerdict} verdict */
  showSideVerdict(verdict) {
    const board = this.#board;
    const chance = board.game.sideChance();
    // A late answer belongs to the turn in which it was asked for.
    if ((this.#askedChance ?? chance) === chance) board.tools.notes.set("used-chance", chance);
    this.#verdict = verdict;
    board.news.announce(`${this.#verdictTitle} ${verdict.sentence}`);
    board.tools.play(verdict.follows ? "right" : "wrong");
    this.#present();
  }

  forgetVerdict() {
    this.#verdict = null;
  }

  /** @param {Hint[]} hints */
  showHints(hints) {
    if ((this.#askedTopic ?? this.#topic) !== this.#topic) return;
    for (const hint of hints.slice(this.#shownHints.length)) this.#board.news.announce(hint.sentence);
    this.#hints = hints;
    this.#hintsTopic = this.#topic;
    this.#verdict = null;
    this.#present();
  }

  /** The seat that the hints point at. */
  get target() {
    return this.#pointer?.target ?? null;
  }

  get position() {
    return this.#pointer?.position ?? null;
  }

  get cards() {
    return this.#shownHints.filter((hint) => hint.cards?.length).at(-1)?.cards ?? [];
  }

  draw() {
    const board = this.#board;
    if (this.canSideGuess && !this.#wasInvited) board.news.announce(board.say("side-open"));
    this.#wasInvited = this.canSideGuess;
    const hints = this.#shownHints;
    const ask = button(board, "hint");
    const canAsk = board.message.allows?.hints && board.isMyTurn && board.game.hintTopic() !== null;
    ask.hidden = !canAsk || hints.length >= HINT_STEPS;
    if (!ask.hidden) setText(part(ask, "hint-label"), board.say(`hint-${hints.length + 1}`));
    part(board, "hints").hidden = hints.length === 0;
    drawList(part(board, "hints"), hints, {
      create: () => element("li"),
      update: (node, hint) => setText(node, hint.sentence),
    });

    const verdict = part(board, "side-verdict");
    verdict.hidden = this.#verdict === null;
    verdict.classList.toggle("follows", Boolean(this.#verdict?.follows));
    setText(part(verdict, "side-title"), this.#verdictTitle);
    setText(part(verdict, "side-sentence"), this.#verdict?.sentence ?? "");
    part(board, "help").hidden = Boolean(ask.hidden && verdict.hidden && hints.length === 0);
  }

  #present() {
    this.#board.redraw();
    part(this.#board, "help").scrollIntoView({ block: "nearest" });
  }

  get #verdictTitle() {
    return this.#board.say(this.#verdict?.follows ? "side-follows" : "side-ruled-out");
  }

  /** Hints are about one position, and in it about one code. */
  get #topic() {
    return `${this.#board.message.version}-${this.#board.game.hintTopic()?.target}`;
  }

  get #shownHints() {
    return this.#hintsTopic === this.#topic ? this.#hints : [];
  }

  get #pointer() {
    return this.#shownHints.filter((hint) => typeof hint.target === "number").at(-1);
  }
}
