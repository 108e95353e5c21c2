/** What a student does while they wait. The server writes each step, and the socket stays open. */

import { showBoard } from "../../games/board.js";
import { button, part } from "../../site/dom.js";
import { fieldsOf, jsonOf, request, withToken } from "../../site/requests.js";
import { expectChange } from "../../site/taps.js";
import { ToDo } from "./to-do.js";

/** @import { Board } from "../../games/board.js" */
/** @import { Picture, Seated } from "./types.js" */

const SECTIONS = ["top", "feedback", "bottom"];
const STYLES_MS = 3000;
const RETRY_MS = 1500;

export class Activities {
  #menu = part(document, "activities");
  #panel = part(document, "activity");
  #board = part(this.#panel, "activity-board");
  #rules = button(this.#panel, "activity-rules");
  #gameEnded = part(this.#panel, "game-ended");
  #toDo = new ToDo();
  #isInPlay = false;
  /** What is open closes when the table changes, a partner comes or goes, or a class game moves on. */
  #openedFor = "";
  #isInClassGame = false;
  #retryTimer = 0;
  /** @type {symbol | null} */
  #loading = null;
  #complain;

  /** @param {(reason: string | null) => void} complain Null if the server did not answer. */
  constructor(complain) {
    this.#complain = complain;
    for (const area of [part(document, "to-do"), this.#menu, this.#panel]) {
      area.addEventListener("click", (event) => this.#follow(event));
      area.addEventListener("submit", (event) => this.#submit(event));
    }
    this.#rules.onclick = () => /** @type {Board<any>} */ (this.#board.firstElementChild).tools.showRules(this.#rules);
    this.#board.addEventListener("move", (event) => this.#answer(/** @type {CustomEvent} */ (event).detail));
  }

  /** @param {Picture} message */
  show(message) {
    expectChange();
    const seated = message.type === "view" ? message : null;
    const isFree = seated === null || seated.standings !== null || seated.is_out;
    const isOpen = isFree && !message.paused && !message.suspended && !message.session_ended;
    const situation = `${isOpen} ${seated?.table} ${message.is_pair} ${message.class_game_step}`;
    const hasChanged = situation !== this.#openedFor;
    this.#openedFor = situation;
    this.#isInClassGame = isOpen && Number.isInteger(message.class_game_step);
    if (hasChanged && this.#isInClassGame) this.#followClassGame();
    else if (hasChanged) this.#close();
    // The puzzle is left open, and the results wait behind it.
    const hasJustEnded = this.#isInPlay && seated?.standings && !this.#isInClassGame;
    if (hasJustEnded && !this.#panel.hidden) this.#gameEnded.hidden = false;
    this.#isInPlay = seated !== null && !seated.standings;
    const isNew = isOpen && this.#menu.hidden;
    this.#menu.hidden = !isOpen;
    this.#drawMenu(message, seated);
    const canWork = isOpen && !this.#isInPlay && !this.#isInClassGame;
    this.#toDo.show(canWork ? (message.assignments ?? []) : null, situation, Boolean(message.is_home_practice));
    // On a phone, a student who has just gone out may be far below the menu.
    if (isNew && seated?.is_out) scrollTo(0, 0);
  }

  /**
   * @param {Picture} message
   * @param {Seated | null} seated
   */
  #drawMenu(message, seated) {
    const firstGames = [...this.#menu.querySelectorAll("[data-game]")];
    for (const link of firstGames) {
      const isTodays = link.getAttribute("data-game") === message.lesson_game;
      link.classList.toggle("primary", isTodays && seated === null);
      // Beside a board there is room for only one row of buttons.
      link.toggleAttribute("hidden", this.#isInPlay && !isTodays);
      if (isTodays && link !== firstGames[0]) firstGames[0].before(link);
    }
    const met = {
      ended_game: Boolean(seated?.standings),
      own_device: !message.is_pair,
      // A student who is out keeps their seat, and their board's rules, until that game ends.
      no_game_in_play: !this.#isInPlay,
      solo_games: message.allows.solo_games && !this.#isInPlay,
    };
    for (const item of this.#menu.querySelectorAll("[data-needs]")) {
      item.toggleAttribute("hidden", !met[/** @type {keyof typeof met} */ (item.getAttribute("data-needs"))]);
    }
  }

  /** The student has nothing to tap that would try again, so this does until the step arrives. */
  async #followClassGame() {
    const wantedFor = this.#openedFor;
    clearTimeout(this.#retryTimer);
    this.#loading = null;
    this.#gameEnded.hidden = true;
    if (await this.#load(this.#panel.dataset.classGameUrl ?? "")) return;
    if (wantedFor === this.#openedFor) this.#retryTimer = setTimeout(() => this.#followClassGame(), RETRY_MS);
  }

  /** @param {boolean} isOpen */
  #setOpen(isOpen) {
    this.#panel.hidden = !isOpen;
    this.#panel.parentElement?.classList.toggle("in-activity", isOpen);
  }

  #close() {
    clearTimeout(this.#retryTimer);
    this.#loading = null;
    this.#setOpen(false);
    this.#gameEnded.hidden = true;
    this.#panel.setAttribute("aria-busy", "false");
    showBoard(this.#board, null);
    for (const name of SECTIONS) part(this.#panel, `activity-${name}`).replaceChildren();
  }

  /** @param {MouseEvent} event */
  #follow(event) {
    const tapped = /** @type {Element} */ (event.target);
    // On a quick network, the second half of a double click would answer the next problem.
    if (event.detail > 1 && tapped.closest("form button")) event.preventDefault();
    if (tapped.closest("[data-close]")) {
      const areResultsUnseen = !this.#gameEnded.hidden;
      this.#close();
      this.#toDo.refresh();
      const next = areResultsUnseen ? part(document, "results-title") : this.#menu.querySelector("a:not([hidden])");
      /** @type {HTMLElement | null} */ (next)?.focus();
    }
    const link = tapped.closest("a[href]");
    if (!link) return;
    event.preventDefault();
    this.#load(link.getAttribute("href") ?? "");
  }

  /** @param {SubmitEvent} event */
  #submit(event) {
    const form = /** @type {HTMLFormElement} */ (event.target);
    // Those are the page's own to send.
    if (form.hasAttribute("data-request")) return;
    event.preventDefault();
    this.#load(form.action, fieldsOf(form, event.submitter));
  }

  /** @param {object} move */
  #answer(move) {
    // A board has parts of that name too.
    const form = /** @type {HTMLFormElement} */ (this.#panel.querySelector("form[data-part=answer]"));
    this.#load(form.action, { ...fieldsOf(form), move: JSON.stringify(move) });
  }

  /**
   * @param {string} url
   * @param {Record<string, string>} [fields]
   * @returns {Promise<boolean>} Whether the step was drawn.
   */
  async #load(url, fields) {
    if (this.#loading) return false;
    const mine = (this.#loading = Symbol());
    this.#panel.setAttribute("aria-busy", "true");
    const answer = await request(url, fields && { method: "POST", body: withToken(fields) });
    const step = new DOMParser().parseFromString(answer?.text ?? "", "text/html");
    const message = step.getElementById("activity-message");
    if (message) await Promise.all([...part(step, "styles").querySelectorAll("link")].map(addStylesheet));
    if (this.#loading !== mine) return false;
    this.#loading = null;
    this.#panel.setAttribute("aria-busy", "false");
    this.#complain(message ? "" : (jsonOf(answer)?.message ?? null));
    if (message) this.#draw(step, JSON.parse(message.textContent ?? "null"));
    return message !== null;
  }

  /**
   * @param {Document} step
   * @param {any} message
   */
  #draw(step, message) {
    expectChange();
    this.#setOpen(true);
    this.#panel.className = `activity ${part(step, "styles").className}`;
    for (const name of SECTIONS) {
      part(this.#panel, `activity-${name}`).replaceChildren(...part(step, name).childNodes);
    }
    showBoard(this.#board, message);
    this.#rules.hidden = message === null;
    const wanted = /** @type {HTMLElement | null} */ (this.#panel.querySelector("[data-focus]"));
    const hasFocus = this.#board.contains(document.activeElement);
    (wanted ?? (hasFocus ? null : this.#panel.querySelector("h1")))?.focus();
  }
}

/**
 * A stylesheet joins the page for good, and is waited for, so that no step flashes unstyled.
 * @param {HTMLLinkElement} link
 */
async function addStylesheet(link) {
  const href = link.getAttribute("href");
  if ([...document.head.querySelectorAll("link")].some((each) => each.getAttribute("href") === href)) return;
  await new Promise((resolve) => {
    document.head.append(link);
    link.onload = resolve;
    // The next step tries again.
    link.onerror = () => resolve(link.remove());
    setTimeout(resolve, STYLES_MS);
  });
}
