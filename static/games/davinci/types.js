/**
 * Da Vinci Code's view, as games/engine/davinci/view.py builds it.
 *
 * @typedef {number | "-"} Value
 * @typedef {{id: number, color: string, value: Value | null, face_up: boolean, misses: Value[]}} Slot
 *
 * @typedef {{kind: "drew", seat: number, color: string}
 *   | {kind: "called", seat: number, target: number, position: number, color: string, value: Value, correct: boolean}
 *   | {kind: "showed", seat: number, color: string, value: Value}
 *   | {kind: "stopped" | "out" | "skipped", seat: number}} LogEvent
 *
 * @typedef {object} View
 * @property {number} top
 * @property {boolean} dashes
 * @property {"arrange" | "draw" | "guess" | "again" | "place" | "reveal" | "over"} phase
 * @property {number[]} arranging
 * @property {number} turn
 * @property {Slot[][]} rows
 * @property {Record<string, number>} pile
 * @property {{color: string, value: Value | null} | null} drawn
 * @property {number[]} places
 * @property {LogEvent[]} log
 * @property {number} events
 *
 * @typedef {import("./board.js").DaVinciBoard} Board
 */

export {};
