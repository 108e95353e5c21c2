/** `<live-region src every>` keeps a server-rendered part of a page up to date. */

import { setText } from "../site/dom.js";
import { request } from "../site/requests.js";
import { expectChange } from "../site/taps.js";
import { restoreChoices } from "./choices.js";
import { leaveIfShutOut } from "./shut-out.js";

const USUAL_MS = 1500;
const notice = document.getElementById("offline");
const NO_ANSWER = notice?.textContent ?? "";
// From this wait on, the page says that the server is busy.
const SLOW_MS = 5000;
const TURNED_AWAY = 429;

class LiveRegion extends HTMLElement {
  #isPressed = false;
  #askedToWaitMs = 0;

  connectedCallback() {
    // Moving a button between press and release would swallow the click.
    this.addEventListener("pointerdown", (event) => {
      // An open menu keeps the release to itself.
      this.#isPressed = !(event.target instanceof HTMLSelectElement);
    });
    for (const ending of ["pointerup", "pointercancel", "blur"]) {
      addEventListener(ending, () => (this.#isPressed = false));
    }
    this.#refreshLater();
  }

  #refreshLater() {
    const refresh = async () => {
      if (!document.hidden) await this.#refresh();
      this.#refreshLater();
    };
    setTimeout(refresh, Math.max(Number(this.getAttribute("every") ?? USUAL_MS), this.#askedToWaitMs));
  }

  async #refresh() {
    const answer = await request(this.getAttribute("src") ?? "", { headers: { "Live-Region": "1" } });
    expectChange();
    this.#askedToWaitMs = 1000 * Number(answer?.headers.get("Refresh-After") ?? 0);
    document.getElementById("busy")?.toggleAttribute("hidden", this.#askedToWaitMs < SLOW_MS);
    if (answer?.status === TURNED_AWAY || leaveIfShutOut(answer)) return;
    const fresh = document.createElement("template");
    fresh.innerHTML = answer?.text ?? "";
    if (answer?.status !== 200) return showTrouble(fresh.content.getElementById("cannot-save")?.textContent ?? NO_ANSWER);
    showTrouble("");
    if (this.#isPressed) return;
    patch(this, fresh.content);
    restoreChoices();
  }
}

/** @param {string} text */
function showTrouble(text) {
  if (!notice) return;
  if (text) setText(notice, text);
  notice.hidden = !text;
}

/**
 * Changes only what differs, so that focus, typing and open menus stay as they are.
 * @param {Node} shown
 * @param {Node} fresh
 */
function patch(shown, fresh) {
  let next = shown.firstChild;
  for (const wanted of [...fresh.childNodes]) {
    const old = counterpart(wanted, next);
    if (!old) {
      shown.insertBefore(wanted, next);
      continue;
    }
    while (next && next !== old) next = removed(next);
    next = old.nextSibling;
    update(old, wanted);
  }
  while (next) next = removed(next);
}

/**
 * The node that stands for `wanted`: one further on with its id, or else the very next.
 * @param {ChildNode} wanted
 * @param {ChildNode | null} next
 */
function counterpart(wanted, next) {
  const id = idOf(wanted);
  while (id && next && idOf(next) !== id) next = next.nextSibling;
  if (next?.nodeName !== wanted.nodeName || idOf(next) !== id) return null;
  // A button must not turn into another under the teacher's finger.
  const isOtherButton = next instanceof HTMLButtonElement && actionOf(next) !== actionOf(wanted);
  return isOtherButton ? null : next;
}

/**
 * @param {ChildNode} old
 * @param {ChildNode} wanted
 */
function update(old, wanted) {
  if (!(old instanceof Element && wanted instanceof Element)) {
    if (old.nodeValue !== wanted.nodeValue) old.nodeValue = wanted.nodeValue;
    return;
  }
  if (old instanceof HTMLDetailsElement) wanted.toggleAttribute("open", old.open);
  for (const name of old.getAttributeNames()) {
    if (!wanted.hasAttribute(name)) old.removeAttribute(name);
  }
  for (const { name, value } of wanted.attributes) {
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
  // Custom elements write their own text.
  if (!old.localName.includes("-")) patch(old, wanted);
}

/** @param {Node} node */
function idOf(node) {
  return node instanceof Element ? node.id : "";
}

/** @param {Node} button */
function actionOf(button) {
  return /** @type {Element} */ (button).getAttribute("formaction");
}

/** @param {ChildNode} node */
function removed(node) {
  const next = node.nextSibling;
  node.remove();
  return next;
}

customElements.define("live-region", LiveRegion);
