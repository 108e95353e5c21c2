"""Verdicts on Da Vinci Code, in words that a ten-year-old can follow."""

from games.engine.davinci.naming import tile_name, value_name, values_named
from games.engine.davinci.solver import Odds, Spot
from games.engine.davinci.tiles import Tile, Value
from games.engine.davinci.view import SlotView
from games.engine.phrases import Phrase, Words, counted, joined, phrase

STOP_ACTION = phrase("Stopped after a right call")
_SQUARES = {"black": "■", "white": "□"}
_A_TILE = {"black": phrase("a black tile"), "white": phrase("a white tile")}
_REASONS = {
    "face_up": phrase("already face up"),
    "own": phrase("among your own tiles"),
    "repeat": phrase("already missed on this tile"),
    "order": phrase("out of order with a face-up tile in the row"),
    "counting": phrase("the other hidden tiles could not all be filled in"),
}


def guess_action(called: Tile, correct: bool) -> Phrase:
    gaps = {"value": value_name(called.value), "a_tile": _A_TILE[called.color]}
    if correct:
        return phrase("Called {value} on {a_tile}, a hit", **gaps)
    return phrase("Called {value} on {a_tile}, a miss", **gaps)


def row_sketch(row: tuple[SlotView, ...], marked: int) -> str:
    return " ".join(
        f"[{_slot(slot)}]" if position == marked else _slot(slot)
        for position, slot in enumerate(row)
    )


def possible_sentence(odds: Odds, spot: Spot, value: Value) -> Phrase:
    candidates = list(odds.counts[spot])
    if len(candidates) == 1:
        return phrase("It had to be {value}: nothing else fits.", value=value_name(value))
    probability = odds.probability(spot, value)
    start = phrase(
        "It could be {values}, and {value} had {chances}.",
        values=values_named(candidates),
        value=value_name(value),
        chances=chances(probability),
    )
    if odds.best == 1:
        end = phrase("Another tile was sure: it had to be {value}.", value=_best_value(odds))
    elif _in_hundred(odds.best) > _in_hundred(probability):
        end = phrase("The best call had about {best}.", best=_in_hundred(odds.best))
    else:
        end = phrase("That was about as good as any call.")
    return joined(start, end)


def stop_sentence(odds: Odds) -> Phrase:
    if odds.best == 1:
        return phrase(
            "A sure call was still open: one tile had to be {value}.", value=_best_value(odds)
        )
    return phrase("No call was sure: the best had {chances}.", chances=chances(odds.best))


def face_up_sentence(called: Tile) -> Phrase:
    return phrase(
        "It can't be {value}: {tile} is already face up.",
        value=value_name(called.value),
        tile=tile_name(called),
    )


def own_sentence(called: Tile) -> Phrase:
    return phrase(
        "It can't be {value}: you hold {tile} yourself. That's a slip, unless you were bluffing.",
        value=value_name(called.value),
        tile=tile_name(called),
    )


def repeat_sentence(called: Tile) -> Phrase:
    return phrase(
        "It can't be {value}: that was already called on this tile, and it missed.",
        value=value_name(called.value),
    )


def order_sentence(called: Tile, blocker: Tile) -> Phrase:
    assert called.rank is not None
    assert blocker.rank is not None
    if called.rank < blocker.rank:
        where = phrase("it sits to the right of {tile}", tile=tile_name(blocker))
    else:
        where = phrase("it sits to the left of {tile}", tile=tile_name(blocker))
    gaps = {"value": value_name(called.value), "where": where}
    if called.value == blocker.value:
        return phrase("It can't be {value}: {where}, and black comes before white.", **gaps)
    return phrase("It can't be {value}: {where}.", **gaps)


def counting_sentence(called: Tile, candidates: list[Value]) -> Phrase:
    return phrase(
        "It can't be {value}: that leaves no way to fill in the other hidden tiles. "
        "It could only be {values}.",
        value=value_name(called.value),
        values=values_named(candidates),
    )


def narrowing_sentences(
    ruled_out: dict[str, list[Value]], candidates: list[Value]
) -> tuple[Phrase, ...]:
    steps = [
        phrase("Not {values}: {because}.", values=values_named(ruled_out[reason]), because=because)
        for reason, because in _REASONS.items()
        if reason in ruled_out
    ]
    return (*steps, phrase("That leaves {values}.", values=values_named(candidates)))


def chances(probability: float) -> Phrase:
    return counted(
        "about {count} chance in 100", "about {count} chances in 100", _in_hundred(probability)
    )


def _best_value(odds: Odds) -> Words:
    return value_name(odds.best_calls()[0][1])


def _slot(slot: SlotView) -> str:
    return f"{_SQUARES[slot.color]}{'?' if slot.value is None else slot.value}"


def _in_hundred(probability: float) -> int:
    # Rounding must not turn a possible call into a hopeless or a sure one.
    return min(max(round(100 * probability), 1), 99)
