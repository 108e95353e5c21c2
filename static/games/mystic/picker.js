/** Picking three colors: one's own secret code, or a guess at somebody else's. */

import { drawAvatar } from "../../site/avatar.js";
import { button, copyOf, drawList, part, setText } from "../../site/dom.js";
import { CodeInput } from "./code-input.js";
import { drawClues } from "./codes.js";

/** @import { Board } from "./types.js" */

export class Picker {
  #input;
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
    this.#input = new CodeInput(board, isSide ? "side-" : "");
    // From now on the guess is about this code, even if another one is broken meanwhile.
    this.#input.onPick = () => void (this.#chosenTarget = this.target ?? null);
    this.#part("send-code").onclick = (click) => {
      const colors = [...this.#input.colors];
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
    this.#input.forget();
    this.#chosenTarget = null;
  }

  get choices() {
    return { colors: this.#input.colors, target: this.#chosenTarget };
  }

  set choices({ colors, target }) {
    this.#input.colors = colors;
    this.#chosenTarget = target;
  }

  /** @param {boolean} isShown */
  draw(isShown) {
    const board = this.#board;
    const isTargetGone = this.#chosenTarget !== null && !this.#targets.includes(this.#chosenTarget);
    if (isTargetGone || (this.#isSide && !isShown)) this.forget();
    this.#part("picker").hidden = !isShown;
    if (!isShown) return this.#input.drawSlots([]);
    const isChoosing = board.view.phase === "choose";
    const isLive = board.isPlaying;
    drawClues(board, this.#part("target-clues"), isChoosing ? board.message.seat : this.target);
    this.#part("target-clues").classList.toggle("aimed-at", Boolean(board.message.judged));
    this.#drawTargets();
    this.#input.isCovered = board.isUnderCover && isChoosing;
    this.#input.drawSlots(isLive ? this.#input.inSight : (board.message.judged?.colors ?? []));
    this.#input.drawPalette(isLive ? board.view.palette : [], this.#suggested?.colors);
    this.#part("picker").classList.toggle("clues-beside", !this.#part("target-clues").hidden && !this.#part("palette").hidden);

    const send = /** @type {HTMLButtonElement} */ (this.#part("send-code"));
    const label = this.#isSide || board.isPuzzle ? "check" : "send-guess";
    setText(send, board.say(isChoosing ? "keep-code" : label));
    send.hidden = !isLive;
    send.disabled = !this.#input.isFull;
    send.classList.toggle("suggested", this.#suggested !== null && !send.disabled);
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
}
