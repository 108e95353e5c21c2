/** Draws a student's page: the lobby, their board, a pause, the clocks and how a game ended. */

import { showBoard } from "../../games/board.js";
import { throwConfetti } from "../../games/motion.js";
import { drawAvatar, setLooks } from "../../site/avatar.js";
import "../../site/count-down.js";
import { copyOf, drawList, part, setText, template } from "../../site/dom.js";
import { expectChange } from "../../site/taps.js";
import { wordsFrom } from "../../site/words.js";
import "../player-avatar.js";
import { setAsking } from "../questions.js";

/** @import { CountDown } from "../../site/count-down.js" */
/** @import { Picture, Seated } from "./types.js" */

export const say = wordsFrom(template("play-words"));
const bell = part(document, "bell");
const bellClock = /** @type {CountDown} */ (part(bell, "bell-clock"));
/** @type {Picture | null} */
let shown = null;

/** @param {Picture} message */
export function draw(message) {
  expectChange();
  const hadEnded = shown?.type === "view" && shown.standings !== null;
  const wasAt = shown?.type === "view" && !shown.paused ? shown.table : null;
  shown = message;
  const seated = message.type === "view" && !message.suspended ? message : null;
  const isPaused = message.paused && !message.suspended;
  const isPlaying = seated !== null && !seated.standings && !isPaused;

  setLooks(message.avatars ?? {});
  for (const name of document.querySelectorAll("[data-own-name]")) setText(name, message.name);
  for (const avatar of document.querySelectorAll("[data-own-avatar]")) {
    drawAvatar(/** @type {HTMLElement} */ (avatar), message.name);
  }
  part(document, "full-stop").hidden = message.name.endsWith(".");
  part(document, "table-number").hidden = seated === null || seated.is_solo;
  part(document, "paused").hidden = !isPaused;
  part(document, "game-waits").hidden = seated === null || seated.standings !== null;
  part(document, "lobby").hidden = seated !== null || isPaused;
  part(document, "results").hidden = !seated?.standings || isPaused;
  part(document, "table").hidden = isPaused;
  part(document, "covered").hidden = !(isPlaying && seated.covered);
  part(document, "leave-solo-game").hidden = !(isPlaying && seated.is_solo);
  setAsking(part(document, "leave-solo-game"), isPlaying && seated.is_solo);
  setAsking(part(document, "sign-out"), seated !== null && !seated.standings && !seated.is_out);
  part(document, "skipped").hidden = !isPlaying || !seated.skipped || seated.waiting_for.includes(seated.seat);
  part(document, "timer").hidden = !isPlaying || seated.turn_seconds === null;
  document.body.classList.toggle("timed", !part(document, "timer").hidden);
  part(document, "turn-clock").setAttribute("seconds", String(seated?.turn_seconds ?? 0));
  bellClock.toggleAttribute("stopped", message.paused);
  bellClock.setAttribute("seconds", String(message.bell_seconds ?? 0));
  drawWaiting();

  showBoard(part(document, "table"), seated);
  if (seated) setText(part(document, "table-number"), say(seated.is_team ? "team-number" : "table-number", { number: seated.table_number }));
  if (seated?.standings) drawStandings(seated, seated.standings);
  if (seated?.standings && !hadEnded) presentResults(seated.standings[seated.seat] === 1);
  // A screen reader starts a new or resumed table at its prompt.
  if (isPlaying && seated.table !== wasAt) part(part(document, "table"), "prompt").focus({ preventScroll: true });
}

/** @param {boolean} hasWon */
function presentResults(hasWon) {
  const results = part(document, "results");
  const isInActivity = results.offsetParent === null;
  if (isInActivity) return;
  scrollTo(0, 0);
  part(results, "results-title").focus({ preventScroll: true });
  if (hasWon) throwConfetti(results);
}

/** What depends on how near the bell is, which changes with no word from the server. */
function drawWaiting() {
  if (!shown) return;
  const isNearBell = shown.bell_seconds !== null && bellClock.secondsLeft <= Number(bell.dataset.warningSeconds);
  const offersTables = shown.offers_tables && !isNearBell;
  const farewell = shown.suspended ? "suspended" : shown.session_ended && "session-ended";
  bell.hidden = !isNearBell;

  let inLobby = offersTables && shown.wish ? "finding-table" : "waiting";
  if (isNearBell) inLobby = "no-time";
  if (shown.is_home_practice) inLobby = "at-home";
  setText(part(document, "lobby-text"), say(farewell || inLobby));
  part(document, "partner").hidden = Boolean(farewell) || shown.is_pair || shown.is_home_practice;

  const wasSolo = shown.type === "view" && shown.is_solo;
  const offersSoloRematch = wasSolo && shown.allows.solo_games && !isNearBell && !farewell;
  const offersRematch = wasSolo ? offersSoloRematch : offersTables;
  const wish = offersTables ? shown.wish : null;
  const ifNoOffer = shown.is_home_practice ? "at-home" : "next-game";
  const afterGame = offersTables || offersRematch ? (wish ?? "pick-next") : ifNoOffer;
  setText(part(document, "what-next"), say(farewell || afterGame));
  part(document, "again").hidden = !(offersTables || offersRematch) || wish !== null;
  part(document, "rematch").hidden = !offersRematch;
  part(document, "regroup").hidden = !offersTables;
}

/**
 * @param {Seated} message
 * @param {number[]} places
 */
function drawStandings(message, places) {
  const winner = places.indexOf(1);
  let title = say(winner === message.seat ? "you-won" : "they-won", { name: message.players[winner] });
  if (message.ended_early) title = say(message.session_ended ? "time-is-up" : "ended-early");
  setText(part(document, "results-title"), message.is_team ? say("time-is-up") : title);
  // A team's board tells how it did, and its players have no places.
  part(document, "results").classList.toggle("of-team", message.is_team);
  part(document, "standings").hidden = message.is_team;
  const standings = (message.is_team ? [] : places).map((place, seat) => ({ place, seat, name: message.players[seat] }));
  standings.sort((one, other) => one.place - other.place);
  drawList(part(document, "standings"), standings, {
    create: () => copyOf("standing"),
    update(node, { place, seat, name }) {
      node.dataset.place = String(place);
      drawAvatar(part(node, "avatar"), name, message.computers?.includes(seat));
      setText(part(node, "place"), place);
      setText(part(node, "name"), name);
    },
  });
}

bellClock.addEventListener("tick", drawWaiting);
