/** Makes a form's button act once, however it is clicked, and keeps the page's place afterward. */

// Short enough to try again after a request that was lost.
const IN_FLIGHT_MS = 5000;
const DOUBLE_CLICK_MS = 600;
const SAME_SPOT_PX = 8;
const KEY = "last-submit";

let sentAt = -Infinity;
let click = { x: -100, y: -100 };
/** @type {{x: number, y: number, at: number, path: string, scroll: number} | null} */
let last = recall();

function recall() {
  try {
    const saved = JSON.parse(sessionStorage.getItem(KEY) ?? "null");
    sessionStorage.removeItem(KEY);
    return saved;
  } catch {
    // A managed browser can forbid storage.
    return null;
  }
}

function remember() {
  try {
    const place = { path: location.pathname, scroll: scrollY };
    sessionStorage.setItem(KEY, JSON.stringify({ ...click, ...place, at: Date.now() }));
  } catch {
    // Then only this page is guarded.
  }
}

/** The second click of a double click can land on the next page, on whatever is there now. */
function isSecondClick() {
  if (!last || click.x < 0 || Date.now() - last.at > DOUBLE_CLICK_MS) return false;
  return Math.hypot(click.x - last.x, click.y - last.y) < SAME_SPOT_PX;
}

addEventListener("click", (event) => {
  // A key press has no place.
  click = event.detail ? { x: event.clientX, y: event.clientY } : { x: -100, y: -100 };
  if (isSecondClick()) event.preventDefault();
}, true);

addEventListener("input", () => (last = null));
addEventListener("pageshow", () => (sentAt = -Infinity));

// On the window, so that it runs after any handler that takes the form over or cancels it.
addEventListener("submit", (event) => {
  if (event.defaultPrevented) return;
  if (event.timeStamp - sentAt < IN_FLIGHT_MS) return event.preventDefault();
  sentAt = event.timeStamp;
  remember();
});

// A message is at the top, so then the page stays there.
const hasMessage = document.querySelector("main > [role=status], main [role=alert]:not([hidden])");
if (last?.path === location.pathname && !hasMessage) scrollTo(0, last.scroll);
