/** A student's assignments, above the other things that they can do. */

import { part } from "../../site/dom.js";
import { request } from "../../site/requests.js";
import { expectChange } from "../../site/taps.js";

const RETRY_MS = 3000;

export class ToDo {
  #list = part(document, "to-do");
  /** The code in the link that the student came by, until that assignment has been opened. */
  #wanted = new URLSearchParams(location.hash.slice(1)).get("assignment");
  /** What the list was fetched for. Empty while there is nothing to show. */
  #situation = "";
  #html = "";
  #retryTimer = 0;
  #fetches = 0;

  /**
   * @param {number[] | null} ids Of the student's open assignments. Null while they are busy with something else.
   * @param {string} situation Changes when they may have got further.
   * @param {boolean} isAtHome If so, work may be waiting in another of their classes.
   */
  show(ids, situation, isAtHome) {
    const now = ids && (ids.length || this.#wanted || isAtHome) ? `${ids} ${situation} ${isAtHome}` : "";
    if (now === this.#situation) return;
    this.#situation = now;
    this.refresh();
  }

  async refresh() {
    clearTimeout(this.#retryTimer);
    const mine = ++this.#fetches;
    if (!this.#situation) return this.#draw("");
    const answer = await request(`${this.#list.dataset.url}?link=${encodeURIComponent(this.#wanted ?? "")}`);
    if (mine !== this.#fetches) return;
    if (answer?.status === 200 && !answer.redirected) this.#draw(answer.text.trim());
    else this.#retryTimer = setTimeout(() => this.refresh(), RETRY_MS);
  }

  /** @param {string} html */
  #draw(html) {
    if (html === this.#html) return;
    expectChange();
    this.#html = html;
    this.#list.hidden = !html;
    this.#list.parentElement?.classList.toggle("has-to-do", Boolean(html));
    this.#list.replaceChildren(...new DOMParser().parseFromString(html, "text/html").body.childNodes);
    if (!this.#wanted) return;
    const form = [...this.#list.querySelectorAll("form")].find((each) => each.dataset.link === this.#wanted);
    this.#wanted = null;
    history.replaceState(null, "", location.pathname);
    // A game has a clock, so it waits for the student's own tap.
    if (form?.hasAttribute("data-request")) form.querySelector("button")?.focus();
    else form?.querySelector("button")?.click();
  }
}
