/** After a wrong sum, and for its maker alone: what the cards really make, with a picture. */

import { part, setText } from "../../site/dom.js";
import { cardText, isNumber, partsOf, sumPieces, sumText } from "./notation.js";
import { numberLine } from "./number-line.js";
import { array, fractionBars, placeValueGrid } from "./pictures.js";

/** @import { Board, Slip } from "./types.js" */

const LEAST_WIDTH = 260;

/** @param {Board} board */
export function drawWrongSum(board) {
  const { isPuzzle, say, view } = board;
  const last = view.slip ?? view.log.at(-1);
  const figure = part(board, "slip");
  const [sentence, box] = [part(figure, "wrong-sum"), part(figure, "slip-picture")];
  figure.hidden = last?.kind !== "wrong_sum";
  if (last?.kind !== "wrong_sum") {
    sentence.replaceChildren();
    box.replaceChildren();
    return;
  }
  const values = { sum: sumText(board, last.cards), total: cardText(board, last.total), target: cardText(board, last.target) };
  // A typed answer has its verdict above the board.
  const sentences = view.problem ? [] : [say(last.cards.length > 1 ? "wrong-sum" : "wrong-card", values)];
  const pieces = sumPieces(last.cards);
  const first = pieces.filter((piece) => piece.comesFirst).map((piece) => piece.term);
  if (first.length) sentences.push(say("comes-first", { sum: sumText(board, first) }));

  const terms = pieces.map((piece) => piece.term);
  const slip = {
    numbers: terms.filter(isNumber),
    signs: terms.filter((term) => !isNumber(term)).join(""),
    total: last.total,
    target: last.target,
    targetName: say(view.problem ? "your-answer" : "the-target"),
    width: Math.max(box.clientWidth, LEAST_WIDTH),
    hidesTotal: board.isMyTurn && String(view.phase) === "type",
  };
  if (!view.problem && isBackward(slip)) sentences.push(say("bigger-first"));
  if (!isPuzzle && !view.slip) sentences.push(say("tries-left", { count: view.tries - view.tries_used }));
  setText(sentence, sentences.join(" "));
  box.replaceChildren(...[pictureOf(board, slip, first)].filter((each) => each !== null));
}

/**
 * A young child has not met the negative number that such a subtraction makes.
 * @param {Slip} slip
 */
function isBackward({ numbers, signs, target, total }) {
  return signs === "-" && partsOf(total).value < 0 && [...numbers, target].every((card) => partsOf(card).value > 0);
}

/**
 * @param {Board} board
 * @param {Slip} slip
 * @param {(number | string)[]} first The product within a longer sum, if there is one.
 */
function pictureOf(board, slip, first) {
  if (first.length) return array(board, { ...slip, numbers: [first[0], first[2]], signs: String(first[1]) });
  const parts = [...slip.numbers, slip.total].map(partsOf);
  const forms = new Set([...parts, ...(slip.signs ? [] : [partsOf(slip.target)])].map((each) => each.form));
  let picture = null;
  if (parts.every((each) => each.value >= 0)) {
    picture = array(board, slip);
    if (forms.has("fraction") || (forms.has("percent") && !slip.signs)) picture ??= fractionBars(board, slip);
    else if (forms.has("decimal") && !forms.has("percent")) picture ??= placeValueGrid(board, slip);
  }
  return picture ?? numberLine(board, slip);
}
