/**
 * Mystic Codes' view, as games/engine/mystic/view.py builds it.
 *
 * @typedef {number | string} Card A whole number, a sign card, or text such as "3/4" or "0.5".
 * @typedef {Card} Term A number card, or a sign.
 * @typedef {{key: string, card: Card}} Held
 * @typedef {{guess: string[], colors: number, places: number}} Clue
 *
 * @typedef {{kind: "round", seat: number, round: number}
 *   | {kind: "played", seat: number, card: Card}
 *   | {kind: "matched", seat: number, cards: Term[], total: Card}
 *   | {kind: "wrong_sum", seat: number, cards: Term[], total: Card, target: Card}
 *   | {kind: "missed" | "emptied" | "skipped", seat: number}
 *   | {kind: "guessed", seat: number, target: number, clue: Clue}} LogEvent
 *
 * @typedef {object} View
 * @property {string[] | null} code
 * @property {Card[]} hand
 * @property {string[]} palette
 * @property {number} tries
 * @property {number | null} max_match
 * @property {string[]} free_signs
 * @property {boolean} deals_targets
 * @property {string} decimal_mark
 * @property {Term[]} [problem] In a puzzle whose answer is typed, like the next three.
 * @property {string} [answer_form]
 * @property {boolean} [has_negatives]
 * @property {number | null} [answer_bottom]
 * @property {LogEvent | null} [slip] In Teams, whose log has only guesses.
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
 * @typedef {{numbers: Card[], signs: string, total: Card, target: Card, targetName: string, width: number, hidesTotal: boolean}} Slip
 *
 * @typedef {import("../board.js").Board<View>} Board
 */

export {};
