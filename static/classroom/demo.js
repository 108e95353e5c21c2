/** The demo table. The page keeps the moves, and the server plays them through each time. */

import { showBoard } from "../games/board.js";
import { button, part, setText, template } from "../site/dom.js";
import { jsonOf, request, withToken } from "../site/requests.js";
import { expectChange } from "../site/taps.js";
import { wordsFrom } from "../site/words.js";
import { leaveIfShutOut } from "./shut-out.js";

const say = wordsFrom(template("demo-words"));
const table = part(document, "table");
const seed = String(Math.floor(Math.random() * 2 ** 31));
/** @type {object[]} */
let moves = [];

/** @param {object[]} tried */
async function play(tried) {
  table.setAttribute("aria-busy", "true");
  const body = withToken({ seed, moves: JSON.stringify(tried) });
  const response = await request(location.pathname, { method: "POST", body });
  if (leaveIfShutOut(response)) return;
  const answer = jsonOf(response);
  expectChange();
  table.setAttribute("aria-busy", "false");
  setText(part(document, "verdict"), wordsFor(answer));
  if (answer?.type !== "view") return;
  if (tried.length < moves.length) table.replaceChildren();
  moves = tried;
  button(document, "undo").disabled = moves.length === 0;
  showBoard(table, answer);
}

/** @param {any} answer */
function wordsFor(answer) {
  if (answer?.type !== "view") return answer?.message ?? say("offline");
  if (answer.standings) return say(answer.standings[answer.seat] === 1 ? "won" : "lost");
  return answer.verdict ? say("referee", { sentence: answer.verdict }) : say("intro");
}

table.addEventListener("move", (event) => play([...moves, /** @type {CustomEvent} */ (event).detail]));
button(document, "undo").onclick = () => play(moves.slice(0, -1));
addEventListener("DOMContentLoaded", () => play([]));
