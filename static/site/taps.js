/**
 * Drops a tap on a control that has only just come to that spot, since it was meant for what was
 * there before, and the half of a double tap that would undo the other. Any other tap counts,
 * however quick, and so does a key.
 */

const CONTROLS = "a[href], button, label, summary";
const DOUBLE_TAP_MS = 500;
const DOUBLE_TAP_PX = 32;
// Nobody sees a change, aims and taps in less.
const REACTION_MS = 300;
// A device counts a finger that only came near a control.
const NEAR_PX = 12;

/** @typedef {{x: number, y: number}} Point */
/** @typedef {{control: Element, box: DOMRect, words: string | null, state: string | null, isEnabled: boolean}} Place */
/** @typedef {Point & {at: number, isMouse: boolean, control: Element | null, places: Place[]}} Press */

/** @type {Press | null} */
let press = null;
/** @type {Press & {isStray: boolean} | null} */
let lastTap = null;
/** @type {{at: number, places: Place[]}[]} */
let changes = [];
let mouse = { x: 0, y: 0 };

/** Call this just before news from the server changes the page, as a finger may be on its way. */
export function expectChange() {
  const at = performance.now();
  changes = [...changesBefore(at), { at, places: placesOfControls() }];
}

/** @param {number} time */
function changesBefore(time) {
  return changes.filter((change) => time - change.at < REACTION_MS);
}

/** @param {Element | null} pressed It counts as in sight even if most of it is covered. */
function placesOfControls(pressed = null) {
  const places = [...document.querySelectorAll(CONTROLS)].map((control) => ({
    control,
    box: control.getBoundingClientRect(),
    words: control.textContent,
    state: control.getAttribute("aria-pressed"),
    isEnabled: !control.matches(":disabled"),
  }));
  return places.filter((place) => place.control === pressed || isInSight(place));
}

/** @param {Place} place */
function isInSight({ control, box }) {
  if (box.width === 0) return false;
  const onTop = document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2);
  // A control that takes no taps for a moment lets its container show through.
  return onTop === null || control.contains(onTop) || onTop.contains(control);
}

/**
 * @param {Place} place
 * @param {Point} point
 */
function holds({ box }, { x, y }, margin = 0) {
  return x >= box.left - margin && x <= box.right + margin && y >= box.top - margin && y <= box.bottom + margin;
}

/**
 * @param {Element} control
 * @param {Point} point
 * @param {Place[]} places
 */
function wasAt(control, point, places) {
  return places.some((place) => {
    const hasSameWords = place.words === control.textContent;
    // The server writes a new "Next" for each step, and it is the same button to the eye.
    const isSame = place.control === control || (!place.control.isConnected && hasSameWords);
    return isSame && holds(place, point, NEAR_PX);
  });
}

/**
 * @param {Element} control
 * @param {Press} tap
 */
function tookAnothersPlace(control, tap) {
  return changesBefore(tap.at).some(({ places }) => {
    const wasTaken = places.some((place) => place.isEnabled && holds(place, tap));
    return wasTaken && !wasAt(control, tap, places);
  });
}

/**
 * @param {Element} control
 * @param {Press} tap
 * @param {number} clicks As the system counts them, which only a mouse's can be trusted for.
 */
function isStraySecondTap(control, tap, clicks) {
  const first = lastTap;
  if (!first) return false;
  const isSoonAndNear = tap.at - first.at < DOUBLE_TAP_MS && Math.hypot(tap.x - first.x, tap.y - first.y) < DOUBLE_TAP_PX;
  if (!(tap.isMouse ? clicks > 1 : isSoonAndNear)) return false;
  // A finger that keeps drumming is still aiming at what was there before.
  if (first.isStray) return true;
  const tapped = first.places.find((place) => place.control === first.control);
  const isOnSameSpot = tapped !== undefined && holds(tapped, tap);
  if (!isOnSameSpot) return !wasAt(control, tap, first.places);
  // "Hint" has become "Next hint". A piece has a label, and may be tapped to change its face.
  const hasNewJob = !control.hasAttribute("aria-label") && control.textContent !== tapped.words;
  const wouldUndo = control.getAttribute("aria-pressed") !== tapped.state;
  return hasNewJob || wouldUndo || !wasAt(control, tap, [tapped]);
}

/** @param {Event} event */
function controlOf({ target }) {
  return target instanceof Element ? target.closest(CONTROLS) : null;
}

/**
 * Whoever steers a mouse sees what it points at, so only a mouse at rest can be surprised.
 * @param {PointerEvent} event
 */
function followMouse({ clientX: x, clientY: y, pointerType }) {
  if (pointerType !== "mouse") return;
  if (x !== mouse.x || y !== mouse.y) changes = [];
  mouse = { x, y };
}

addEventListener("pointerdown", (event) => {
  followMouse(event);
  const control = controlOf(event);
  const { clientX: x, clientY: y, pointerType, timeStamp: at } = event;
  press = { x, y, at, isMouse: pointerType === "mouse", control, places: placesOfControls(control) };
}, true);

addEventListener("pointercancel", () => (press = null), true);
addEventListener("pointermove", followMouse, true);

addEventListener("click", (event) => {
  const [tap, control] = [press, controlOf(event)];
  press = null;
  const isByKey = event.detail === 0;
  if (!tap || !control || isByKey) return;
  const cameDuringPress = control !== tap.control && !wasAt(control, { x: event.clientX, y: event.clientY }, tap.places);
  const isStray = cameDuringPress || tookAnothersPlace(control, tap) || isStraySecondTap(control, tap, event.detail);
  lastTap = { ...tap, control, at: event.timeStamp, isStray };
  if (!isStray) return;
  event.preventDefault();
  event.stopImmediatePropagation();
}, true);
