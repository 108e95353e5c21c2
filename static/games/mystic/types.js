/**
 * Mystic Codes' view, as games/engine/mystic/view.py builds it.
 *
 * @typedef {number | "±"} Card
 * @typedef {number | "+" | "-"} Term
 * @typedef {{key: string, card: Card}} Held
 * @typedef {{guess: string[], colors: number, places: number}} Clue
 *
 * @typedef {{kind: "round", seat: number, round: number}
 *   | {kind: "played", seat: number, card: Card}
 *   | {kind: "matched", seat: number, cards: Term[], total: number}
 *   | {kind: "wrong_sum", seat: number, cards: Term[], total: number, target: number}
 *   | {kind: "missed" | "emptied" | "skipped", seat: number}
 *   | {kind: "guessed", seat: number, target: number, clue: Clue}} LogEvent
 *
 * @typedef {object} View
 * @property {string[] | null} code
 * @property {Card[]} hand
 * @property {string[]} palette
 * @property {number} tries
 * @property {number | null} max_match
 * @property {"choose" | "match" | "play" | "extra" | "guess" | "over"} phase
 * @property {number} round
 * @property {number} turn
 * @property {Card | null} target
 * @property {number} tries_used
 * @property {number[]} to_guess
 * @property {{has_code: boolean, cards: number, clues: Clue[], is_out: boolean}[]} players
 * @property {LogEvent[]} log
 * @property {number} events
 *
 * @typedef {import("../board.js").Board<View>} Board
 */

export {};
