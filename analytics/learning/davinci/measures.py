"""The plain counts in a class session's report."""

from analytics.learning.evidence import (
    GUESS_OUTCOMES,
    POSSIBLE,
    RULED_OUT,
    SURE,
    Evidence,
    Finding,
    Measure,
    Outcome,
)
from games.engine.api import Verdict
from games.engine.phrases import phrase

NOTHING_SURE = Outcome("nothing_sure", phrase("with nothing sure"), "good")
SURE_CALL_LEFT = Outcome("sure_call_left", phrase("with a sure call left"), "neutral")

TILE_GUESSES = Measure(
    key="tile_guesses",
    title=phrase("Tile guesses"),
    meaning=phrase(
        "Sure: the only number that fit what the student could see. Possible: one of several, "
        "hit or miss. Ruled out: it could not be right, though calling one's own tile may be a "
        "bluff."
    ),
    outcomes=GUESS_OUTCOMES,
)
STOPS = Measure(
    key="stops",
    title=phrase("Stops"),
    meaning=phrase(
        "Times the student stopped after a right call, and whether a sure call was still open."
    ),
    outcomes=(NOTHING_SURE, SURE_CALL_LEFT),
)
MEASURES = (TILE_GUESSES, STOPS)


def counted(verdict: Verdict) -> Evidence:
    facts = verdict.facts
    if verdict.kind == "stop":
        return {STOPS.key: Finding(SURE_CALL_LEFT.key if facts["best"] == 1 else NOTHING_SURE.key)}
    if facts["ruled_out"] is not None:
        return {TILE_GUESSES.key: Finding(RULED_OUT.key)}
    return {TILE_GUESSES.key: Finding(SURE.key if len(facts["candidates"]) == 1 else POSSIBLE.key)}
