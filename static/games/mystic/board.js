/** `<mystic-board>` */

import { copyOf, drawList, part } from "../../site/dom.js";
import { Board } from "../board.js";
import { CODE_LENGTH, answerText, drawClues, drawCode } from "./codes.js";
import { Matching } from "./matching.js";
import { Picker } from "./picker.js";
import { cardText, sumText } from "./sums.js";

/** @import { LogEvent, View } from "./types.js" */

/** @extends {Board<View>} */
class MysticBoard extends Board {
  /** @type {Matching | undefined} */
  #matching;
  /** @type {Picker | undefined} */
  #picker;

  setUp() {
    this.#matching = new Matching(this);
    this.#picker = new Picker(this);
  }

  forgetChoices() {
    this.#matching?.forget();
    this.#picker?.forget();
  }

  draw() {
    const isAboutCodes = ["choose", "guess"].includes(this.view.phase);
    this.#matching?.draw(!isAboutCodes && !this.message.standings);
    this.#picker?.draw(isAboutCodes && this.isMyTurn);
    drawList(part(this, "players"), this.seatsInOrder, {
      create: () => copyOf("mystic-player"),
      update: (panel, seat) => this.#drawPlayer(panel, seat),
    });
  }

  prompt() {
    const { phase, players, target, tries_used: triesUsed, turn } = this.view;
    if (players[this.message.seat].is_out) return this.say("you-are-out");
    if (!this.isMyTurn) {
      if (phase === "choose") return this.waitingText();
      return this.say(phase === "guess" ? "their-guess" : "their-turn", { name: this.nameOf(turn) });
    }
    if (phase === "guess") return this.say("guess", { name: this.nameOf(this.#picker?.target ?? 0) });
    if (phase !== "play") return this.say(phase, { target: cardText(target ?? 0) });
    if (triesUsed) return this.say("no-tries");
    return this.say(target === null ? "lead" : "on-sign");
  }

  /** @param {LogEvent} event */
  describe(event) {
    const name = this.nameOf(event.seat);
    switch (event.kind) {
      case "round":
        return this.say("log-round", { round: event.round });
      case "played":
        return this.say("log-played", { name, card: cardText(event.card) });
      case "matched":
      case "wrong_sum": {
        const words = event.kind === "matched" ? "log-matched" : "log-wrong-sum";
        return this.say(words, { name, sum: sumText(event.cards), total: cardText(event.total) });
      }
      case "guessed":
        return this.say(event.clue.places === CODE_LENGTH ? "log-broke" : "log-guessed", {
          name,
          owner: this.ownerOf(event.target),
          code: event.clue.guess.map((color) => this.say(color)).join("-"),
          answer: answerText(this, event.clue),
        });
      default:
        return this.say(`log-${event.kind}`, { name });
    }
  }

  /**
   * @param {HTMLElement} panel
   * @param {number} seat
   */
  #drawPlayer(panel, seat) {
    const player = this.view.players[seat];
    let status = this.say("cards", { count: player.cards });
    if (this.view.phase === "choose") status = this.say(player.has_code ? "ready" : "choosing");
    this.drawPlayer(panel, seat, { status, isOut: player.is_out });

    const ownCode = seat === this.message.seat ? this.view.code : null;
    const brokenCode = player.clues.find((clue) => clue.places === CODE_LENGTH)?.guess;
    drawCode(this, part(panel, "code"), ownCode ?? brokenCode ?? Array(CODE_LENGTH).fill(null));
    drawClues(this, part(panel, "clues"), player.clues);
  }
}

customElements.define("mystic-board", MysticBoard);
