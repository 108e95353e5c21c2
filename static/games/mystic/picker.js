/** Picking three colors: one's own secret code, or a guess at somebody else's. */

import { drawAvatar } from "../../site/avatar.js";
import { button, copyOf, drawList, part, setText } from "../../site/dom.js";
import { CODE_LENGTH, drawClues } from "./codes.js";

/** @import { Board } from "./types.js" */

export class Picker {
  /** @type {(string | null)[]} */
  #colors = Array(CODE_LENGTH).fill(null);
  /** @type {number | null} */
  #chosenTarget = null;
  #board;
  #isSide;

  /**
   * @param {Board} board
   * @param {boolean} isSide Whether it makes side guesses.
   */
  constructor(board, isSide) {
    this.#board = board;
    this.#isSide = isSide;
    this.#part("send-code").onclick = (click) => {
      const colors = [...this.#colors];
      if (isSide) board.help.sendSideGuess(click, { target: this.target, colors });
      else if (board.view.phase === "choose") board.send({ do: "choose", colors });
      else board.send({ do: "guess", target: this.target, colors });
    };
  }

  /** The seat whose code is being guessed. */
  get target() {
    return this.#chosenTarget ?? this.#board.message.judged?.target ?? this.#targets[0];
  }

  forget() {
    this.#colors = Array(CODE_LENGTH).fill(null);
    this.#chosenTarget = null;
  }

  get choices() {
    return { colors: this.#colors, target: this.#chosenTarget };
  }

  set choices({ colors, target }) {
    this.#colors = colors;
    this.#chosenTarget = target;
  }

  /** @param {boolean} isShown */
  draw(isShown) {
    const board = this.#board;
    const isTargetGone = this.#chosenTarget !== null && !this.#targets.includes(this.#chosenTarget);
    if (isTargetGone || (this.#isSide && !isShown)) this.forget();
    this.#part("picker").hidden = !isShown;
    if (!isShown) return this.#drawSlots([]);
    const isChoosing = board.view.phase === "choose";
    const isLive = board.isPlaying;
    drawClues(board, this.#part("target-clues"), isChoosing ? board.message.seat : this.target);
    this.#part("target-clues").classList.toggle("aimed-at", Boolean(board.message.judged));
    this.#drawTargets();
    this.#drawSlots(isLive ? this.#colorsInSight : (board.message.judged?.colors ?? []));
    this.#drawPalette(isLive ? board.view.palette : []);
    this.#part("picker").classList.toggle("clues-beside", !this.#part("target-clues").hidden && !this.#part("palette").hidden);
    this.#part("palette").classList.toggle("many", board.view.palette.length > 4);

    const send = /** @type {HTMLButtonElement} */ (this.#part("send-code"));
    const label = this.#isSide || board.isPuzzle ? "check" : "send-guess";
    setText(send, board.say(isChoosing ? "keep-code" : label));
    send.hidden = !isLive;
    send.disabled = this.#colors.includes(null);
    send.classList.toggle("suggested", this.#suggested !== null && !send.disabled);
  }

  /** A code can be chosen under cover, as a password is typed. */
  get #isCovered() {
    return this.#board.isUnderCover && this.#board.view.phase === "choose";
  }

  get #colorsInSight() {
    return this.#colors.map((color) => (color && this.#isCovered ? "hidden" : color));
  }

  get #targets() {
    const { message, seatsInOrder, view } = this.#board;
    if (!this.#isSide) return view.to_guess;
    return seatsInOrder.filter((seat) => seat !== message.seat && !view.players[seat].is_out);
  }

  get #suggested() {
    return this.#board.suggested("choose", "guess");
  }

  /** @param {string} name */
  #part(name) {
    return button(this.#board, this.#isSide ? `side-${name}` : name);
  }

  #drawTargets() {
    const board = this.#board;
    const { computers, players } = board.message;
    const isOffered = board.isPlaying && this.#targets.length > (this.#isSide ? 0 : 1);
    this.#part("targets").hidden = !isOffered;
    drawList(this.#part("targets"), isOffered ? this.#targets : [], {
      key: (seat) => seat,
      create: () => copyOf("mystic-target"),
      update: (node, seat) => {
        drawAvatar(part(node, "avatar"), players[seat], computers?.includes(seat));
        setText(part(node, "name"), players[seat]);
        node.setAttribute("aria-pressed", String(seat === this.target));
        node.classList.toggle("suggested", this.#suggested?.target === seat && seat !== this.target);
        node.onclick = () => {
          this.#chosenTarget = seat;
          board.redraw();
        };
      },
    });
  }

  /** @param {(string | null)[]} colors */
  #drawSlots(colors) {
    const board = this.#board;
    this.#drawColors("slots", colors, (node, color, index) => {
      node.setAttribute("aria-label", this.#slotText(color, index));
      node.setAttribute("aria-disabled", String(!color || !board.isPlaying));
      node.classList.toggle("next", index === colors.indexOf(null));
      node.onclick = () => {
        if (color && this.#isCovered) return board.tools.uncover();
        this.#colors[index] = null;
        board.redraw();
      };
    });
  }

  /** @param {string[]} palette */
  #drawPalette(palette) {
    const board = this.#board;
    const next = this.#colors.indexOf(null);
    this.#drawColors("palette", palette, (node, color) => {
      node.classList.toggle("suggested", this.#suggested?.colors[next] === color);
      node.onclick = () => {
        if (next < 0) return board.news.announce(board.say("slots-full"));
        this.#colors[next] = color;
        // From now on the guess is about this code, even if another one is broken meanwhile.
        this.#chosenTarget = this.target ?? null;
        board.news.announce(this.#slotText(this.#colorsInSight[next], next));
        board.tools.play("tap");
        board.redraw();
      };
    });
  }

  /**
   * @param {string | null} color
   * @param {number} index
   */
  #slotText(color, index) {
    const { say } = this.#board;
    return say("slot-holds", { place: index + 1, color: say(color ?? "empty-slot") });
  }

  /**
   * @param {string} name
   * @param {(string | null)[]} colors
   * @param {(node: HTMLElement, color: string | null, index: number) => void} finish
   */
  #drawColors(name, colors, finish) {
    this.#part(name).hidden = colors.length === 0;
    drawList(this.#part(name), colors, {
      create: () => copyOf("mystic-color"),
      update: (node, color, index) => {
        part(node, "token").dataset.color = color ?? "none";
        setText(part(node, "name"), this.#board.say(color ?? "empty-slot"));
        finish(node, color, index);
      },
    });
  }
}
