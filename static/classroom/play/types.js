/**
 * The server's `lobby` and `view` messages.
 *
 * @typedef {object} Lesson
 * @property {string} name
 * @property {string} language
 * @property {boolean} is_pair
 * @property {"first_game" | "rematch" | "regroup" | null} wish
 * @property {boolean} offers_tables
 * @property {string} lesson_game
 * @property {boolean} is_home_practice
 * @property {number[]} [assignments]
 * @property {{side_guesses: boolean, hints: boolean, chart: boolean, solo_games: boolean}} allows
 * @property {number | null} class_game_step
 * @property {Record<string, string>} avatars
 * @property {boolean} paused
 * @property {number | null} bell_seconds
 * @property {boolean} suspended
 * @property {boolean} session_ended
 *
 * @typedef {import("../../games/types.js").TableMessage<any> & Lesson
 *   & {table_number: number, is_out: boolean, is_solo: boolean, is_team: boolean,
 *   skipped: boolean, turn_seconds: number | null}} Seated
 * @typedef {{type: string, id: string, table: number | null, version: number | null, move: object}} MoveMessage
 * @typedef {Seated | (Lesson & {type: "lobby"})} Picture
 */

export {};
