/** A form marked `data-asks` is sent only from the question in it. The browser's own would stop the heartbeat. */

/**
 * @param {HTMLElement} form
 * @param {boolean} asks
 */
export function setAsking(form, asks) {
  form.toggleAttribute("data-asks", asks);
  if (!asks) form.querySelector("dialog")?.close();
}

// Before any handler that would send it.
addEventListener("submit", (event) => {
  const form = /** @type {HTMLFormElement} */ (event.target);
  const question = form.querySelector("dialog");
  if (!question || !form.hasAttribute("data-asks")) return;
  if (question.open) return question.close();
  event.preventDefault();
  event.stopImmediatePropagation();
  question.showModal();
}, true);

addEventListener("click", (event) => {
  /** @type {Element} */ (event.target).closest("[data-declines]")?.closest("dialog")?.close();
});
