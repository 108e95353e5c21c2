/** `<davinci-board>` */

import { part } from "../../site/dom.js";
import { Board } from "../board.js";
import { drawControls } from "./controls.js";
import { drawRows } from "./rows.js";

/** @import { LogEvent, Slot, Value, View } from "./types.js" */

/** @extends {Board<View>} */
export class DaVinciBoard extends Board {
  /** @type {{seat: number, position: number} | null} */
  picked = null;
  /** @type {Value | null} */
  value = null;
  /** @type {Slot[] | null} */
  #rearranged = null;

  /** The player's own row, with their dashes where they have moved them so far. */
  get myRow() {
    const isArranging = this.view.phase === "arrange" && this.isMyTurn;
    return (isArranging && this.#rearranged) || (this.view.rows[this.message.seat] ?? []);
  }

  /**
   * @param {number} one
   * @param {number} other
   */
  swap(one, other) {
    const row = [...this.myRow];
    [row[one], row[other]] = [row[other], row[one]];
    this.#rearranged = row;
    this.redraw();
  }

  /** @param {{seat: number, position: number} | null} spot */
  pick(spot) {
    this.picked = spot;
    this.value = null;
    this.redraw();
  }

  /** @param {number} seat */
  canPickFrom(seat) {
    const phases = seat === this.message.seat ? ["reveal"] : ["guess", "again"];
    return this.isMyTurn && phases.includes(this.view.phase);
  }

  /** @param {number} seat */
  isOut(seat) {
    return this.view.phase !== "arrange" && this.view.rows[seat].every((slot) => slot.face_up);
  }

  /** @param {Value} value */
  valueName(value) {
    return value === "-" ? this.say("dash") : String(value);
  }

  forgetChoices() {
    this.picked = null;
    this.value = null;
  }

  draw() {
    part(this, "dash-rule").hidden = !this.view.dashes;
    drawRows(this);
    drawControls(this);
  }

  prompt() {
    const { phase, turn } = this.view;
    if (this.isOut(this.message.seat)) return this.say("you-are-out");
    if (!this.isMyTurn) {
      if (phase === "arrange") return this.waitingText();
      return this.say("their-turn", { name: this.nameOf(turn) });
    }
    const hasDash = this.myRow.some((slot) => slot.value === "-");
    if (phase === "arrange" && hasDash) return this.say("arrange-dash");
    return this.say(this.picked && phase !== "reveal" ? "pick-value" : phase);
  }

  /** @param {LogEvent} event */
  describe(event) {
    const name = this.nameOf(event.seat);
    const color = "color" in event ? this.say(event.color) : "";
    const value = "value" in event ? this.valueName(event.value) : "";
    if (event.kind !== "called") return this.say(`log-${event.kind}`, { name, color, value });
    const owner = this.ownerOf(event.target);
    return this.say(event.correct ? "log-hit" : "log-miss", { name, color, value, owner });
  }
}

customElements.define("davinci-board", DaVinciBoard);
