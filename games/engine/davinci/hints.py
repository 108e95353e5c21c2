"""Hints for Da Vinci Code: where to look, which clue matters, then the answer."""

from collections.abc import Sequence

from games.engine.api import Hint
from games.engine.davinci import words
from games.engine.davinci.advice import ruled_out_values, should_go_on
from games.engine.davinci.naming import spot_name, value_name
from games.engine.davinci.solver import Odds, Spot, count_worlds
from games.engine.davinci.tiles import Value
from games.engine.davinci.view import View
from games.engine.phrases import Phrase, joined, phrase

_CLUES = {
    "face_up": phrase("Which tiles of its color are already face up? It cannot be one of those."),
    "own": phrase("Which tiles of its color do you hold? It cannot be one of those."),
    "repeat": phrase("Some calls on it have missed. It cannot be one of those."),
    "order": phrase("Look at the face-up tiles in its row. How low can it be, and how high?"),
    "counting": phrase(
        "The other hidden tiles need numbers too, in order. Leave room for them. What is left?"
    ),
}
_NO_CLUE = phrase("Rows rise from low to high. Is this tile nearer the low end or the high end?")


def hints(view: View, target: int | None, names: Sequence[str]) -> tuple[Hint, ...]:
    if view.phase not in ("guess", "again"):
        return ()
    odds = count_worlds(view)
    spot, value = min(odds.best_calls(), key=lambda call: _effort(view, odds, call[0]))
    ruled_out = ruled_out_values(view, spot, list(odds.counts[spot]))
    weightiest = max(ruled_out, key=lambda reason: len(ruled_out[reason]), default=None)
    reasons = words.narrowing_sentences(ruled_out, list(odds.counts[spot]))
    sentences = (
        phrase("Look at {tile}.", tile=spot_name(view, spot, names)),
        _NO_CLUE if weightiest is None else _CLUES[weightiest],
        joined(*reasons, _advice(view, odds, value)),
    )
    return tuple(Hint(sentence, spot.seat, spot.position) for sentence in sentences)


def _effort(view: View, odds: Odds, spot: Spot) -> int:
    """Of equally good calls, a child can follow the one that takes the least counting."""
    return len(ruled_out_values(view, spot, list(odds.counts[spot])).get("counting", ()))


def _advice(view: View, odds: Odds, value: Value) -> Phrase:
    gaps = {"value": value_name(value), "chances": words.chances(odds.best)}
    if odds.best == 1:
        return phrase("So it has to be {value}.", **gaps)
    if view.phase == "again" and should_go_on(odds) is False:
        return phrase("Even {value} has only {chances}, so it is safer to stop.", **gaps)
    return phrase("The best call is {value}, with {chances}.", **gaps)
