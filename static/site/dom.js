/** Drawing into the page. Text only ever goes in as text. */

/**
 * The element that a template marks with `data-part`.
 * @param {ParentNode} root
 * @param {string} name
 */
export function part(root, name) {
  const found = root.querySelector(`[data-part="${name}"]`);
  if (!(found instanceof HTMLElement)) throw new Error(`No part is named ${name}.`);
  return found;
}

/**
 * @param {ParentNode} root
 * @param {string} name
 */
export function button(root, name) {
  return /** @type {HTMLButtonElement} */ (part(root, name));
}

/** @param {string} id */
export function template(id) {
  return /** @type {HTMLTemplateElement} */ (document.querySelector(`#${id}, [data-piece="${id}"]`));
}

/**
 * A copy of the one element in a template.
 * @param {string} id
 */
export function copyOf(id) {
  return /** @type {HTMLElement} */ (template(id).content.children[0].cloneNode(true));
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 */
export function element(tag, className = "") {
  const node = document.createElement(tag);
  node.className = className;
  return node;
}

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 */
export function svgElement(tag, attributes) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, String(value));
  return node;
}

/**
 * Leaves equal text alone, or a screen reader would say it again.
 * @param {Element} node
 * @param {string | number} text
 */
export function setText(node, text) {
  if (node.textContent !== String(text)) node.textContent = String(text);
}

/**
 * Makes a parent's children show a list. A node lives as long as its key, so focus survives.
 * @template Item
 * @template {HTMLElement} Node
 * @param {HTMLElement} parent
 * @param {readonly Item[]} items
 * @param {object} how
 * @param {(item: Item, index: number) => string | number} [how.key] By default, the index.
 * @param {(item: Item) => Node} how.create
 * @param {(node: Node, item: Item, index: number) => void} how.update
 */
export function drawList(parent, items, { key = (_, index) => index, create, update }) {
  const keys = items.map((item, index) => String(key(item, index)));
  /** @type {Map<string, Node>} */
  const kept = new Map();
  for (const child of /** @type {Node[]} */ ([...parent.children])) {
    const childKey = child.dataset.key ?? "";
    if (keys.includes(childKey)) kept.set(childKey, child);
    else child.remove();
  }
  items.forEach((item, index) => {
    const node = kept.get(keys[index]) ?? create(item);
    node.dataset.key = keys[index];
    update(node, item, index);
    if (parent.children[index] !== node) parent.insertBefore(node, parent.children[index] ?? null);
  });
}
