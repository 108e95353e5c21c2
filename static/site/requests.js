/** Requests that give up, since on poor Wi-Fi one can hang for minutes. */

const TIMEOUT_MS = 8000;

/**
 * @param {string} url
 * @param {RequestInit} [options]
 * @returns {Promise<{status: number, redirected: boolean, text: string} | null>} Null for no answer.
 */
export async function request(url, options = {}, timeout = TIMEOUT_MS) {
  const control = new AbortController();
  const timer = setTimeout(() => control.abort(), timeout);
  try {
    const response = await fetch(url, { ...options, signal: control.signal });
    return { status: response.status, redirected: response.redirected, text: await response.text() };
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
  const token = /** @type {HTMLInputElement} */ (document.querySelector("[name=csrfmiddlewaretoken]"));
  const body = new URLSearchParams({ ...fields, csrfmiddlewaretoken: token.value });
  return jsonOf(await request(url, { method: "POST", body }));
}

/** @param {string} url */
export async function get(url) {
  return jsonOf(await request(url));
}

/**
 * @param {{text: string} | null} answer
 * @returns {any}
 */
function jsonOf(answer) {
  try {
    return JSON.parse(answer?.text ?? "null");
  } catch {
    // A school's filter, or a login page, can answer in the server's place.
    return null;
  }
}
