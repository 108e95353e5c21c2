"""A first game of Da Vinci Code. The coach misses twice, the second time with the pile empty."""

from dataclasses import replace
from functools import partial

from games.engine.api import CHILD, COACH, JsonObject, Script, Step, Verdict
from games.engine.davinci.solver import Odds, Spot, count_worlds
from games.engine.davinci.state import State, opening_row, tiles_of
from games.engine.davinci.tiles import Tile, Value, all_tiles, read_tiles
from games.engine.davinci.view import View
from games.engine.phrases import Words, joined, phrase

# Fewer tiles than any real game has, so that the pile runs out in the child's second turn.
_TOP = 5
_ROWS = (["W1", "B2", "W2", "B5", "W5"], ["B0", "W0", "B4", "W4"])
_PILE = ["B3", "W3", "B1"]
_COACHS_DRAW = Tile("black", 1)
_COACHS_FORFEIT = Tile("black", 4)
# In the order of teaching: a tile that is sure, the face-up tile that shows it, and the clue.
_CLUES = (
    ("W0", "B0", phrase("Each number comes twice: black, then white. Call my second tile.")),
    ("B0", "W0", phrase("Black comes before white. So what is my first tile?")),
    ("B0", "B1", phrase("My first tile is lower than my 1. Tap it, and call its number.")),
    ("B4", "W4", phrase("Black comes before white. So what is just before my white 4?")),
    ("W4", "B4", phrase("My last tile is after my black 4, and you hold the white 5. Call it!")),
)
_PAID_FROM_ROW = phrase("The pile is empty, so my miss turned up one of my own tiles.")


def step(view: View) -> Step:
    if view.phase == "draw":
        color = max(view.pile, key=lambda each: view.pile[each])
        return Step(_before_drawing(view), {"do": "draw", "color": color})
    odds = count_worlds(view)
    if sure_step := _sure_step(view, odds):
        if view.drawn is None:
            return replace(sure_step, words=joined(_PAID_FROM_ROW, sure_step.words))
        return sure_step
    objection = partial(_objection, is_sure=False)
    if view.phase == "again":
        words = phrase("After a right call, you may go on. Or stop, to keep your new tile hidden.")
        return Step(words, {"do": "stop"}, objection, is_shown=True)
    words = phrase("Every row rises from low to high. Tap one of my tiles, and guess its number.")
    return Step(words, _call(*odds.best_calls()[0]), objection)


def _before_drawing(view: View) -> Words:
    if not view.events:
        return phrase("To win, find all my hidden numbers, from 0 to 5. First, draw a tile.")
    newest = max(view.rows[CHILD], key=lambda slot: slot.id)
    if newest.face_up:
        return phrase("You missed, so your new tile is face up. I missed too: now draw!")
    return phrase("Your new tile stayed hidden. I missed, so mine is face up: now draw!")


def _sure_step(view: View, odds: Odds) -> Step | None:
    """Only for a call that one plain clue settles, as a beginner could find no other."""
    row = view.rows[COACH]
    face_up = {Tile(slot.color, slot.value).name for slot in row if slot.value is not None}
    sure = {
        Tile(row[spot.position].color, value).name: _call(spot, value)
        for spot, value in odds.best_calls()
        if odds.best == 1
    }
    for tile, shown_by, words in _CLUES:
        if tile in sure and shown_by in face_up:
            return Step(words, sure[tile], partial(_objection, is_sure=True))
    return None


def _objection(move: JsonObject, verdict: Verdict | None, *, is_sure: bool) -> Words | None:
    assert verdict is not None
    if verdict.kind == "stop":
        return phrase("You may stop, but one of my tiles is a sure call.") if is_sure else None
    if verdict.facts["ruled_out"] == "own":
        return phrase("You hold that tile yourself, so I can’t have it.")
    if verdict.facts["ruled_out"]:
        return verdict.sentence
    if is_sure and verdict.facts["probability"] < 1:
        return phrase("That might be right, but another tile is a sure call.")
    return None


def _call(spot: Spot, value: Value) -> JsonObject:
    return {"do": "guess", "target": spot.seat, "position": spot.position, "value": value}


def coach_move(state: State) -> JsonObject:
    if state.phase == "draw":
        return {"do": "draw", "color": _COACHS_DRAW.color}
    if state.phase == "reveal":
        return {"do": "reveal", "position": tiles_of(state.rows[COACH]).index(_COACHS_FORFEIT)}
    wrong_value = 3 if state.drawn else 4
    return _call(Spot(CHILD, len(state.rows[CHILD]) - 1), wrong_value)


def stack(state: State, seat: int, move: JsonObject) -> State:
    if seat != COACH or move["do"] != "draw":
        return state
    others = (tile for tile in state.pile if tile != _COACHS_DRAW)
    return replace(state, pile=(_COACHS_DRAW, *others))


def _opening() -> State:
    tiles = all_tiles(_TOP, dashes=False)
    rows = tuple(opening_row(read_tiles(row, tiles)) for row in _ROWS)
    pile = tuple(read_tiles(_PILE, tiles))
    return State(top=_TOP, dashes=False, rows=rows, cracked=(0, 0), pile=pile, phase="draw")


def ending(view: View) -> Words:
    won = phrase("You found them all! The last player with a hidden tile wins.")
    if view.drawn is None:
        return won
    # The child won before the coach could show this.
    return joined(won, phrase("Once the pile is empty, a miss turns up one of your own tiles."))


SCRIPT = Script[State, View](
    opening=_opening(),
    step=step,
    coach_move=coach_move,
    stack=stack,
    ending=ending,
)
