/** The players' rows of tiles. The low end is on the left for every viewer. */

import { button, copyOf, drawList, element, part, setText } from "../../site/dom.js";
import { flip, slide } from "../motion.js";
import { marksOn, shortList, valueText } from "./aids.js";

/** @import { Board, Slot, Value } from "./types.js" */

/** @param {Board} board */
export function drawRows(board) {
  part(board, "rows").classList.toggle("two", board.view.rows.length === 2);
  const longest = Math.max(...board.view.rows.map((row) => row.length));
  part(board, "rows").classList.toggle("short", longest + board.view.places.length < 8);
  drawList(part(board, "rows"), board.seatsInOrder, {
    create: () => copyOf("davinci-row"),
    update: (panel, seat) => drawRow(board, panel, seat),
  });
}

/**
 * @param {Board} board
 * @param {HTMLElement} panel
 * @param {number} seat
 */
function drawRow(board, panel, seat) {
  const { arranging, phase } = board.view;
  const row = seat === board.message.seat ? board.myRow : board.view.rows[seat];
  let status = board.say("hidden-count", { count: row.filter((slot) => !slot.face_up).length });
  if (phase === "arrange") status = board.say(arranging.includes(seat) ? "arranging" : "ready");
  board.drawPlayer(panel, seat, { status, isOut: board.isOut(seat) });
  part(panel, "rack").hidden = row.length === 0;
  drawNewTile(board, panel, seat);

  const tiles = part(panel, "tiles");
  const earlier = [...tiles.children];
  tiles.setAttribute("aria-label", board.sayOf(seat, "row-of"));
  const gaps = board.isMe(seat) && board.isMyTurn ? board.view.places : [];
  tiles.classList.toggle("many-gaps", gaps.length > 2);
  /** @type {{position: number, slot?: Slot}[]} */
  const items = [];
  for (let position = 0; position <= row.length; position++) {
    if (gaps.includes(position)) items.push({ position });
    if (position < row.length) items.push({ position, slot: row[position] });
  }
  drawList(tiles, items, {
    key: ({ position, slot }) => slot?.id ?? `gap-${position}`,
    create: ({ slot }) => copyOf(slot ? "davinci-slot" : "davinci-gap"),
    update: (node, { position, slot }) => (slot ? drawSlot(board, node, seat, position, slot) : drawGap(board, node, position)),
  });
  for (const node of earlier.length ? tiles.querySelectorAll(".slot") : []) {
    if (!earlier.includes(node)) slide(node, part(panel, "high-end"));
  }
}

/**
 * @param {Board} board
 * @param {HTMLElement} panel
 * @param {number} seat
 */
function drawNewTile(board, panel, seat) {
  const { drawn, turn } = board.view;
  part(panel, "drawn").hidden = drawn === null || seat !== turn;
  drawFace(part(panel, "drawn-tile"), drawn?.color ?? "", drawn?.value ?? null);
  part(panel, "drawn-tile").setAttribute("aria-label", drawn ? board.tileName(drawn) : "");
}

/**
 * @param {Board} board
 * @param {HTMLElement} node
 * @param {number} position
 */
function drawGap(board, node, position) {
  node.setAttribute("aria-label", board.say("gap", { place: position + 1 }));
  node.classList.toggle("suggested", board.suggested("place")?.position === position);
  node.onclick = () => board.send({ do: "place", position });
}

/**
 * @param {Board} board
 * @param {HTMLElement} node
 * @param {number} seat
 * @param {number} position
 * @param {Slot} slot
 */
function drawSlot(board, node, seat, position, slot) {
  const { help, message, tools } = board;
  const tile = button(node, "tile");
  const isCovered = board.isUnderCover && seat === message.seat && !slot.face_up;
  const isSecret = isCovered || (slot.value !== null && !slot.face_up);
  const marks = slot.value === null ? marksOn(board, seat, slot.id) : [];
  if (node.isConnected && slot.face_up && !node.classList.contains("face-up")) flip(tile);
  node.classList.toggle("face-up", slot.face_up);
  node.classList.toggle("secret", isSecret);
  drawFace(tile, slot.color, slot.value, marks);
  drawList(part(node, "misses"), slot.face_up ? [] : slot.misses, {
    create: () => element("s"),
    update: (miss, value) => setText(miss, valueText(value)),
  });

  const isHere = (/** @type {any} */ spot) => spot?.target === seat && spot.position === position;
  const suggested = seat === message.seat ? { ...board.suggested("reveal"), target: seat } : board.suggested("guess");
  const isPicked = board.picked?.seat === seat && board.picked.id === slot.id;
  const isMarking = tools.pencil.isInHand && slot.value === null && !isCovered;
  const { subject } = tools.pencil;
  tile.classList.toggle("aimed-at", isHere(message.judged));
  tile.classList.toggle("hinted", isHere(help));
  tile.classList.toggle("side-pick", isPicked && Boolean(board.picked?.isSide));
  tile.classList.toggle("suggested", isHere(suggested) && !isPicked);
  tile.classList.toggle("being-marked", isMarking && subject?.seat === seat && subject.id === slot.id);
  const label = tileLabel(board, position, slot, marks);
  tile.setAttribute("aria-label", isHere(help) ? board.say("in-hint", { piece: label }) : label);
  tile.setAttribute("aria-pressed", String(isPicked));

  let onTap = null;
  if (isMarking) onTap = () => tools.pencil.take({ seat, id: slot.id });
  else if (isCovered) onTap = () => tools.uncover();
  else if (!slot.face_up && board.canPickFrom(seat)) onTap = () => board.pick(isPicked ? null : { seat, id: slot.id });
  // Never `disabled`, so that a row can be read by keys at any time.
  tile.setAttribute("aria-disabled", String(onTap === null));
  tile.onclick = onTap;
  node.classList.toggle("idle", onTap === null);
}

/**
 * @param {Board} board
 * @param {number} position
 * @param {Slot} slot
 * @param {Value[]} marks
 */
function tileLabel(board, position, slot, marks) {
  const list = (/** @type {Value[]} */ values) => ({ values: values.map((value) => board.valueName(value)).join(", ") });
  let kind = slot.face_up ? "open-tile" : "secret-tile";
  if (slot.value === null) kind = "hidden-tile";
  const sentences = [board.say(kind, { place: position + 1, tile: board.tileName(slot) })];
  if (slot.misses.length && !slot.face_up) sentences.push(board.say("missed-calls", list(slot.misses)));
  if (marks.length) sentences.push(board.say("my-marks", list(marks)));
  return sentences.join(" ");
}

/**
 * @param {HTMLElement} node
 * @param {string} color
 * @param {Value | null} value
 * @param {Value[]} marks
 */
function drawFace(node, color, value, marks = []) {
  node.dataset.color = color;
  node.classList.toggle("unknown", value === null);
  node.classList.toggle("penciled", marks.length > 0);
  setText(node, value === null ? shortList(marks) || "?" : valueText(value));
}
