/** @typedef {(key: string, values?: Record<string, string | number>) => string} Say */

// A right-to-left name must not scramble the sentence around it.
const NAME_GAPS = ["name", "owner"];

/**
 * Words come from the server's templates, never from scripts. `{name}` marks a gap to fill,
 * and a key that ends in `-one` stands in when `count` is 1.
 * @param {HTMLTemplateElement} source
 * @returns {Say}
 */
export function wordsFrom(source) {
  const words = new Map();
  for (const node of source.content.querySelectorAll("[data-word]")) {
    words.set(node.getAttribute("data-word"), node.textContent);
  }
  return (key, values = {}) => {
    /** @type {string | undefined} */
    const text = (values.count === 1 && words.get(`${key}-one`)) || words.get(key);
    if (text === undefined) throw new Error(`There are no words for ${key}.`);
    return text.replace(/\{(\w+)\}/g, (_, gap) => (NAME_GAPS.includes(gap) ? isolated(values[gap]) : String(values[gap])));
  };
}

/** @param {string | number} name */
export function isolated(name) {
  return `\u2068${name}\u2069`;
}
