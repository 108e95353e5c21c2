/** A student's private notes. They outlast a reload, but never the tab or the sign-in. */

const PREFIX = "notes:";

export class Notebook {
  #key;
  /** @type {Record<string, any>} */
  #notes = {};

  /** @param {string | null} name Without one, the notes last only as long as the page. */
  constructor(name) {
    this.#key = name && PREFIX + name;
    this.#withStorage((key) => (this.#notes = JSON.parse(sessionStorage.getItem(key) ?? "{}")));
  }

  /** @param {string} name */
  get(name) {
    return this.#notes[name] ?? null;
  }

  /**
   * @param {string} name
   * @param {unknown} value
   */
  set(name, value) {
    if (this.get(name) === value) return;
    this.#notes[name] = value;
    this.#withStorage((key) => sessionStorage.setItem(key, JSON.stringify(this.#notes)));
  }

  /** @param {(key: string) => void} use */
  #withStorage(use) {
    try {
      if (this.#key) use(this.#key);
    } catch {
      // A managed browser can forbid storage.
    }
  }
}

export function eraseNotebooks() {
  try {
    for (const key of Object.keys(sessionStorage)) {
      if (key.startsWith(PREFIX)) sessionStorage.removeItem(key);
    }
  } catch {
    // Then nothing was kept.
  }
}
