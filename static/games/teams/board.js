/** `<teams-board>` */

import { button, element, part } from "../../site/dom.js";
import { Board } from "../board.js";
import { answerText, codeText, drawCode, sheetOf } from "../mystic/codes.js";
import { Matching } from "../mystic/matching.js";
import { cardText, spokenSum } from "../mystic/notation.js";
import { Pad } from "../mystic/pad.js";
import { fanfare, flip, shake } from "../motion.js";
import { Guessing } from "./guessing.js";
import { drawSolution, drawStars, drawTeam, solvedText } from "./progress.js";

/** @import { Game, TableMessage } from "../types.js" */
/** @import { Guessed, View } from "./types.js" */

// After misses in a row the answer stays for a moment, so that clicking through gains nothing.
const LOOK_MS = 3000;

/** @extends {Board<View>} */
class TeamsBoard extends Board {
  /** The player's own move that the choices belong to. A teammate's move must leave them alone. */
  #step = -1;
  #looksUntil = 0;

  /** @param {TableMessage<View>} message */
  show(message) {
    const hadFocus = this.contains(document.activeElement);
    const isNewStep = message.view.step !== this.#step;
    super.show(message);
    if (!isNewStep || !hadFocus || !this.isMyTurn) return;
    const first = { type: "typed", shown: "next" }[String(message.view.phase)];
    if (first) part(this, first).focus({ preventScroll: true });
  }

  /** @returns {Game} */
  setUp() {
    const board = /** @type {any} */ (this);
    const [matching, pad, guessing] = [new Matching(board, true), new Pad(board), new Guessing(board)];
    button(this, "start").onclick = () => this.send({ do: "next" });
    button(this, "next").onclick = () => Date.now() >= this.#looksUntil && this.send({ do: "next" });
    button(this, "show-me").onclick = () => this.send({ do: "show" });
    return {
      draw: () => {
        if (this.view.step !== this.#step) this.#beginStep(matching, pad, guessing);
        this.#draw(matching, pad, guessing);
      },
      withoutSecrets: (view) => view,
      choices: () => ({ step: this.#step, sum: matching.choices, guess: guessing.choices }),
      restoreChoices: ({ guess, step, sum }) => {
        if (step !== this.view.step) return;
        this.#step = step;
        matching.choices = sum;
        guessing.choices = guess;
      },
      forgetChoices() {},
      prompt: () => this.#prompt(),
      promptForWatchers: () => (this.view.seat === null ? this.say("do-ready") : this.#prompt()),
      describe: (event) => this.#describe(event),
      unlogged: (earlier) => (this.view.step === earlier.step ? [] : this.#ownNews()),
      act: (event) => this.#act(event),
      sideChance: () => null,
      hintTopic: () => null,
      sheet: () => sheetOf(board, this.say("cross-out-owls"), this.view.codes),
    };
  }

  /**
   * @param {Matching} matching
   * @param {Pad} pad
   * @param {Guessing} guessing
   */
  #beginStep(matching, pad, guessing) {
    const { misses_in_a_row: misses, overtaken, phase, slip, solved, step } = this.view;
    const isFollowing = this.#step >= 0 && this.isPlaying;
    this.#step = step;
    matching.forget();
    pad.clear();
    guessing.begin(overtaken === "ruled_out");
    this.#looksUntil = phase === "shown" && misses > 1 ? Date.now() + LOOK_MS : 0;
    if (this.#looksUntil) setTimeout(() => this.redraw(), LOOK_MS + 20);
    if (!isFollowing || !(solved || slip)) return;
    this.tools.play(solved ? "right" : "wrong");
    if (slip) shake(part(this, "target"));
  }

  /**
   * @param {Matching} matching
   * @param {Pad} pad
   * @param {Guessing} guessing
   */
  #draw(matching, pad, guessing) {
    const { phase, seat } = this.view;
    const isOver = this.message.standings !== null;
    const isAnswering = phase === "match" || phase === "type";
    this.dataset.phase = isOver || seat === null ? "none" : phase;
    part(this, "stage").hidden = isOver || seat === null;
    part(this, "welcome").hidden = phase !== "ready";
    button(this, "start").hidden = !this.isMyTurn;
    matching.draw(isAnswering || phase === "shown");
    pad.draw(phase === "type");
    guessing.draw(phase === "guess");
    button(this, "show-me").hidden = !isAnswering || !this.isMyTurn || this.isBare;
    button(this, "next").hidden = !this.isMyTurn;
    button(this, "next").setAttribute("aria-disabled", String(Date.now() < this.#looksUntil));
    const board = /** @type {any} */ (this);
    for (const draw of [drawSolution, drawStars, drawTeam]) draw(board);
  }

  #prompt() {
    const { answer_bottom: bottom, answer_form: form, overtaken, phase, problem, target, tries_used: triesUsed } = this.view;
    if (phase === "guess") return this.say(overtaken ? `overtaken-${overtaken}` : "guess-owls");
    if (triesUsed && phase !== "shown") return this.say("once-more");
    if (phase === "type" && problem?.length === 1) return this.say(bottom ? "write-over" : `write-as-${form}`, { bottom: bottom ?? 0 });
    return this.say(`do-${phase}`, { target: cardText(/** @type {any} */ (this), target ?? 0) });
  }

  /** For a screen reader, since the next prompt may be the same as the last. */
  #ownNews() {
    const board = /** @type {any} */ (this);
    const { phase, problem, solution, solved, stars, tries_used: triesUsed } = this.view;
    const lines = [
      solved && `${this.say(solved.earned_star ? "star" : "no-star", { count: stars })} ${solvedText(board, solved)}`,
      solution && solvedText(board, solution),
      phase === "type" && !triesUsed && `${spokenSum(board, problem ?? [])} = ?`,
    ];
    return lines.filter((line) => typeof line === "string");
  }

  /** @param {Guessed} event */
  #describe({ clue, points, seat }) {
    const board = /** @type {any} */ (this);
    const values = { code: codeText(board, clue.guess), answer: answerText(board, clue), points };
    return this.sayOf(seat, points ? "team-broke" : "team-guessed", values);
  }

  /** @param {Guessed} event */
  #act({ clue, points, seat }) {
    // A banner would cover the problem that a teammate is in the middle of.
    if (!points || !this.isMe(seat)) {
      if (points) this.tools.play("fanfare");
      return flip(points ? part(this, "codes-broken") : this.querySelector("[data-part=team-clues] tr:last-child .code"));
    }
    const code = element("span", "code");
    drawCode(/** @type {any} */ (this), code, clue.guess);
    fanfare(this, this.say("broken-for", { points }), code);
  }
}

customElements.define("teams-board", TeamsBoard);
