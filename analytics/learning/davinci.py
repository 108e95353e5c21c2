"""What Da Vinci Code shows of a student's deduction."""

from analytics.learning.measures import (
    GUESS_OUTCOMES,
    POSSIBLE,
    RULED_OUT,
    SURE,
    Attempt,
    Finding,
    GameMeasures,
    Measure,
    Outcome,
)
from games.engine.api import Verdict

NOTHING_SURE = Outcome("nothing_sure", "with nothing sure", "good")
SURE_CALL_LEFT = Outcome("sure_call_left", "with a sure call left", "neutral")

TILE_GUESSES = Measure(
    "tile_guesses",
    "Tile guesses",
    "Sure: the only number that fit what the student could see. Possible: one of several, hit "
    "or miss. Ruled out: it could not be right, though calling one's own tile may be a bluff.",
    GUESS_OUTCOMES,
)
STOPS = Measure(
    "stops",
    "Stops",
    "Times the student stopped after a right call, and whether a sure call was still open.",
    (NOTHING_SURE, SURE_CALL_LEFT),
)


def findings(verdict: Verdict) -> list[Finding]:
    facts = verdict.facts
    if verdict.kind == "stop":
        return [(STOPS, SURE_CALL_LEFT if facts["best"] == 1 else NOTHING_SURE)]
    if facts["ruled_out"] is not None:
        return [(TILE_GUESSES, RULED_OUT)]
    return [(TILE_GUESSES, SURE if len(facts["candidates"]) == 1 else POSSIBLE)]


def attempt(verdict: Verdict) -> Attempt | None:
    if verdict.kind == "stop":
        return None
    return Attempt("guesses", is_slip=verdict.facts["ruled_out"] is not None)


MEASURES = GameMeasures((TILE_GUESSES, STOPS), findings, attempt)
