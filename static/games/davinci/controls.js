/** The buttons under the rows: the pile, the numbers to call, and arranging a row. */

import { button, copyOf, drawList, element, part, setText } from "../../site/dom.js";
import { allValues, valueText } from "./aids.js";

/** @import { Board } from "./types.js" */

/** @param {Board} board */
export function drawControls(board) {
  const { help, isPuzzle, message } = board;
  const phase = board.isMyTurn ? board.view.phase : "waiting";
  const isCalling = isPuzzle || (board.picked !== null && phase !== "reveal");
  const controls = part(board, "controls");
  controls.hidden = message.standings !== null || (phase === "place" && !board.mustUncover) || (isPuzzle && !board.isMyTurn);
  controls.classList.toggle("thought", help.canSideGuess && isCalling);
  controls.classList.toggle("idle", !isCalling && (phase === "waiting" || phase === "guess"));
  part(board, "side-note").hidden = !help.canSideGuess;
  part(board, "side-note").classList.toggle("thought", !isCalling);
  setText(part(board, "side-step"), board.say(isCalling ? "side-private" : "side-invitation"));
  part(board, "pile").hidden = isCalling || phase === "arrange" || phase === "place";
  part(board, "calling").hidden = !isCalling;
  part(board, "arranging").hidden = phase !== "arrange" || board.mustUncover;
  part(board, "uncover-row").hidden = !board.mustUncover;
  part(board, "dash-rule").hidden = !board.view.dashes;
  drawPile(board, phase === "draw");
  drawValues(board);
  drawCall(board);
  drawArranging(board);

  const stop = button(board, "stop");
  stop.hidden = phase !== "again" || isPuzzle;
  stop.classList.toggle("suggested", board.suggested("stop") !== null);
  stop.onclick = () => board.send({ do: "stop" });

  const reveal = button(board, "reveal");
  reveal.hidden = phase !== "reveal";
  reveal.disabled = board.picked === null;
  reveal.classList.toggle("suggested", board.suggested("reveal")?.position === board.pickedPosition);
  reveal.onclick = () => board.send({ do: "reveal", position: board.pickedPosition });
}

/**
 * @param {Board} board
 * @param {boolean} isDrawing
 */
function drawPile(board, isDrawing) {
  drawList(part(board, "pile"), Object.entries(board.view.pile), {
    create: () => /** @type {HTMLButtonElement} */ (copyOf("davinci-pile")),
    update(node, [color, count]) {
      part(node, "stack").dataset.color = color;
      node.disabled = !isDrawing || count === 0 || board.isSettling;
      node.classList.toggle("resting", !isDrawing);
      node.classList.toggle("suggested", board.suggested("draw")?.color === color);
      setText(part(node, "label"), board.say(`${isDrawing ? "draw" : "pile"}-${color}`, { count }));
      node.onclick = () => board.send({ do: "draw", color });
    },
  });
}

/** @param {Board} board */
function drawValues(board) {
  drawList(part(board, "values"), allValues(board.view), {
    create: () => element("button"),
    update(node, value) {
      setText(node, valueText(value));
      node.setAttribute("aria-label", board.valueName(value));
      node.setAttribute("aria-pressed", String(value === board.value));
      node.classList.toggle("suggested", board.suggested("guess")?.value === value && value !== board.value);
      node.onclick = () => {
        board.value = value;
        board.redraw();
      };
    },
  });
}

/**
 * A side guess has a button of its own, so that it can never become a real one.
 * @param {Board} board
 */
function drawCall(board) {
  const { isPuzzle, picked, value } = board;
  const guess = { target: picked?.seat, position: board.pickedPosition, value };
  const [call, sideCall] = [button(board, "call"), button(board, "side-call")];
  sideCall.hidden = !picked?.isSide;
  call.hidden = !sideCall.hidden;
  call.disabled = sideCall.disabled = value === null || picked === null;
  let label = value === null ? board.say("pick-first") : board.say("call", { value: board.valueName(value) });
  if (isPuzzle) label = board.say("check");
  setText(call, label);
  call.classList.toggle("suggested", value !== null && board.suggested("guess")?.value === value);
  call.onclick = () => board.send({ do: "guess", ...guess });
  sideCall.onclick = (click) => board.help.sendSideGuess(click, guess);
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
      const canMove = row[from + step] !== undefined;
      setText(node, board.say(`${slot.color}-dash-${step < 0 ? "left" : "right"}`));
      node.setAttribute("aria-disabled", String(!canMove));
      node.onclick = () => canMove && board.swap(from, from + step);
    },
  });
  button(board, "ready").classList.toggle("suggested", board.suggested("arrange") !== null);
  button(board, "ready").onclick = () => {
    board.send({ do: "arrange", row: row.map((slot) => slot.color[0].toUpperCase() + slot.value) });
  };
}
