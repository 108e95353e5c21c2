/** `<count-down seconds>` runs down from when `seconds` was last set, unless it is `stopped`. */

const TICK_MS = 250;

export class CountDown extends HTMLElement {
  static observedAttributes = ["seconds"];
  #setAt = 0;
  #ticker = 0;

  attributeChangedCallback() {
    this.#setAt = Date.now();
    this.#draw();
  }

  connectedCallback() {
    this.#ticker = setInterval(() => this.#draw(), TICK_MS);
  }

  disconnectedCallback() {
    clearInterval(this.#ticker);
  }

  get secondsLeft() {
    const passed = this.hasAttribute("stopped") ? 0 : (Date.now() - this.#setAt) / 1000;
    return Math.max(Math.ceil(Number(this.getAttribute("seconds")) - passed), 0);
  }

  #draw() {
    const left = this.secondsLeft;
    const text = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
    if (text === this.textContent) return;
    this.textContent = text;
    this.dispatchEvent(new Event("tick"));
  }
}

customElements.define("count-down", CountDown);
