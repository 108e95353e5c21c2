/** Changes only what differs from fresh HTML, so that focus, typing and open menus stay as they are. */

/**
 * A `<template data-keep="ID">` among the fresh children stands for the shown child with that id.
 * @param {Element} shown
 * @param {Node} fresh
 */
export function patchChildren(shown, fresh) {
  const byId = new Map([...shown.children].map((child) => [child.id, child]));
  let next = shown.firstChild;
  for (const wanted of [...fresh.childNodes]) {
    const keptId = wanted instanceof HTMLTemplateElement ? wanted.dataset.keep : undefined;
    const id = keptId ?? idOf(wanted);
    const old = id ? byId.get(id) : next;
    if (!old || !(keptId || isCounterpart(old, wanted))) {
      if (!keptId) shown.insertBefore(wanted, next);
      continue;
    }
    byId.delete(id);
    if (old.parentNode === shown) {
      while (next && next !== old) next = removed(next);
      next = old.nextSibling;
    } else {
      shown.insertBefore(old, next);
    }
    if (!keptId) patch(old, wanted);
  }
  while (next) next = removed(next);
}

/**
 * @param {Node} old
 * @param {Node} wanted
 */
export function patch(old, wanted) {
  if (!(old instanceof Element && wanted instanceof Element)) {
    if (old.nodeValue !== wanted.nodeValue) old.nodeValue = wanted.nodeValue;
    return;
  }
  if (old instanceof HTMLDetailsElement) wanted.toggleAttribute("open", old.open);
  for (const name of old.getAttributeNames()) {
    if (!wanted.hasAttribute(name)) old.removeAttribute(name);
  }
  for (const { name, value } of wanted.attributes) {
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
  // Custom elements write their own text.
  if (!old.localName.includes("-")) patchChildren(old, wanted);
}

/** @param {string} html */
export function parsed(html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  return template.content;
}

/**
 * @param {Node} old
 * @param {Node} wanted
 */
function isCounterpart(old, wanted) {
  if (old.nodeName !== wanted.nodeName || idOf(old) !== idOf(wanted)) return false;
  // A button must not turn into another under the teacher's finger.
  return !(old instanceof HTMLButtonElement) || actionOf(old) === actionOf(wanted);
}

/** @param {Node} node */
function idOf(node) {
  return node instanceof Element ? node.id : "";
}

/** @param {Node} button */
function actionOf(button) {
  return /** @type {Element} */ (button).getAttribute("formaction");
}

/** @param {ChildNode} node */
function removed(node) {
  const next = node.nextSibling;
  node.remove();
  return next;
}
