/** Requests that give up, since on poor Wi-Fi one can hang for minutes. */

const TIMEOUT_MS = 8000;

/**
 * @param {string} url
 * @param {RequestInit} [options]
 * @returns {Promise<{status: number, redirected: boolean, headers: Headers, text: string} | null>} Null for no answer.
 */
export async function request(url, options = {}, timeout = TIMEOUT_MS) {
  const control = new AbortController();
  const timer = setTimeout(() => control.abort(), timeout);
  try {
    const response = await fetch(url, { ...options, signal: control.signal });
    const { status, redirected, headers } = response;
    return { status, redirected, headers, text: await response.text() };
  } catch {
    return null;
  } finally {
    clearTimeout(timer);
  }
}

/**
 * Posts fields with the page's CSRF token, and gives the JSON answer or null.
 * @param {string} url
 * @param {Record<string, string>} fields
 */
export async function post(url, fields) {
  return jsonOf(await request(url, { method: "POST", body: withToken(fields) }));
}

/** @param {Record<string, string>} fields */
export function withToken(fields) {
  const token = /** @type {HTMLInputElement} */ (document.querySelector("[name=csrfmiddlewaretoken]"));
  return new URLSearchParams({ ...fields, csrfmiddlewaretoken: token.value });
}

/**
 * @param {HTMLFormElement} form
 * @param {HTMLElement | null} [submitter]
 */
export function fieldsOf(form, submitter) {
  const fields = /** @type {Record<string, string>} */ (Object.fromEntries(new FormData(form)));
  const pressed = /** @type {HTMLButtonElement | null | undefined} */ (submitter);
  if (pressed?.name) fields[pressed.name] = pressed.value;
  return fields;
}

/** @param {string} url */
export async function get(url) {
  return jsonOf(await request(url));
}

/**
 * @param {{text: string} | null} answer
 * @returns {any}
 */
export function jsonOf(answer) {
  try {
    return JSON.parse(answer?.text ?? "null");
  } catch {
    // A school's filter, or a login page, can answer in the server's place.
    return null;
  }
}
