/** `<mystic-board>` */

import { part } from "../../site/dom.js";
import { Board } from "../board.js";
import { Matching } from "./matching.js";
import { cardText } from "./notation.js";
import { Pad } from "./pad.js";
import { Picker } from "./picker.js";
import { codeSheet, drawPlayers } from "./players.js";
import { act, describe } from "./story.js";

/** @import { Game } from "../types.js" */
/** @import { View } from "./types.js" */

/** @extends {Board<View>} */
class MysticBoard extends Board {
  /** @returns {Game} */
  setUp() {
    const matching = new Matching(this);
    const pad = new Pad(this);
    // A side guess has a picker of its own, so that it can never become a real one.
    const [picker, sidePicker] = [new Picker(this, false), new Picker(this, true)];
    return {
      draw: () => {
        this.#draw(matching, picker, sidePicker);
        pad.draw();
      },
      withoutSecrets,
      choices: () => ({ sum: matching.choices, code: picker.choices, sideCode: sidePicker.choices }),
      restoreChoices({ code, sideCode, sum }) {
        matching.choices = sum;
        picker.choices = code;
        sidePicker.choices = sideCode;
      },
      forgetChoices() {
        matching.forget();
        picker.forget();
      },
      prompt: () => this.#prompt(picker.target, matching.needsNudge),
      describe: (event) => describe(this, event),
      unlogged: () => [],
      act: (event) => act(this, event),
      sideChance: () => this.#sideChance(),
      hintTopic: () => {
        if (this.view.phase === "guess") return { target: picker.target };
        return this.view.phase === "match" ? { target: null } : null;
      },
      sheet: () => codeSheet(this, this.view.phase === "guess" && this.isMyTurn ? picker.target : sidePicker.target),
    };
  }

  /**
   * @param {Matching} matching
   * @param {Picker} picker
   * @param {Picker} sidePicker
   */
  #draw(matching, picker, sidePicker) {
    const isAboutCodes = ["choose", "guess"].includes(this.view.phase);
    const isPicking = isAboutCodes && (this.isMyTurn || this.isPuzzle);
    const isOver = this.message.standings !== null;
    matching.draw(!isAboutCodes && !isOver);
    picker.draw(isPicking);
    sidePicker.draw(this.help.canSideGuess);
    part(this, "stage").hidden = isOver;
    part(this, "resting").hidden = !isAboutCodes || isPicking || this.help.canSideGuess;
    drawPlayers(this);
  }

  /** A round's guessing opens the chance, and it lasts into the next round. */
  #sideChance() {
    const { phase, round } = this.view;
    const guessedRound = phase === "guess" ? round : round - 1;
    return guessedRound > 0 ? `round-${guessedRound}` : null;
  }

  /**
   * @param {number} guessedSeat
   * @param {boolean} needsNudge
   */
  #prompt(guessedSeat, needsNudge) {
    const { phase, players, target, tries_used: triesUsed, turn } = this.view;
    if (players[this.message.seat].is_out) return this.say("you-are-out");
    if (!this.isMyTurn) {
      if (phase === "choose") return this.news.waitingText();
      return this.sayOf(turn, phase === "guess" ? "their-guess" : "their-turn");
    }
    if (phase === "guess") return this.sayOf(guessedSeat, "guess");
    if (phase !== "play") return this.say(needsNudge ? "nudge" : phase, { target: cardText(this, target ?? 0) });
    if (triesUsed) return this.say("no-tries");
    if (this.view.deals_targets) return this.say("no-target");
    return this.say(target === null ? "lead" : "on-sign");
  }
}

/**
 * @param {View} view
 * @returns {View}
 */
function withoutSecrets(view) {
  /** @type {View["log"]} */
  const log = view.log.map((event) => (event.kind === "wrong_sum" ? { kind: "missed", seat: event.seat } : event));
  return { ...view, code: null, hand: [], log };
}

customElements.define("mystic-board", MysticBoard);
