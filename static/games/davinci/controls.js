/** The buttons under the rows: the pile, the numbers to call, and arranging a row. */

import { button, drawList, element, part, setText } from "../../site/dom.js";
import { valueText } from "./rows.js";

/** @import { Board, Value } from "./types.js" */

/** @param {Board} board */
export function drawControls(board) {
  const phase = board.isMyTurn ? board.view.phase : "waiting";
  const isCalling = board.picked !== null && phase !== "reveal";
  part(board, "controls").hidden = board.message.standings !== null;
  part(board, "pile").hidden = isCalling || phase === "arrange";
  part(board, "calling").hidden = !isCalling;
  part(board, "arranging").hidden = phase !== "arrange";
  drawPile(board, phase === "draw");
  drawCall(board);
  drawArranging(board);

  const stop = button(board, "stop");
  stop.hidden = phase !== "again";
  stop.onclick = () => board.send({ do: "stop" });

  const reveal = button(board, "reveal");
  reveal.hidden = phase !== "reveal";
  reveal.disabled = board.picked === null;
  reveal.onclick = () => board.send({ do: "reveal", position: board.picked?.position });
}

/**
 * @param {Board} board
 * @param {boolean} canDraw
 */
function drawPile(board, canDraw) {
  drawList(part(board, "pile"), Object.entries(board.view.pile), {
    create: () => element("button"),
    update(node, [color, count]) {
      node.dataset.color = color;
      node.disabled = !canDraw || count === 0;
      node.classList.toggle("resting", !canDraw);
      const words = canDraw ? "draw-color" : "pile-color";
      setText(node, board.say(words, { color: board.say(color), count }));
      node.onclick = () => board.send({ do: "draw", color });
    },
  });
}

/**
 * Every number is on offer, even one that cannot be right: ruling out is the student's job.
 * @param {Board} board
 */
function drawCall(board) {
  /** @type {Value[]} */
  const values = [...Array(board.view.top + 1).keys()];
  if (board.view.dashes) values.push("-");
  drawList(part(board, "values"), values, {
    create: () => element("button"),
    update(node, value) {
      setText(node, valueText(value));
      node.setAttribute("aria-label", board.valueName(value));
      node.setAttribute("aria-pressed", String(value === board.value));
      node.onclick = () => {
        board.value = value;
        board.redraw();
      };
    },
  });

  const { picked, value } = board;
  const call = button(board, "call");
  call.disabled = value === null;
  setText(call, value === null ? board.say("pick-first") : board.say("call", { value: board.valueName(value) }));
  call.onclick = () => board.send({ do: "guess", target: picked?.seat, position: picked?.position, value });
}

/** @param {Board} board */
function drawArranging(board) {
  const row = board.myRow;
  const dashes = row.filter((slot) => slot.value === "-").sort((one, other) => one.id - other.id);
  const shifts = dashes.flatMap((slot) => [-1, 1].map((step) => ({ slot, step })));
  drawList(part(board, "dash-moves"), shifts, {
    create: () => element("button"),
    update(node, { slot, step }) {
      const from = row.indexOf(slot);
      setText(node, board.say(step < 0 ? "dash-left" : "dash-right", { color: board.say(slot.color) }));
      node.disabled = row[from + step] === undefined;
      node.onclick = () => board.swap(from, from + step);
    },
  });
  button(board, "ready").onclick = () => {
    board.send({ do: "arrange", row: row.map((slot) => slot.color[0].toUpperCase() + slot.value) });
  };
}
