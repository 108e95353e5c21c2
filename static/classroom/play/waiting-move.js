/** Keeps a move on the device until the server has answered, so that it outlasts its page and tab. */

/** @import { MoveMessage, Picture } from "./types.js" */

const KEY = "waiting-move";

/**
 * @param {string} signIn
 * @param {number} seat
 * @param {MoveMessage} message
 */
export function keepMove(signIn, seat, message) {
  withStorage(() => localStorage.setItem(KEY, JSON.stringify({ signIn, seat, message })));
}

export function forgetMove() {
  withStorage(() => localStorage.removeItem(KEY));
}

/**
 * Takes what an earlier page left: a move to send again, or else the words for why it is not sent.
 * @param {string} signIn
 * @param {Picture} picture The first that this page was sent.
 * @returns {{message?: MoveMessage, word?: string}}
 */
export function takeLeftMove(signIn, picture) {
  const left = withStorage(() => JSON.parse(localStorage.getItem(KEY) ?? "null"));
  if (!left) return {};
  forgetMove();
  const { message, seat } = left;
  const isAtItsSeat = picture.type === "view" && picture.table === message.table && picture.seat === seat;
  if (left.signIn === signIn) return isAtItsSeat ? { message } : { word: "move-left-behind" };
  // Another sign-in may be another child's. They never send it, and hear of it only if it is theirs to make.
  const isStillToMake = isAtItsSeat && picture.version === message.version;
  return isStillToMake ? { word: "move-not-sent" } : {};
}

/** @param {() => any} use */
function withStorage(use) {
  try {
    return use();
  } catch {
    // A managed browser can forbid storage.
    return null;
  }
}
