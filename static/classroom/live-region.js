/**
 * `<live-region src socket>` keeps a server-rendered part of a page up to date. The socket brings
 * small changes, and says when to fetch `src` again. Without a socket, it polls `src`.
 */

import { part, setText } from "../site/dom.js";
import { request } from "../site/requests.js";
import { expectChange } from "../site/taps.js";
import { restoreChoices } from "./choices.js";
import { parsed, patch, patchChildren } from "./patch.js";
import { leaveIfShutOut } from "./shut-out.js";

const POLL_MS = 1500;
// Ranges, so that a school's pages do not all come back at the same moment.
const RECONNECT_MS = [500, 3000];
const SLOW_POLL_MS = [3000, 6000];
const FIRST_MESSAGE_MS = 5000;
// The server says something every 5 s.
const SILENCE_MS = 12_000;
const SHUT_OUT = 4403;
const notice = document.getElementById("offline");
const NO_ANSWER = notice?.textContent ?? "";

/** @typedef {{id: number, progress: string, players: {to_move: boolean, state: string}[]}} TableNews */
/** @typedef {{sections?: Record<string, string>, tables?: TableNews[], fetch?: boolean}} News */

class LiveRegion extends HTMLElement {
  // Moving a button between press and release would swallow the click.
  #released = Promise.resolve();
  #release = () => {};

  connectedCallback() {
    this.addEventListener("pointerdown", (event) => {
      this.#release();
      // An open menu keeps the release to itself.
      if (event.target instanceof HTMLSelectElement) return;
      this.#released = new Promise((resolve) => (this.#release = () => setTimeout(resolve)));
    });
    for (const ending of ["pointerup", "pointercancel", "contextmenu", "blur"]) {
      addEventListener(ending, () => this.#release());
    }
    if (this.hasAttribute("socket")) this.#follow();
    else this.#poll();
  }

  async #poll() {
    for (;;) {
      await pause([POLL_MS, POLL_MS]);
      await whenVisible();
      await this.#fetch();
    }
  }

  async #follow() {
    for (;;) {
      await whenVisible();
      const hasWorked = await this.#listen();
      if (document.hidden) continue;
      if (!hasWorked) await this.#fetch();
      await pause(hasWorked ? RECONNECT_MS : SLOW_POLL_MS);
    }
  }

  /**
   * Lasts as long as one socket. The stamps tell the server what the page has, so no change is missed.
   * @returns {Promise<boolean>} False if it brought nothing, or was refused.
   */
  #listen() {
    const query = new URLSearchParams({ language: document.documentElement.lang, stamps: this.#stamps().join() });
    const url = `${location.origin.replace("http", "ws")}${this.getAttribute("socket")}?${query}`;
    const socket = openSocket(url);
    if (!socket) return Promise.resolve(false);
    return new Promise((resolve) => {
      let hasWorked = false;
      // Two queues, so that an alert never waits for a slow fetch.
      let shown = Promise.resolve();
      let fetched = Promise.resolve();
      const end = () => {
        clearTimeout(silence);
        document.removeEventListener("visibilitychange", end);
        // A dead socket may take minutes to say that it has closed.
        socket.onmessage = socket.onclose = null;
        socket.close();
        Promise.all([shown, fetched]).then(() => resolve(hasWorked));
      };
      let silence = setTimeout(end, FIRST_MESSAGE_MS);
      document.addEventListener("visibilitychange", end);
      socket.onclose = ({ code }) => {
        if (code === SHUT_OUT) hasWorked = false;
        end();
      };
      socket.onmessage = ({ data }) => {
        hasWorked = true;
        clearTimeout(silence);
        silence = setTimeout(end, SILENCE_MS);
        /** @type {News} */
        const news = JSON.parse(data);
        shown = shown.then(() => this.#show(news)).catch(end);
        if (news.fetch) fetched = fetched.then(() => this.#fetchFrame(socket)).catch(end);
        else showTrouble("");
      };
    });
  }

  /** @param {News} news */
  async #show({ sections, tables }) {
    if (!sections && !tables) return;
    await this.#change(() => {
      for (const [id, html] of Object.entries(sections ?? {})) {
        patch(/** @type {Element} */ (document.getElementById(id)), parsed(html).children[0]);
      }
      tables?.forEach(showMove);
    });
  }

  /** @param {WebSocket} socket */
  async #fetchFrame(socket) {
    // The next socket will ask for it again.
    if (!(await this.#fetch("frame"))) throw new Error("The page could not be fetched.");
    if (socket.readyState === WebSocket.OPEN) socket.send(JSON.stringify({ frame: this.#stamps()[0] }));
  }

  /** @param {"whole" | "frame"} wanted The header also lets the server put buttons first. */
  async #fetch(wanted = "whole") {
    const headers = { "Live-Region": wanted };
    const answer = await request(this.getAttribute("src") ?? "", { headers });
    if (leaveIfShutOut(answer)) return false;
    const fresh = parsed(answer?.text ?? "");
    // A school's filter can answer in the server's place.
    const isOurs = !this.hasAttribute("socket") || fresh.querySelector("[data-stamp]") !== null;
    if (answer?.status !== 200 || !isOurs) {
      showTrouble(fresh.getElementById("cannot-save")?.textContent ?? NO_ANSWER);
      return false;
    }
    showTrouble("");
    await this.#change(() => patchChildren(this, fresh));
    return true;
  }

  /** @param {() => void} change */
  async #change(change) {
    await this.#released;
    expectChange();
    const focused = document.activeElement;
    change();
    restoreChoices();
    // A row that moves up or down its list loses the focus on the way.
    if (focused instanceof HTMLElement && focused !== document.activeElement) focused.focus({ preventScroll: true });
  }

  #stamps() {
    return [...this.querySelectorAll("[data-stamp]")].map((each) => each.getAttribute("data-stamp"));
  }
}

/** @param {TableNews} news */
function showMove({ id, progress, players }) {
  const table = document.getElementById(`table-${id}`);
  if (!table) return;
  setText(part(table, "progress"), progress);
  table.querySelectorAll(".state").forEach((state, seat) => {
    state.parentElement?.classList.toggle("to-move", players[seat].to_move);
    patchChildren(state, parsed(players[seat].state));
  });
}

/** @param {string} text */
function showTrouble(text) {
  if (!notice || (notice.hidden && !text)) return;
  expectChange();
  if (text) setText(notice, text);
  notice.hidden = !text;
}

/** @param {string} url */
function openSocket(url) {
  try {
    return new WebSocket(url);
  } catch {
    // A managed browser can forbid sockets.
    return null;
  }
}

/** @param {number[]} range In milliseconds. */
function pause([least, most]) {
  return new Promise((resolve) => setTimeout(resolve, least + Math.random() * (most - least)));
}

async function whenVisible() {
  while (document.hidden) {
    await new Promise((resolve) => document.addEventListener("visibilitychange", resolve, { once: true }));
  }
}

customElements.define("live-region", LiveRegion);
