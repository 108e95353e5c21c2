/** `<live-region src>` keeps a server-rendered part of a page up to date. */

const REFRESH_MS = 1500;
const TIMEOUT_MS = 8000;

class LiveRegion extends HTMLElement {
  #isPressed = false;

  connectedCallback() {
    // Replacing a button between press and release would swallow the click.
    this.addEventListener("pointerdown", () => (this.#isPressed = true));
    for (const ending of ["pointerup", "pointercancel", "blur"]) {
      addEventListener(ending, () => (this.#isPressed = false));
    }
    this.#refreshLater();
  }

  #refreshLater() {
    setTimeout(async () => {
      if (!document.hidden) await this.#refresh();
      this.#refreshLater();
    }, REFRESH_MS);
  }

  async #refresh() {
    const html = await this.#fetch().catch(() => null);
    document.getElementById("offline")?.toggleAttribute("hidden", html !== null);
    if (html === null || this.#isPressed) return;
    const fresh = document.createElement("template");
    fresh.innerHTML = html;
    patch(this, fresh.content);
  }

  async #fetch() {
    const signal = AbortSignal.timeout?.(TIMEOUT_MS);
    const response = await fetch(this.getAttribute("src") ?? "", { signal });
    // The teacher has been logged out; reloading leads to the login and back here.
    if (response.redirected) location.reload();
    return response.ok && !response.redirected ? response.text() : null;
  }
}

/**
 * Changes only what differs, so that focus and selected text stay where they are.
 * @param {Node} shown
 * @param {Node} fresh
 */
function patch(shown, fresh) {
  const wanted = [...fresh.childNodes];
  wanted.forEach((node, index) => {
    const old = shown.childNodes[index];
    if (!old) shown.appendChild(node);
    else if (!old.cloneNode().isEqualNode(node.cloneNode())) old.replaceWith(node);
    else patch(old, node);
  });
  while (shown.childNodes.length > wanted.length) shown.lastChild?.remove();
}

customElements.define("live-region", LiveRegion);
