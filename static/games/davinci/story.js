/** Each event of the log, in words and in motion. */

import { part } from "../../site/dom.js";
import { fanfare, shake, slide } from "../motion.js";

/** @import { Board, LogEvent, View } from "./types.js" */

/**
 * @param {Board} board
 * @param {LogEvent} event
 */
export function describe(board, event) {
  const { seat } = event;
  switch (event.kind) {
    case "drew":
      return board.sayOf(seat, `log-drew-${event.color}`);
    case "showed":
      return board.sayOf(seat, "log-showed", { tile: board.tileName(event) });
    case "called": {
      const key = event.correct ? "log-hit" : "log-miss";
      return board.sayOf(seat, board.isMe(event.target) ? `${key}-yours` : key, {
        owner: board.message.players[event.target],
        place: event.position + 1,
        tile: board.tileName(event),
      });
    }
    default:
      return board.sayOf(seat, `log-${event.kind}`);
  }
}

/**
 * Where new tiles went, which everyone can see but the log does not say.
 * @param {Board} board
 * @param {View} earlier
 */
export function placements(board, earlier) {
  if (earlier.phase === "arrange") return [];
  return board.view.rows.flatMap((row, seat) =>
    row.flatMap((slot, position) => {
      const isNew = !earlier.rows[seat].some((old) => old.id === slot.id);
      return isNew ? [board.sayOf(seat, "placed", { place: position + 1 })] : [];
    }),
  );
}

/**
 * @param {Board} board
 * @param {LogEvent} event
 */
export function act(board, event) {
  if (event.kind === "drew") {
    board.tools.play("tap");
    slide(board.querySelector(`[data-seat="${event.seat}"] .drawn .tile`), part(board, "controls"));
  } else if (event.kind === "called") {
    board.tools.play(event.correct ? "right" : "wrong");
    if (!event.correct) shake(board.querySelectorAll(`[data-seat="${event.target}"] .tiles .tile`)[event.position]);
  } else if (event.kind === "out") {
    fanfare(board, board.sayOf(event.seat, "code-broken"));
  }
}
