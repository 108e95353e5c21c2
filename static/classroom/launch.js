/** The pages of a launch from a learning platform. In its frame, the browser may keep no cookie. */

import { part } from "../site/dom.js";

const STORAGE_ANSWERS_WITHIN_MS = 2000;
const isFramed = parent !== window;

/**
 * Asks the platform to keep a value in this browser, or to give it back. Null if it does not.
 * @param {DOMStringMap} storage
 * @param {string} subject
 * @param {string} [value]
 * @returns {Promise<string | null>}
 */
function askPlatform({ key, target, origin }, subject, value) {
  return new Promise((resolve) => {
    const id = `${key}-${subject}`;
    addEventListener("message", ({ origin: sender, data }) => {
      const isAnswer = data?.subject === `${subject}.response` && data.message_id === id;
      if (sender === origin && isAnswer) resolve(data.error ? null : (data.value ?? null));
    });
    setTimeout(() => resolve(null), STORAGE_ANSWERS_WITHIN_MS);
    try {
      const platform = isFramed ? parent : opener;
      const keeper = target === "_parent" ? platform : platform.frames[target ?? ""];
      keeper.postMessage({ subject, message_id: id, key, value }, origin);
    } catch {
      // The platform has no such frame, or did not open this tab.
      resolve(null);
    }
  });
}

/** @param {string} name */
function hasCookie(name) {
  try {
    return document.cookie.includes(`${name}=`);
  } catch {
    // A frame may be forbidden even to look.
    return false;
  }
}

/**
 * A platform may sign a launch only once, so it is not asked until the secret is known to be kept.
 * @param {HTMLElement} page
 */
async function keepSecret(page) {
  const { key = "", target, secret, next = "" } = page.dataset;
  const isStored = Boolean(target) && (await askPlatform(page.dataset, "lti.put_data", secret)) !== null;
  if (isStored || hasCookie(key)) return location.replace(next);
  part(page, "waiting").hidden = true;
  part(page, isFramed ? "new-tab" : "no-cookies").hidden = false;
}

/** @param {HTMLFormElement} form */
async function readSecret(form) {
  const secret = await askPlatform(form.dataset, "lti.get_data");
  part(form, "secret").setAttribute("value", secret ?? "");
  form.submit();
}

/**
 * Only a tap may open a new tab. A launch that has a tab already goes straight on.
 * @param {HTMLFormElement} form
 */
function offerToOpen(form) {
  if (!isFramed) {
    form.target = "";
    if (!form.hasAttribute("data-waits")) form.submit();
    return;
  }
  form.addEventListener("submit", () => {
    part(form, "open").hidden = true;
    part(form, "opened").hidden = false;
    part(form, "opened").focus();
  });
}

/** @param {string} id */
function formWith(id) {
  return /** @type {HTMLFormElement | null} */ (document.getElementById(id));
}

const login = document.getElementById("keep-secret");
if (login) keepSecret(login);
const reading = formWith("read-secret");
if (reading) readSecret(reading);
const opening = formWith("open");
if (opening) offerToOpen(opening);
formWith("reply")?.submit();

document.getElementById("close-registration")?.addEventListener("click", () => {
  (opener ?? parent).postMessage({ subject: "org.imsglobal.lti.close" }, "*");
});
