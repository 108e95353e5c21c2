"""The referee's verdicts on Da Vinci Code."""

from games.engine.api import JsonObject, Verdict
from games.engine.davinci import words
from games.engine.davinci.solver import Spot, blocking_tile, count_worlds
from games.engine.davinci.tiles import Tile, Value
from games.engine.davinci.view import View, tiles_in_sight
from games.engine.phrases import Words, joined


def review(before: View, move: JsonObject, after: View) -> Verdict | None:
    if move["do"] == "guess":
        spot = Spot(move["target"], move["position"])
        correct = after.rows[spot.seat][spot.position].face_up
        return _review_guess(before, spot, move["value"], correct)
    if move["do"] == "stop":
        odds = count_worlds(before)
        sentence = words.stop_sentence(odds)
        return Verdict(
            "stop", {"best": odds.best}, words.STOP_ACTION, words.STOP_ACTION, sentence, odds
        )
    return None


def _review_guess(view: View, spot: Spot, value: Value, correct: bool) -> Verdict:
    odds = count_worlds(view)
    row = view.rows[spot.seat]
    called = Tile(row[spot.position].color, value)
    candidates = list(odds.counts[spot])
    sentence: Words
    if value in candidates:
        ruled_out = None
        sentence = words.possible_sentence(odds, spot, value)
    else:
        ruled_out, sentence = why_not(view, spot, called, candidates)
    facts = {
        "correct": correct,
        "candidates": candidates,
        "probability": odds.probability(spot, value),
        "best": odds.best,
        "ruled_out": ruled_out,
    }
    action = words.guess_action(called, correct)
    sketched = joined(action, words.row_sketch(row, spot.position), by=": ")
    return Verdict("guess", facts, sketched, action, sentence, odds)


def why_not(view: View, spot: Spot, called: Tile, candidates: list[Value]) -> tuple[str, Words]:
    """The first reason that rules a call out, and its sentence."""
    row = view.rows[spot.seat]
    face_up = [(slot.color, slot.value) for each in view.rows for slot in each if slot.face_up]
    if (called.color, called.value) in face_up:
        return "face_up", words.face_up_sentence(called)
    if called in tiles_in_sight(view):
        return "own", words.own_sentence(called)
    if called.value in row[spot.position].misses:
        return "repeat", words.repeat_sentence(called)
    if blocker := blocking_tile(row, spot.position, called):
        return "order", words.order_sentence(called, blocker)
    return "counting", words.counting_sentence(called, candidates)
