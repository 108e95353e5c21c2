/** The players' rows of tiles. The low end is on the left for every viewer. */

import { button, copyOf, drawList, part, setText } from "../../site/dom.js";

/** @import { Board, Slot, Value } from "./types.js" */

/** @param {Board} board */
export function drawRows(board) {
  drawList(part(board, "rows"), board.seatsInOrder, {
    create: () => copyOf("davinci-row"),
    update: (panel, seat) => drawRow(board, panel, seat),
  });
}

/** @param {Value} value */
export function valueText(value) {
  return value === "-" ? "–" : String(value);
}

/**
 * @param {Board} board
 * @param {HTMLElement} panel
 * @param {number} seat
 */
function drawRow(board, panel, seat) {
  const { arranging, drawn, phase, places, turn } = board.view;
  const isMine = seat === board.message.seat;
  const row = isMine ? board.myRow : board.view.rows[seat];
  let status = board.say("hidden-count", { count: row.filter((slot) => !slot.face_up).length });
  if (phase === "arrange") status = board.say(arranging.includes(seat) ? "arranging" : "ready");
  board.drawPlayer(panel, seat, { status, isOut: board.isOut(seat) });
  panel.dataset.seat = String(seat);

  part(panel, "rack").hidden = row.length === 0;
  part(panel, "drawn").hidden = drawn === null || seat !== turn;
  if (drawn) drawFace(part(panel, "drawn-tile"), drawn);

  /** @type {{position: number, slot?: Slot}[]} */
  const items = [];
  for (let position = 0; position <= row.length; position++) {
    if (isMine && board.isMyTurn && places.includes(position)) items.push({ position });
    if (position < row.length) items.push({ position, slot: row[position] });
  }
  drawList(part(panel, "tiles"), items, {
    key: ({ position, slot }) => slot?.id ?? `gap-${position}`,
    create: ({ slot }) => copyOf(slot ? "davinci-slot" : "davinci-gap"),
    update(node, { position, slot }) {
      if (slot) {
        drawSlot(board, node, seat, position, slot);
      } else {
        node.setAttribute("aria-label", board.say("gap", { place: position + 1 }));
        node.onclick = () => board.send({ do: "place", position });
      }
    },
  });
}

/**
 * @param {Board} board
 * @param {HTMLElement} node
 * @param {number} seat
 * @param {number} position
 * @param {Slot} slot
 */
function drawSlot(board, node, seat, position, slot) {
  const tile = button(node, "tile");
  drawFace(tile, slot);
  node.classList.toggle("face-up", slot.face_up);

  let kind = slot.face_up ? "open-tile" : "secret-tile";
  if (slot.value === null) kind = "hidden-tile";
  const value = slot.value === null ? "" : board.valueName(slot.value);
  const label = board.say(kind, { place: position + 1, color: board.say(slot.color), value });
  tile.setAttribute("aria-label", label);

  let note = slot.misses.length ? board.say("not", { values: missesText(board, slot) }) : "";
  if (slot.face_up) note = board.say("face-up");
  const { judged } = board.message;
  tile.classList.toggle("aimed-at", judged?.target === seat && judged.position === position);
  setText(part(node, "note"), note);

  const isPicked = board.picked?.seat === seat && board.picked.position === position;
  tile.setAttribute("aria-pressed", String(isPicked));
  tile.disabled = slot.face_up || !board.canPickFrom(seat);
  tile.onclick = () => board.pick(isPicked ? null : { seat, position });
}

/**
 * @param {Board} board
 * @param {Slot} slot
 */
function missesText(board, slot) {
  return slot.misses.map((value) => board.valueName(value)).join(", ");
}

/**
 * @param {HTMLElement} node
 * @param {{color: string, value: Value | null}} tile
 */
function drawFace(node, { color, value }) {
  node.dataset.color = color;
  node.classList.toggle("unknown", value === null);
  setText(node, value === null ? "?" : valueText(value));
}
