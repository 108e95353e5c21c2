/** Keeps the presets' estimates, and the suggestion, true to what the teacher has typed. */

import { part } from "../site/dom.js";
import { request } from "../site/requests.js";

const form = /** @type {HTMLFormElement} */ (part(document, "set-up"));
const radios = () => /** @type {RadioNodeList} */ (form.elements.namedItem("preset"));
let picked = radios().value === "own" ? "own" : "";
let latestQuery = "";

function showOwnOptions() {
  part(form, "own").hidden = radios().value !== "own";
}

part(form, "fit").addEventListener("input", async () => {
  const fields = /** @type {NodeListOf<HTMLInputElement>} */ (part(form, "fit").querySelectorAll("[name]"));
  const query = String(new URLSearchParams([...fields].map((field) => [field.name, field.value])));
  latestQuery = query;
  const answer = await request(`${form.dataset.presets}?${query}`);
  if (answer?.status !== 200 || answer.redirected || query !== latestQuery) return;
  part(form, "presets").innerHTML = answer.text;
  // The suggestion never overrules the teacher.
  if (picked) radios().value = picked;
});

form.addEventListener("change", (event) => {
  const field = /** @type {HTMLInputElement} */ (event.target);
  if (field.name === "preset") picked = field.value;
  showOwnOptions();
});
showOwnOptions();
