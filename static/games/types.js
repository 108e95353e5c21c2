/**
 * @template View
 * @typedef {object} TableMessage
 * @property {"view"} type
 * @property {number | string} [table] A number for a live table.
 * @property {number} version
 * @property {string} game
 * @property {number} seat Null for the public, who never have a turn.
 * @property {string[]} players
 * @property {number[]} [computers] The seats that a computer plays.
 * @property {number[]} waiting_for
 * @property {number[] | null} standings
 * @property {boolean} ended_early
 * @property {View} view
 * @property {number} [team_seconds] The time that a team has left.
 * @property {Record<string, boolean>} [allows]
 * @property {boolean} [watching] The viewer is no player.
 * @property {boolean} [covered] A computer is playing for the viewer.
 * @property {Move | null} [judged] The move that a replay is at, or a puzzle's right answer.
 * @property {string} [task] The position is a puzzle.
 * @property {boolean} [coached] A coach or a teacher leads the game, so the board has no tools or log.
 * @property {Move | null} [suggested] What the coach would tap.
 */

/**
 * @typedef {{do?: string, target?: number, position?: number} & Record<string, any>} Move
 * @typedef {{follows: boolean, sentence: string}} SideVerdict
 * @typedef {{sentence: string, target: number | null, position: number | null, cards: (number | string)[]}} Hint
 * @typedef {{table: number, version: number, hints: Hint[][], verdict: SideVerdict | null, can_side_guess: boolean}} HelpGiven
 * @typedef {import("./board.js").Board<any>} Board
 */

/**
 * What a pencil can mark: one line of choices for each tile or code slot.
 * @typedef {object} Sheet
 * @property {string} title
 * @property {{key: string, label: string, choices: {value: string, label: string, draw: (node: HTMLElement) => void}[]}[]} lines
 */

/**
 * What each game gives its board.
 * @typedef {object} Game
 * @property {() => void} draw
 * @property {(view: any) => any} withoutSecrets The view, less what only this seat knows.
 * @property {() => object} choices What the player has selected and not yet sent, as JSON.
 * @property {(choices: any) => void} restoreChoices Selects those again, after a reload.
 * @property {() => void} forgetChoices Drops what the player had selected, because the game has moved on.
 * @property {() => string} prompt What the player should do, or whom they wait for.
 * @property {() => string} [promptForWatchers] In a game that waits for nobody.
 * @property {(event: any) => string} describe One line of the log.
 * @property {(earlier: any) => string[]} unlogged What has changed since an earlier view with no line in the log.
 * @property {(event: any) => void} act Shows an event that has just happened, with motion and sound.
 * @property {() => string | null} sideChance Names the present chance of a side guess, if there is one.
 * @property {() => {target: number | null} | null} hintTopic What a hint would be about, if one can be had.
 * @property {() => Sheet} sheet
 */

export {};
