"""Verdicts on Da Vinci Code, in words that a ten-year-old can follow."""

from games.engine.davinci.solver import Odds, Spot
from games.engine.davinci.tiles import DASH, Tile, Value
from games.engine.davinci.view import SlotView
from games.engine.words import count_of, one_of

STOP_ACTION = "Stopped after a right call"
_SQUARES = {"black": "■", "white": "□"}
_REASONS = {
    "face_up": "already face up",
    "own": "among your own tiles",
    "repeat": "already missed on this tile",
    "order": "out of order with a face-up tile in the row",
    "counting": "the other hidden tiles could not all be filled in",
}


def guess_action(row: tuple[SlotView, ...], spot: Spot, value: Value, correct: bool) -> str:
    shown = " ".join(
        f"[{_slot(slot)}]" if position == spot.position else _slot(slot)
        for position, slot in enumerate(row)
    )
    outcome = "hit" if correct else "miss"
    return f"Called {_value(value)} on a {row[spot.position].color} tile, a {outcome}: {shown}"


def possible_sentence(odds: Odds, spot: Spot, value: Value) -> str:
    candidates = list(odds.counts[spot])
    if len(candidates) == 1:
        return f"It had to be {_value(value)}: nothing else fits."
    probability = odds.probability(spot, value)
    start = f"It could be {_values(candidates)}, and {_value(value)} had {_chances(probability)}."
    if odds.best == 1:
        return f"{start} Another tile was sure: it had to be {_value(odds.best_calls()[0][1])}."
    if _in_hundred(odds.best) > _in_hundred(probability):
        return f"{start} The best call had about {_in_hundred(odds.best)}."
    return f"{start} That was about as good as any call."


def stop_sentence(odds: Odds) -> str:
    if odds.best == 1:
        sure_value = _value(odds.best_calls()[0][1])
        return f"A sure call was still open: one tile had to be {sure_value}."
    return f"No call was sure: the best had {_chances(odds.best)}."


def face_up_sentence(called: Tile) -> str:
    return _cannot_be(called, f"{_tile(called)} is already face up")


def own_sentence(called: Tile) -> str:
    reason = _cannot_be(called, f"you hold {_tile(called)} yourself")
    return f"{reason} That's a slip, unless you were bluffing."


def repeat_sentence(called: Tile) -> str:
    return _cannot_be(called, "that was already called on this tile, and it missed")


def order_sentence(called: Tile, blocker: Tile) -> str:
    assert called.rank is not None
    assert blocker.rank is not None
    side = "right" if called.rank < blocker.rank else "left"
    reason = f"it sits to the {side} of {_tile(blocker)}"
    if called.value == blocker.value:
        reason += ", and black comes before white"
    return _cannot_be(called, reason)


def counting_sentence(called: Tile, candidates: list[Value]) -> str:
    reason = _cannot_be(called, "that leaves no way to fill in the other hidden tiles")
    return f"{reason} It could only be {_values(candidates)}."


def narrowing_sentences(
    ruled_out: dict[str, list[Value]], candidates: list[Value]
) -> tuple[str, ...]:
    steps = [
        f"Not {_values(ruled_out[reason])}: {because}."
        for reason, because in _REASONS.items()
        if reason in ruled_out
    ]
    return (*steps, f"That leaves {_values(candidates)}.")


def _cannot_be(called: Tile, reason: str) -> str:
    return f"It can't be {_value(called.value)}: {reason}."


def _value(value: Value) -> str:
    return "a dash" if value == DASH else str(value)


def _values(values: list[Value]) -> str:
    return one_of([_value(value) for value in values])


def _tile(tile: Tile) -> str:
    return f"the {tile.color} {'dash' if tile.value == DASH else tile.value}"


def _slot(slot: SlotView) -> str:
    return f"{_SQUARES[slot.color]}{'?' if slot.value is None else slot.value}"


def _in_hundred(probability: float) -> int:
    # Rounding must not turn a possible call into a hopeless or a sure one.
    return min(max(round(100 * probability), 1), 99)


def _chances(probability: float) -> str:
    return f"about {count_of(_in_hundred(probability), 'chance')} in 100"
