/** Hints and side guesses: when each can be had, and the private answer to it. */

import { button, drawList, element, part, setText } from "../site/dom.js";

/** @import { Board, HelpGiven, Hint, SideVerdict } from "./types.js" */

const HINT_STEPS = 3;

export class Help {
  #board;
  /** @type {Map<string, Hint[]>} By topic. */
  #hints = new Map();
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
      board.fire("hint", { step: this.#takenHints.length + 1, target: board.game.hintTopic()?.target ?? null });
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
    this.#announce(`${this.#titleOf(verdict)} ${verdict.sentence}`);
    if (!board.isUnderCover) board.tools.play(verdict.follows ? "right" : "wrong");
    this.#present();
  }

  forgetVerdict() {
    this.#verdict = null;
  }

  /** @param {Hint[]} hints */
  showHints(hints) {
    if ((this.#askedTopic ?? this.#topic) !== this.#topic) return;
    for (const hint of hints.slice(this.#takenHints.length)) this.#announce(hint.sentence);
    this.#hints.set(this.#topic, hints);
    this.#verdict = null;
    this.#present();
  }

  /**
   * Brings back what the student had been told before this page was loaded.
   * @param {HelpGiven} given
   */
  restore({ can_side_guess: canSideGuess, hints, table, verdict, version }) {
    const { game, message, tools } = this.#board;
    if (message.standings || message.table !== table) return;
    const isForEachCode = typeof game.hintTopic()?.target === "number";
    for (const steps of hints) this.#hints.set(`${version}-${isForEachCode ? steps[0].target : null}`, steps);
    this.#verdict = verdict;
    // A new tab has no note of it.
    if (!canSideGuess && version === message.version) tools.notes.set("used-chance", game.sideChance());
    this.#board.redraw();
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
    const uncover = button(board, "uncover-help");
    uncover.hidden = !board.isUnderCover || (this.#takenHints.length === 0 && this.#verdict === null);
    const ask = button(board, "hint");
    const canAsk = board.message.allows?.hints && board.isMyTurn && board.game.hintTopic() !== null;
    ask.hidden = !canAsk || !uncover.hidden || hints.length >= HINT_STEPS;
    if (!ask.hidden) setText(part(ask, "hint-label"), board.say(`hint-${hints.length + 1}`));
    part(board, "hints").hidden = hints.length === 0;
    drawList(part(board, "hints"), hints, {
      create: () => element("li"),
      update: (node, hint) => setText(node, hint.sentence),
    });

    const verdict = board.isUnderCover ? null : this.#verdict;
    const box = part(board, "side-verdict");
    box.hidden = verdict === null;
    box.classList.toggle("follows", Boolean(verdict?.follows));
    setText(part(box, "side-title"), verdict ? this.#titleOf(verdict) : "");
    setText(part(box, "side-sentence"), verdict?.sentence ?? "");
    part(board, "help").hidden = Boolean(ask.hidden && uncover.hidden && box.hidden && hints.length === 0);
    part(board, "help").classList.toggle("with-hints", hints.length > 0);
    part(board, "help").classList.toggle("only-button", verdict === null && hints.length === 0);
    board.classList.toggle("no-help", Boolean(part(board, "help").hidden));
  }

  /** @param {string} answer */
  #announce(answer) {
    const board = this.#board;
    board.news.announce(board.isUnderCover ? board.say("help-covered") : answer);
  }

  #present() {
    this.#board.redraw();
    part(this.#board, "help").scrollIntoView({ block: "nearest" });
  }

  /** @param {SideVerdict} verdict */
  #titleOf(verdict) {
    return this.#board.say(verdict.follows ? "side-follows" : "side-ruled-out");
  }

  /** Hints are about one position, and in it about one code. */
  get #topic() {
    return `${this.#board.message.version}-${this.#board.game.hintTopic()?.target}`;
  }

  get #takenHints() {
    return this.#hints.get(this.#topic) ?? [];
  }

  /** Even where a hint points follows from what the student holds. */
  get #shownHints() {
    return this.#board.isUnderCover ? [] : this.#takenHints;
  }

  get #pointer() {
    return this.#shownHints.filter((hint) => typeof hint.target === "number").at(-1);
  }
}
