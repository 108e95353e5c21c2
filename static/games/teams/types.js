/**
 * The view of Teams, as games/engine/teams/view.py builds it. The parts that it shares with Mystic
 * Codes are drawn by that game's modules.
 *
 * @typedef {import("../mystic/types.js").View} MysticView
 * @typedef {import("../mystic/types.js").Card} Card
 * @typedef {{cards: Card[], total: Card, earned_star: boolean}} Solved
 * @typedef {{kind: "guessed", seat: number, clue: import("../mystic/types.js").Clue, points: number}} Guessed
 *
 * @typedef {object} OwnFields
 * @property {number | null} seat
 * @property {"ready" | "match" | "type" | "shown" | "guess"} phase
 * @property {Guessed[]} clues
 * @property {Guessed[]} log
 * @property {number[]} guessing
 * @property {number} codes
 * @property {number} points
 * @property {number} step
 * @property {number} stars
 * @property {number} right
 * @property {number} misses_in_a_row
 * @property {Solved | null} solved
 * @property {Solved | null} solution
 * @property {"ruled_out" | "broken" | null} overtaken
 *
 * @typedef {Pick<MysticView, "palette" | "events" | "tries_used" | "problem" | "target" | "slip" | "answer_form" | "answer_bottom"> & OwnFields} View
 * @typedef {import("../types.js").Board & {view: View}} Board
 */

export {};
