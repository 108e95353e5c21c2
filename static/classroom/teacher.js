/** The small behaviors of the teacher's pages. */

import "../site/count-down.js";
import "../site/forms.js";
import "./live-region.js";

// So that the server can put each lesson on the teacher's own day.
const { timeZone } = Intl.DateTimeFormat().resolvedOptions();
document.cookie = `sumsleuth_zone=${timeZone}; path=/teach/; max-age=31536000; samesite=lax`;

// The page's language, in the reader's own regional form if their browser has one.
const { lang } = document.documentElement;
const locale = navigator.languages.find((each) => each.split("-")[0] === lang) ?? lang;

customElements.define(
  "local-time",
  class extends HTMLElement {
    static observedAttributes = ["datetime"];

    attributeChangedCallback() {
      const time = new Date(this.getAttribute("datetime") ?? "");
      const dateStyle = this.hasAttribute("time-only") ? undefined : "medium";
      this.textContent = time.toLocaleString(locale, { dateStyle, timeStyle: "short" });
    }
  },
);

document.addEventListener("submit", (event) => {
  const form = /** @type {HTMLFormElement} */ (event.target);
  const question = event.submitter?.dataset.confirm ?? form.dataset.confirm;
  if (question && !confirm(question)) event.preventDefault();
});

document.querySelector("[data-print]")?.addEventListener("click", () => print());
