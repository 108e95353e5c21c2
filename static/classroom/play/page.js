/** A student's page: it ties the connection to the screen, and says what went wrong. */

import { part, setText } from "../../site/dom.js";
import { fieldsOf, post } from "../../site/requests.js";
import { Activities } from "./activities.js";
import { Connection } from "./connection.js";
import { restoreHelp, serveExercises } from "./exercises.js";
import { clearNotices, followSeat, showNotice } from "./notices.js";
import { draw, say } from "./screen.js";
import { forgetMove, keepMove, takeLeftMove } from "./waiting-move.js";

/** @import { Picture } from "./types.js" */

const REFUSAL_MS = 5000;
// Long enough to read the standings, and over before the next class sits down.
const FAREWELL_MS = 45_000;
const trouble = part(document, "trouble");
const table = part(document, "table");
const main = /** @type {HTMLElement} */ (trouble.parentElement);
const signIn = part(document, "sign-out").dataset.signedIn ?? "";

/** @type {Picture | null} */
let shown = null;
/** The move that is on its way was made on an earlier page, so its student is told how it went. */
let isMoveLeftOver = false;
/** @type {"offline" | "unavailable" | null} */
let outage = null;
let isLeaving = false;
let refusal = "";
let refusalTimer = 0;
let farewellTimer = 0;

function showTrouble() {
  const text = outage ? say(outage) : refusal;
  setText(trouble, text);
  trouble.hidden = !text;
  main.classList.toggle("offline", outage === "offline");
}

/** @param {string} reason */
function showRefusal(reason) {
  refusal = reason;
  showTrouble();
  clearTimeout(refusalTimer);
  if (reason) refusalTimer = setTimeout(() => showRefusal(""), REFUSAL_MS);
}

/** The page's words came with it, so another language needs another page. */
function reload() {
  isLeaving = true;
  location.reload();
}

function leave() {
  if (isLeaving) return;
  isLeaving = true;
  // Gone at once, even if the next page is slow to come.
  table.replaceChildren();
  location.replace("/");
}

/** @param {SubmitEvent} event */
async function sendRequest(event) {
  const form = /** @type {HTMLFormElement} */ (event.target);
  if (!form.hasAttribute("data-request")) return;
  event.preventDefault();
  const answer = await post(form.action, fieldsOf(form, event.submitter));
  showRefusal(answer ? (answer.message ?? "") : say("try-again"));
  if (answer && !answer.message) form.reset();
}

/**
 * Goes on from where the student was before this page was loaded.
 * @param {Picture} first
 * @param {Connection} connection
 */
function resume(first, connection) {
  restoreHelp(table);
  const { message, word } = takeLeftMove(signIn, first);
  if (word) showNotice(say(word));
  if (!message) return;
  isMoveLeftOver = true;
  connection.send(message);
}

// By now the boards' modules have run too, so their elements are defined.
addEventListener("DOMContentLoaded", () => {
  /** @param {string | null} reason */
  const complain = (reason) => showRefusal(reason ?? say("try-again"));
  const activities = new Activities(complain);
  serveExercises(table, complain);
  const connection = new Connection({
    show(message) {
      if (isLeaving) return;
      if (message.language !== document.documentElement.lang) return reload();
      // An activity has to close before the table behind it can take the focus.
      activities.show(message);
      draw(message);
      followSeat(message);
      const isFirst = shown === null;
      shown = message;
      if (isFirst) resume(message, connection);
      if (message.session_ended || message.suspended) farewellTimer ||= setTimeout(leave, FAREWELL_MS);
    },
    refused: showRefusal,
    waiting(message) {
      table.setAttribute("aria-busy", "true");
      if (shown?.type === "view") keepMove(signIn, shown.seat, message);
    },
    answered(answer) {
      table.setAttribute("aria-busy", "false");
      forgetMove();
      if (isMoveLeftOver && answer) showNotice(say(answer.type === "ack" ? "move-made" : "move-refused"));
      isMoveLeftOver = false;
    },
    connection(state) {
      outage = state;
      showTrouble();
    },
    signedOut: leave,
  });
  table.addEventListener("move", (event) => {
    showRefusal("");
    clearNotices();
    connection.move(/** @type {CustomEvent} */ (event).detail);
  });
  main.addEventListener("submit", sendRequest);
  // The socket closes as the sign-out is stored, and must not cancel the page that follows it.
  part(document, "sign-out").addEventListener("submit", () => (isLeaving = true));
});
