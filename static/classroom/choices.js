/** What the teacher has chosen or typed in a live region outlasts its refreshes, and a button's reload. */

const KEY = "choices";
const FIELDS = "live-region select, live-region input:not([type=hidden])";

/** @typedef {HTMLInputElement | HTMLSelectElement} Field */

/** The value of each field that they have changed. */
let choices = recall();

/** @returns {Map<string, string>} */
function recall() {
  try {
    const saved = JSON.parse(sessionStorage.getItem(KEY) ?? "null");
    sessionStorage.removeItem(KEY);
    return new Map(saved?.path === location.pathname ? saved.choices : []);
  } catch {
    // A managed browser can forbid storage.
    return new Map();
  }
}

function remember() {
  try {
    sessionStorage.setItem(KEY, JSON.stringify({ path: location.pathname, choices: [...choices] }));
  } catch {
    // Then they outlast only the refreshes.
  }
}

/** @param {Field} field */
function keyOf(field) {
  return field.id || field.name;
}

/**
 * @param {Field} field
 * @param {string} value
 */
function offers(field, value) {
  return field instanceof HTMLInputElement || [...field.options].some((option) => option.value === value);
}

/** Puts each choice back, and forgets those that are no longer on offer. */
export function restoreChoices() {
  const kept = new Map();
  for (const field of /** @type {NodeListOf<Field>} */ (document.querySelectorAll(FIELDS))) {
    const value = choices.get(keyOf(field));
    if (value === undefined || !offers(field, value)) continue;
    // Writing the same value again would move the caret.
    if (field.value !== value) field.value = value;
    kept.set(keyOf(field), value);
  }
  choices = kept;
}

addEventListener("input", (event) => {
  const field = /** @type {Field} */ (event.target);
  if (field.matches(FIELDS)) choices.set(keyOf(field), field.value);
});
addEventListener("pagehide", remember);
restoreChoices();
