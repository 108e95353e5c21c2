/** `<davinci-board>` */

import { Board } from "../board.js";
import { drawChart, tileSheet } from "./aids.js";
import { drawControls } from "./controls.js";
import { drawRows } from "./rows.js";
import { act, describe, placements } from "./story.js";

/** @import { Game } from "../types.js" */
/** @import { Slot, Value, View } from "./types.js" */

// Long enough for a finger that was on its way to the side guess to stop.
const SETTLE_MS = 900;

/** @extends {Board<View>} */
export class DaVinciBoard extends Board {
  /** @type {{seat: number, id: number, isSide: boolean} | null} By id, since tiles slide in beside it. */
  picked = null;
  /** @type {Value | null} */
  value = null;
  /** The turn has just cut a side guess short, and no tap counts yet. */
  isSettling = false;
  /** @type {Slot[] | null} */
  #rearranged = null;
  /** @type {string | null} The part of their own turn that the player was last shown. */
  #step = null;

  /** @returns {Game} */
  setUp() {
    return {
      draw: () => {
        this.#dropStalePick();
        drawRows(this);
        drawControls(this);
        drawChart(this);
        this.#showOwnRowWhenNeeded();
      },
      withoutSecrets,
      choices: () => ({ picked: this.picked, value: this.value, row: this.#rearranged }),
      restoreChoices: ({ picked, row, value }) => {
        this.picked = picked;
        this.value = value;
        this.#rearranged = row;
        requestAnimationFrame(() => this.#showPicked());
      },
      forgetChoices: () => {
        if (!this.picked?.isSide) this.#unpick();
      },
      prompt: () => this.#prompt(),
      describe: (event) => describe(this, event),
      unlogged: (earlier) => placements(this, earlier),
      act: (event) => act(this, event),
      sideChance: () => this.#sideChance(),
      hintTopic: () => (this.isGuessing ? { target: null } : null),
      sheet: () => tileSheet(this),
    };
  }

  /** The player's own row, with their dashes where they have moved them so far. */
  get myRow() {
    const isArranging = this.view.phase === "arrange" && this.isMyTurn && !this.isUnderCover;
    return (isArranging && this.#rearranged) || (this.view.rows[this.message.seat] ?? []);
  }

  /** Where a tile may stand gives away its number, so it is not put in order under cover. */
  get mustUncover() {
    return this.isUnderCover && this.isMyTurn && ["arrange", "place"].includes(this.view.phase);
  }

  get isGuessing() {
    return this.isMyTurn && ["guess", "again"].includes(this.view.phase);
  }

  /** Where the picked tile now stands in its row. */
  get pickedPosition() {
    const { picked } = this;
    return picked ? this.view.rows[picked.seat].findIndex((slot) => slot.id === picked.id) : -1;
  }

  /**
   * @param {number} one
   * @param {number} other
   */
  swap(one, other) {
    const row = [...this.myRow];
    [row[one], row[other]] = [row[other], row[one]];
    this.#rearranged = row;
    this.news.announce(this.say("dash-at", { place: other + 1 }));
    this.redraw();
  }

  /** @param {{seat: number, id: number} | null} tile */
  pick(tile) {
    this.picked = tile && { ...tile, isSide: !this.isMyTurn };
    // In a puzzle the numbers are there from the start, so either may be tapped first.
    if (!this.isPuzzle) this.value = null;
    if (tile && !this.isMyTurn) this.help.forgetVerdict();
    this.tools.play("tap");
    this.redraw();
    this.#showPicked();
  }

  /** @param {number} seat */
  canPickFrom(seat) {
    if (this.isSettling) return false;
    if (seat === this.message.seat) return this.isMyTurn && this.view.phase === "reveal";
    return this.isGuessing || this.help.canSideGuess;
  }

  /** @param {number} seat */
  isOut(seat) {
    return this.view.phase !== "arrange" && this.view.rows[seat].every((slot) => slot.face_up);
  }

  /** @param {Value} value */
  valueName(value) {
    return value === "-" ? this.say("dash") : String(value);
  }

  /** @param {{color: string, value: Value | null}} tile */
  tileName({ color, value }) {
    if (value === null) return this.say(`${color}-hidden`);
    return this.say(value === "-" ? `${color}-dash` : `${color}-number`, { value });
  }

  /** On a phone, the numbers open over the lower rows. */
  #showPicked() {
    this.querySelector(".tile[aria-pressed=true]")?.scrollIntoView({ block: "nearest" });
  }

  /** A phone has often been scrolled past it, to reach the numbers or a hint. */
  #showOwnRowWhenNeeded() {
    const step = this.isMyTurn && !this.mustUncover && !this.isBare ? this.view.phase : null;
    const isNeeded = step !== this.#step && ["guess", "place", "reveal"].includes(step ?? "");
    this.#step = step;
    if (isNeeded) this.querySelector(".me")?.scrollIntoView({ block: "nearest" });
  }

  #unpick() {
    this.picked = null;
    this.value = null;
  }

  #dropStalePick() {
    if (!this.picked) return;
    const { isSide, seat } = this.picked;
    if (isSide && this.isMyTurn) this.#settle();
    const isHidden = this.view.rows[seat][this.pickedPosition]?.face_up === false;
    if (!isHidden || !this.canPickFrom(seat) || isSide === this.isMyTurn) this.#unpick();
  }

  #settle() {
    this.isSettling = true;
    setTimeout(() => {
      this.isSettling = false;
      this.redraw();
    }, SETTLE_MS);
  }

  /** A player's own row changes only as their turn ends, so it names the turn. */
  #sideChance() {
    const { phase, rows, turn } = this.view;
    if (phase === "arrange") return null;
    return `${turn}-${rows[turn].length}-${rows[turn].filter((slot) => slot.face_up).length}`;
  }

  #prompt() {
    const { phase, turn } = this.view;
    if (this.isOut(this.message.seat)) return this.say("you-are-out");
    if (!this.isMyTurn) return phase === "arrange" ? this.news.waitingText() : this.sayOf(turn, "their-turn");
    if (this.mustUncover) return this.say(`${phase}-covered`);
    const hasDash = this.myRow.some((slot) => slot.value === "-");
    if (phase === "arrange" && hasDash) return this.say("arrange-dash");
    return this.say(this.picked && phase !== "reveal" ? "pick-value" : phase);
  }
}

/**
 * @param {View} view
 * @returns {View}
 */
function withoutSecrets(view) {
  const faceDown = (/** @type {Slot} */ slot) => (slot.face_up ? slot : { ...slot, value: null });
  // Colors that change places while a row is being arranged would betray a dash.
  const rows = view.rows.map((row) => (view.phase === "arrange" ? [] : row.map(faceDown)));
  return { ...view, rows, drawn: view.drawn && { ...view.drawn, value: null }, places: [] };
}

customElements.define("davinci-board", DaVinciBoard);
