/** Keeps the presets' estimates, the suggestion and the deck that was read true to what the teacher has typed. */

import { part } from "../site/dom.js";
import { request } from "../site/requests.js";
import { refresher } from "./refresh.js";

const TYPING_MS = 600;

const form = /** @type {HTMLFormElement} */ (part(document, "set-up"));
const own = part(form, "own");
const radios = () => /** @type {RadioNodeList} */ (form.elements.namedItem("preset"));
let picked = radios().value === "own" ? "own" : "";
let latestQuery = "";

function showOwnOptions() {
  own.hidden = radios().value !== "own";
  for (const field of own.querySelectorAll("[data-only-with]")) {
    const [name, value] = (field.getAttribute("data-only-with") ?? "").split("=");
    const other = /** @type {HTMLSelectElement} */ (form.elements.namedItem(name));
    field.parentElement?.toggleAttribute("hidden", other.value !== value);
  }
}

const refreshOwn = refresher(form, own, own.dataset.source ?? "");
/** @type {ReturnType<typeof setTimeout> | undefined} */
let typing;
own.addEventListener("input", () => {
  clearTimeout(typing);
  typing = setTimeout(() => refreshOwn().then(showOwnOptions), TYPING_MS);
});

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
