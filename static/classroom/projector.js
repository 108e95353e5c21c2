/** Makes the projector's names as large as the screen has room for. */

import { throwConfetti } from "../games/motion.js";

// As shares of a wide screen's height. Two names need not fill a wall, and when there are too many
// to read, the page scrolls.
const SMALLEST_SHARE = 0.02;
const LARGEST_SHARE = 0.07;
const SMALLEST_PX = 14;
const page = document.documentElement;
const room = /** @type {HTMLElement} */ (document.querySelector("live-region"));
const FINALE = ".round.over .class-goal, .finale";
let isOver = room.querySelector(FINALE) !== null;

/** @param {number} pixels */
function setSize(pixels) {
  room.style.setProperty("--name-size", `${pixels}px`);
}

function fit() {
  const height = Math.min(innerHeight, (innerWidth * 9) / 16);
  let fits = Math.max(Math.floor(SMALLEST_SHARE * height), SMALLEST_PX);
  let tooLarge = Math.ceil(LARGEST_SHARE * height);
  while (tooLarge - fits > 1) {
    const size = Math.floor((fits + tooLarge) / 2);
    setSize(size);
    if (page.scrollHeight <= page.clientHeight && page.scrollWidth <= page.clientWidth) fits = size;
    else tooLarge = size;
  }
  setSize(fits);
}

/** A round or a tournament that ends while the class watches gets confetti. */
function celebrate() {
  const finale = /** @type {HTMLElement | null} */ (room.querySelector(FINALE));
  if (finale && !isOver) throwConfetti(finale);
  isOver = finale !== null;
}

new MutationObserver(celebrate).observe(room, { attributeFilter: ["class"], childList: true, subtree: true });
new MutationObserver(fit).observe(room, { childList: true, characterData: true, subtree: true });
addEventListener("resize", fit);
addEventListener("load", fit);
fit();
