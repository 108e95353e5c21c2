/** A student's page: the lobby, their table's board, and how the game ended. */

import { copyOf, drawList, part, setText, template } from "../site/dom.js";
import { wordsFrom } from "../site/words.js";
import { PlaySocket } from "./socket.js";

/**
 * @typedef {import("./socket.js").TableMessage} TableMessage
 * @typedef {import("./socket.js").LobbyMessage} LobbyMessage
 * @typedef {import("../games/board.js").Board<any>} Board
 */

const REFUSAL_MS = 4000;
const say = wordsFrom(template("play-words"));
const trouble = part(document, "trouble");
const table = part(document, "table");

let isOnline = true;
let refusal = "";
let refusalTimer = 0;

/** @param {TableMessage | LobbyMessage} message */
function show(message) {
  const seated = message.type === "view" ? message : null;
  part(document, "lobby").hidden = seated !== null;
  setText(part(document, "lobby-text"), say(message.session_ended ? "session-ended" : "waiting"));
  part(document, "join-again").hidden = !message.session_ended;
  part(document, "table-number").hidden = seated === null;
  part(document, "results").hidden = !seated?.standings;
  if (seated) {
    setText(part(document, "table-number"), say("table-number", { number: seated.table_number }));
    if (seated.standings) showResults(seated, seated.standings);
  }
  drawList(table, seated ? [seated] : [], {
    key: (each) => each.table,
    create: (each) => /** @type {Board} */ (document.createElement(`${each.game}-board`)),
    update: (board, each) => board.show(each),
  });
}

/**
 * @param {TableMessage} message
 * @param {number[]} places
 */
function showResults(message, places) {
  const winner = places.indexOf(1);
  let title = say(winner === message.seat ? "you-won" : "they-won", { name: message.players[winner] });
  if (message.ended_early) title = say("ended-early");
  setText(part(document, "results-title"), title);
  setText(part(document, "what-next"), say(message.session_ended ? "session-ended" : "next-game"));
  const standings = places.map((place, seat) => ({ place, name: message.players[seat] }));
  standings.sort((one, other) => one.place - other.place);
  drawList(part(document, "standings"), standings, {
    create: () => copyOf("standing"),
    update(node, { place, name }) {
      setText(part(node, "place"), place);
      setText(part(node, "name"), name);
    },
  });
  scrollTo(0, 0);
}

function showTrouble() {
  const text = isOnline ? refusal : say("offline");
  setText(trouble, text);
  trouble.hidden = !text;
}

/** @param {string} reason */
function showRefusal(reason) {
  refusal = reason;
  showTrouble();
  clearTimeout(refusalTimer);
  if (reason) refusalTimer = setTimeout(() => showRefusal(""), REFUSAL_MS);
}

// By now the boards' modules have run too, so their elements are defined.
addEventListener("DOMContentLoaded", () => {
  const socket = new PlaySocket({
    show,
    refused: showRefusal,
    waiting: (isWaiting) => table.setAttribute("aria-busy", String(isWaiting)),
    connection(online) {
      isOnline = online;
      showTrouble();
    },
    signedOut: () => location.reload(),
  });
  table.addEventListener("move", (event) => {
    showRefusal("");
    socket.move(/** @type {CustomEvent} */ (event).detail);
  });
});
