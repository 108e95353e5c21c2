/** Draws the one moment that the page holds. The arrow keys step through a replay. */

import { showBoard } from "../games/board.js";
import { part } from "../site/dom.js";

/** @type {Record<string, string>} */
const STEPS = { ArrowLeft: "prev", ArrowRight: "next" };

addEventListener("DOMContentLoaded", () => {
  const message = JSON.parse(document.getElementById("moment")?.textContent ?? "null");
  showBoard(part(document, "replayed"), message);
});

const reveal = document.querySelector("details.reveal");
reveal?.addEventListener("toggle", () => reveal.parentElement?.classList.toggle("revealed", reveal.hasAttribute("open")));

const stepper = document.querySelector("[data-part=stepper]");
if (stepper instanceof HTMLFormElement) {
  stepper.addEventListener("change", () => stepper.submit());
  addEventListener("keydown", (event) => {
    if (event.altKey || event.metaKey || event.target instanceof HTMLInputElement) return;
    /** @type {HTMLElement | null} */ (stepper.querySelector(`[rel=${STEPS[event.key]}]`))?.click();
  });
}
