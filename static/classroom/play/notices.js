/** What happened to a student that their board does not show. It stays until they have read it, or move. */

import { Notebook } from "../../games/notebook.js";
import { button, element, part, setText } from "../../site/dom.js";
import { say } from "./screen.js";

/** @import { Picture } from "./types.js" */

// A game is ended to free its player, and that news can come just before their new table.
const RESEATING_MS = 5000;
const box = part(document, "notice");
const lines = part(box, "notice-lines");
// Kept, since a student can be moved while their page is reloading.
const place = new Notebook("place");

/** @param {string} text */
export function showNotice(text) {
  setText(lines.appendChild(element("p")), text);
  box.hidden = false;
  scrollTo(0, 0);
}

export function clearNotices() {
  lines.replaceChildren();
  box.hidden = true;
}

/**
 * Says so if the student has been taken from a game that was still going on.
 * @param {Picture} message
 */
export function followSeat(message) {
  const seated = message.type === "view" ? message : null;
  const table = seated?.table ?? null;
  const last = place.get("last") ?? { table: null, isInPlay: false, cutShortAt: 0 };
  const isSameTable = table === last.table;
  let cutShortAt = isSameTable ? last.cutShortAt : 0;
  if (isSameTable && last.isInPlay && seated?.ended_early) cutShortAt = Date.now();
  place.set("last", { table, isSolo: seated?.is_solo, isInPlay: seated?.standings === null, cutShortAt });
  if (isSameTable) return;
  clearNotices();
  const wasTakenAway = last.isInPlay || Date.now() - last.cutShortAt < RESEATING_MS;
  if (!wasTakenAway || seated?.is_solo || message.session_ended || message.suspended) return;
  if (seated) showNotice(say(last.isSolo ? "moved-from-solo" : "moved-from-table", { number: seated.table_number }));
  else showNotice(say("unseated"));
}

button(box, "close-notice").onclick = () => {
  clearNotices();
  /** @type {HTMLElement | null} */ (document.querySelector("[data-part=table] [data-part=prompt]"))?.focus();
};
