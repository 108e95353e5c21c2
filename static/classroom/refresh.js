/** Has the server draw part of a form again, with what the teacher has chosen so far. */

import { request } from "../site/requests.js";

/**
 * @param {HTMLFormElement} form
 * @param {HTMLElement} area Its fields have ids, so that the focus can stay where it is.
 * @param {string} url
 * @returns {() => Promise<void>}
 */
export function refresher(form, area, url) {
  const query = () => {
    const own = [...new FormData(form)].filter(([name]) => area.querySelector(`[name="${name}"]`));
    return String(new URLSearchParams(/** @type {string[][]} */ (own)));
  };
  let latest = 0;
  return async () => {
    const asked = query();
    const mine = ++latest;
    area.setAttribute("aria-busy", "true");
    const answer = await request(`${url}?${asked}`);
    if (mine === latest) area.setAttribute("aria-busy", "false");
    if (answer?.status !== 200 || answer.redirected || asked !== query()) return;
    const focused = document.activeElement;
    const caret = focused instanceof HTMLInputElement ? focused.selectionStart : null;
    const opened = [...area.querySelectorAll("details[open]")].map((each) => each.id);
    area.innerHTML = answer.text;
    for (const id of opened) document.getElementById(id)?.setAttribute("open", "");
    const again = focused?.id ? document.getElementById(focused.id) : null;
    again?.focus({ preventScroll: true });
    if (again instanceof HTMLInputElement && caret !== null) again.setSelectionRange(caret, caret);
  };
}
