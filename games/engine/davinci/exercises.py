"""Judging a call that is no move, and so turns up no tile."""

from games.engine.api import Exercises, JsonObject, Poll, Verdict
from games.engine.davinci import hints, snapshots, words
from games.engine.davinci.bot import STOP
from games.engine.davinci.naming import tile_name, value_name
from games.engine.davinci.review import why_not
from games.engine.davinci.rules import hidden_position, read_value
from games.engine.davinci.solver import Spot, count_worlds
from games.engine.davinci.tiles import Tile
from games.engine.davinci.view import View
from games.engine.phrases import Words, joined, phrase
from games.engine.seats import opponent


def judge(view: View, move: JsonObject) -> Verdict:
    spot, called = _read_call(view, move)
    odds = count_worlds(view)
    candidates = list(odds.counts[spot])
    follows = called.value in candidates
    reason, why = (None, "") if follows else why_not(view, spot, called, candidates)
    facts = {
        "follows": follows,
        "candidates": candidates,
        "probability": odds.probability(spot, called.value),
        "best": odds.best,
        "ruled_out": reason,
    }
    action = phrase("Called {tile}", tile=tile_name(called))
    sketched = joined(action, words.row_sketch(view.rows[spot.seat], spot.position), by=": ")
    return Verdict("guess", facts, sketched, action, _sentence(called, reason, why), odds)


def _read_call(view: View, move: JsonObject) -> tuple[Spot, Tile]:
    assert view.seat is not None
    still_in = [seat for seat, row in enumerate(view.rows) if not all(each.face_up for each in row)]
    target = opponent(move["target"], view.seat, len(view.rows), still_in)
    row = view.rows[target]
    position = hidden_position(row, move["position"])
    value = read_value(move["value"], view.top, view.dashes)
    return Spot(target, position), Tile(row[position].color, value)


def _sentence(called: Tile, reason: str | None, why: Words) -> Words:
    """It never lists what the tile could be, which would be a hint for the next real call."""
    gaps = {"value": value_name(called.value), "tile": tile_name(called)}
    match reason:
        case None:
            return phrase("It could be {value}: that fits everything you can see.", **gaps)
        case "own":
            return phrase("It can't be {value}: you hold {tile} yourself.", **gaps)
        case "counting":
            return phrase(
                "It can't be {value}: that leaves no way to fill in the other hidden tiles.", **gaps
            )
        case _:
            return why


def _knowledge(view: View, move: JsonObject) -> str:
    spot = Spot(move["target"], move["position"])
    candidates = ",".join(map(str, count_worlds(view).counts[spot]))
    return f"{spot.seat}:{view.rows[spot.seat][spot.position].id}:{candidates}"


def _poll(view: View) -> Poll | None:
    if view.phase == "guess":
        question = phrase("Which tile should we call, and what is it?")
        return Poll(question, {"do": "guess"}, phrase("I can’t find one"))
    if view.phase == "again":
        question = phrase("Should we call another tile, or stop?")
        return Poll(question, {"do": "guess"}, phrase("Stop here"), STOP)
    return None


def _answer_name(view: View, move: JsonObject) -> Words:
    spot, called = _read_call(view, move)
    return phrase("Tile {number} is {tile}", number=spot.position + 1, tile=tile_name(called))


EXERCISES = Exercises[View](
    invites_side_guess=lambda view: view.phase not in ("arrange", "over"),
    judge=judge,
    knowledge=_knowledge,
    snapshot=snapshots.snapshot,
    restore=snapshots.restore,
    hints=hints.hints,
    poll=_poll,
    answer_name=_answer_name,
)
