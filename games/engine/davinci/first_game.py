"""A first game of Da Vinci Code. The coach misses twice, and then every tile can be worked out."""

from dataclasses import replace
from functools import partial

from games.engine.api import JsonObject, Verdict
from games.engine.davinci.solver import Odds, Spot, count_worlds
from games.engine.davinci.state import State
from games.engine.davinci.tiles import Tile, Value
from games.engine.davinci.view import View
from games.engine.phrases import Words, phrase
from games.engine.script import CHILD, COACH, Script, Step

_DEAL = {
    "rows": [["B2", "W2", "B4", "W7"], ["B0", "W0", "B6", "W6"]],
    "pile": ["B7", "W1", "B5", "W3", "B3", "W4", "B1", "W5"],
}
_OPENING_ROW = 4
# For each of the coach's turns: the tile drawn, and the wrong call on the child's highest tile.
_COACHS_TURNS = ((Tile("black", 1), 5), (Tile("white", 5), 4))
# In the order of teaching: a tile that is sure, the face-up tile that shows it, and the clue.
_CLUES = (
    ("W0", "B0", phrase("Each number comes twice: black, then white. Call my second tile.")),
    ("B0", "W0", phrase("Black comes before white. So what is my first tile?")),
    ("B0", "B1", phrase("My first tile is lower than my 1. Tap it, and call its number.")),
    ("B6", "W6", phrase("Black comes before white. So what is just before my white 6?")),
    ("W6", "W5", phrase("My last tile is higher than 5, and you hold the white 7. Call it!")),
)


def step(view: View) -> Step:
    if view.phase == "draw":
        color = max(view.pile, key=lambda each: view.pile[each])
        return Step(_before_drawing(view), {"do": "draw", "color": color})
    odds = count_worlds(view)
    if sure_step := _sure_step(view, odds):
        return sure_step
    objection = partial(_objection, is_sure=False)
    if view.phase == "again":
        words = phrase("After a right call, you may go on. Or stop, to keep your new tile hidden.")
        return Step(words, {"do": "stop"}, objection, is_shown=True)
    words = phrase("Every row rises from low to high. Tap one of my tiles, and guess its number.")
    return Step(words, _call(*odds.best_calls()[0]), objection)


def _before_drawing(view: View) -> Words:
    if len(view.rows[COACH]) == _OPENING_ROW:
        return phrase("To win, find all my hidden numbers, from 0 to 7. First, draw a tile.")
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


def _coachs_turn(state: State) -> tuple[Tile, int]:
    return _COACHS_TURNS[len(state.rows[COACH]) - _OPENING_ROW]


def coach_move(state: State) -> JsonObject:
    tile, wrong_value = _coachs_turn(state)
    if state.phase == "draw":
        return {"do": "draw", "color": tile.color}
    return _call(Spot(CHILD, len(state.rows[CHILD]) - 1), wrong_value)


def stack(state: State, seat: int, move: JsonObject) -> State:
    if seat != COACH or move["do"] != "draw":
        return state
    wanted, _ = _coachs_turn(state)
    return replace(state, pile=(wanted, *(tile for tile in state.pile if tile != wanted)))


SCRIPT = Script[State, View](
    options={"top": 7},
    shuffles=(_DEAL,),
    step=step,
    coach_move=coach_move,
    stack=stack,
    ending=phrase("You found them all! The last player with a hidden tile wins."),
)
