/** A group marked `data-arrows` is one Tab stop, with arrow keys inside. Focus is never lost. */

import { part } from "../site/dom.js";

const REACHABLE = "button:enabled:not([hidden], [data-arrows] [hidden] *)";
const ACTIVE = ":not([aria-disabled=true])";

/** @param {HTMLElement} board */
export function wireKeyboard(board) {
  board.addEventListener("keydown", followArrow);
  board.addEventListener("focusin", () => setTabStops(board));
  new ResizeObserver(() => requestAnimationFrame(() => markScrollers(board))).observe(board);
}

/**
 * @param {HTMLElement} board
 * @param {() => void} draw
 */
export function keepingFocus(board, draw) {
  const focused = /** @type {HTMLElement} */ (document.activeElement);
  const hadFocus = board.contains(focused);
  draw();
  setTabStops(board);
  markScrollers(board);
  if (!hadFocus) return;
  const controls = part(board, "area").querySelectorAll(`${REACHABLE}${ACTIVE}:not([tabindex="-1"])`);
  const isMyTurn = part(board, "prompt-box").classList.contains("my-turn");
  const heirs = [focused, ...(isMyTurn ? controls : []), part(board, "prompt"), board];
  const heir = /** @type {HTMLElement | undefined} */ (heirs.find(canTakeFocus));
  if (heir !== document.activeElement) heir?.focus({ preventScroll: true });
}

/** @param {Element} node */
function canTakeFocus(node) {
  return node.getClientRects().length > 0 && !node.matches(":disabled");
}

/** @param {Element} group */
function buttonsIn(group) {
  return /** @type {HTMLElement[]} */ ([...group.querySelectorAll(REACHABLE)]);
}

/** @param {HTMLElement} board */
function setTabStops(board) {
  for (const group of board.querySelectorAll("[data-arrows]")) {
    const buttons = buttonsIn(group);
    const byPreference = [":focus", ".primary", `[aria-pressed=true]${ACTIVE}`, ACTIVE, "*"];
    const stop = byPreference.flatMap((wanted) => buttons.filter((each) => each.matches(wanted)))[0];
    for (const each of buttons) each.tabIndex = each === stop ? 0 : -1;
  }
}

/**
 * A list that is too long for its box can be scrolled by keys.
 * @param {HTMLElement} board
 */
function markScrollers(board) {
  for (const box of board.querySelectorAll("[data-scrolls]")) {
    if (box.scrollHeight > box.clientHeight) box.setAttribute("tabindex", "0");
    else box.removeAttribute("tabindex");
  }
}

/** @param {KeyboardEvent} event */
function followArrow(event) {
  const from = /** @type {HTMLElement} */ (event.target);
  const group = from.closest("[data-arrows]");
  if (!group || event.altKey || event.ctrlKey || event.metaKey) return;
  const buttons = buttonsIn(group);
  const along = (/** @type {number} */ step) => buttons.at((buttons.indexOf(from) + step) % buttons.length);
  /** @type {Record<string, () => HTMLElement | undefined>} */
  const ways = {
    ArrowLeft: () => along(-1),
    ArrowRight: () => along(1),
    ArrowUp: () => inNextLine(from, buttons, -1) ?? along(-1),
    ArrowDown: () => inNextLine(from, buttons, 1) ?? along(1),
    Home: () => buttons[0],
    End: () => buttons.at(-1),
  };
  if (!(event.key in ways)) return;
  event.preventDefault();
  // In a replay, the same keys step through the game.
  event.stopPropagation();
  ways[event.key]()?.focus();
}

/**
 * @param {HTMLElement} from
 * @param {HTMLElement[]} buttons
 * @param {number} direction 1 for below, −1 for above.
 */
function inNextLine(from, buttons, direction) {
  const here = from.getBoundingClientRect();
  const offsets = buttons.map((node) => {
    const there = node.getBoundingClientRect();
    return { node, lines: Math.round((direction * (there.bottom - here.bottom)) / here.height), aside: Math.abs(there.x - here.x) };
  });
  const beyond = offsets.filter((each) => each.lines > 0);
  return beyond.sort((one, other) => one.lines - other.lines || one.aside - other.aside)[0]?.node;
}
