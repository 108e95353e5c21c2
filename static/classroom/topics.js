/** Keeps the topics, the sample hand and the suggestion true to what the teacher has chosen. */

import { part } from "../site/dom.js";
import { refresher } from "./refresh.js";

const form = /** @type {HTMLFormElement} */ (part(document, "set-up"));
const offer = part(form, "offer");
const refresh = refresher(form, offer, form.dataset.offer ?? "");

function showStart() {
  part(form, "start").hidden = !offer.querySelector("[data-part=suggestion]");
}

/** @param {string} selector */
function untick(selector) {
  for (const box of offer.querySelectorAll("input")) box.checked &&= !box.matches(selector);
}

offer.addEventListener("change", async (event) => {
  const { name } = /** @type {HTMLInputElement} */ (event.target);
  // A new topic starts at its first level, and a new grade at its first topic.
  if (name === "grade") untick("[name=topic]");
  if (name === "grade" || name === "topic") untick("[name=level]");
  await refresh();
  showStart();
});
showStart();
