/** Motion shows what happened, and is never the only thing that does. */

import { element, part, setText } from "../site/dom.js";

const SPRING = "cubic-bezier(0.2, 0.9, 0.3, 1.15)";
const FANFARE_MS = 2600;
const CONFETTI = 36;
const stillness = matchMedia("(prefers-reduced-motion: reduce)");

/**
 * @param {Element | null} node
 * @param {Keyframe[]} frames
 * @param {KeyframeAnimationOptions} options
 */
function animate(node, frames, options) {
  if (!stillness.matches) node?.animate(frames, { easing: SPRING, fill: "backwards", ...options });
}

/**
 * Slides a piece from somewhere else to where it now is.
 * @param {Element | null} node
 * @param {Element | null} source
 */
export function slide(node, source, delay = 0) {
  if (!node || !source) return;
  const [from, to] = [source.getBoundingClientRect(), node.getBoundingClientRect()];
  const x = from.x + from.width / 2 - (to.x + to.width / 2);
  const y = from.y + from.height / 2 - (to.y + to.height / 2);
  const start = { transform: `translate(${x}px, ${y}px) rotate(-14deg) scale(0.6)`, opacity: 0.2 };
  animate(node, [start, {}], { duration: 420, delay });
}

/** @param {Element | null} node */
export function flip(node) {
  const frames = [
    { transform: "perspective(300px) rotateX(180deg)", color: "transparent" },
    { transform: "perspective(300px) translateY(-18px) rotateX(90deg) scale(1.3)", color: "transparent" },
    { transform: "perspective(300px) rotateX(0)" },
  ];
  animate(node, frames, { duration: 600, easing: "ease-in-out" });
}

/** @param {Element | null} node */
export function shake(node) {
  const frames = [0, -8, 7, -5, 3, 0].map((degrees) => ({ transform: `rotate(${degrees}deg)` }));
  animate(node, frames, { duration: 450, easing: "ease-out" });
}

/** @param {HTMLElement} parent */
export function throwConfetti(parent) {
  if (stillness.matches) return;
  for (let index = 0; index < CONFETTI; index++) {
    const piece = parent.appendChild(element("i", "confetti"));
    const angle = (index / CONFETTI) * 2 * Math.PI;
    const reach = 110 + Math.random() * 200;
    const landing = `translate(${Math.cos(angle) * reach * 1.4}px, ${Math.sin(angle) * reach}px) rotate(${reach * 3}deg)`;
    const frames = [{ opacity: 1 }, { opacity: 1, offset: 0.85 }, { transform: landing, opacity: 0 }];
    piece.animate(frames, { duration: 1800, easing: "cubic-bezier(0.1, 0.7, 0.3, 1)" }).onfinish = () => piece.remove();
  }
}

/**
 * A broken code is an event. The banner takes no taps, so play goes on under it.
 * @param {import("./types.js").Board} board
 * @param {string} text
 * @param {Node} [picture]
 */
export function fanfare(board, text, picture) {
  board.tools.play("fanfare");
  const stage = part(board, "fanfare");
  const banner = element("div", "fanfare");
  setText(banner.appendChild(element("strong")), text);
  if (picture) banner.append(picture);
  stage.replaceChildren(banner);
  throwConfetti(stage);
  animate(banner, [{ transform: "scale(0.2) rotate(-20deg)" }, {}], { duration: 450 });
  setTimeout(() => banner.remove(), FANFARE_MS);
}
