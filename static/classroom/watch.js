/** The teacher watches a table: as the public, or after a click through one seat's eyes. */

import { showBoard } from "../games/board.js";
import { button, part } from "../site/dom.js";
import { get, post } from "../site/requests.js";

const REFRESH_MS = 1000;
const watched = part(document, "watched");
const url = watched.dataset.src ?? "";
/** @type {string | null} */
let seat = null;

async function refresh() {
  const asked = seat;
  const message = await (asked === null ? get(url) : post(url, { seat: asked }));
  if (message && asked === seat) showBoard(watched, { ...message, watching: true });
}

/** @param {string | null} chosen */
function lookThrough(chosen) {
  seat = chosen;
  part(document, "secret-warning").hidden = seat === null;
  // Secrets go at once, whether or not the server answers.
  watched.replaceChildren();
  refresh();
}

async function keepUp() {
  if (!document.hidden) await refresh();
  setTimeout(keepUp, REFRESH_MS);
}

document.addEventListener("click", (event) => {
  const chosen = /** @type {HTMLElement} */ (event.target).dataset.secrets;
  if (chosen === undefined) return;
  lookThrough(chosen);
  scrollTo(0, 0);
});
button(document, "hide-secrets").onclick = () => lookThrough(null);
document.addEventListener("visibilitychange", () => seat === null || lookThrough(null));
addEventListener("DOMContentLoaded", keepUp);
