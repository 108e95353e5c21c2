/** The class game's board. A move on it is posted with the form beside it. */

import { showBoard } from "../games/board.js";
import { element, part } from "../site/dom.js";

const table = part(document, "table");
const count = /** @type {HTMLElement} */ (document.querySelector("live-region"));
const stepNow = () => count.querySelector("[data-step]")?.getAttribute("data-step");
const stepShown = stepNow();
let isLeaving = false;

table.addEventListener("move", (event) => {
  const form = /** @type {HTMLFormElement} */ (part(document, "step"));
  const value = JSON.stringify(/** @type {CustomEvent} */ (event).detail);
  const field = form.appendChild(Object.assign(element("input"), { type: "hidden", name: "move", value }));
  if (form.reportValidity()) form.submit();
  field.remove();
});

// The teacher may take a step on another device.
addEventListener("beforeunload", () => (isLeaving = true));
new MutationObserver(() => {
  if (stepNow() !== stepShown && !isLeaving) location.reload();
}).observe(count, { attributeFilter: ["data-step"], subtree: true });

addEventListener("DOMContentLoaded", () => {
  showBoard(table, JSON.parse(document.getElementById("board-message")?.textContent ?? "null"));
});
