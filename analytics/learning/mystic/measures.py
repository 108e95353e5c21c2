"""The plain counts in a class session's report."""

from analytics.learning.evidence import (
    GUESS_OUTCOMES,
    MISSED,
    POSSIBLE,
    RIGHT,
    RULED_OUT,
    SURE,
    TAKEN,
    WRONG,
    Evidence,
    Finding,
    Measure,
    Outcome,
)
from games.engine.api import JsonObject, Verdict
from games.engine.arithmetic import parts_of
from games.engine.phrases import phrase

SHORT_MATCH_CARDS = 3

SUMS = Measure(
    key="sums",
    title=phrase("Sums, first try"),
    meaning=phrase(
        "Matches that take arithmetic: two or more cards, or one that is written unlike the "
        "target. Only the first try counts. In Teams, typed answers count too, and “Show me” "
        "counts as wrong."
    ),
    outcomes=(RIGHT, WRONG),
    accuracy_of=RIGHT,
)
SAME_CARD = Measure(
    key="same_card",
    title=phrase("Same-card matches"),
    meaning=phrase(
        "First tries with a single whole number, or with the target’s own card. They need no "
        "arithmetic, so they are counted apart."
    ),
    outcomes=(RIGHT, WRONG),
)
SHORT_MATCHES = Measure(
    key="short_matches",
    title=phrase("Short matches"),
    meaning=phrase(
        "Turns in which the hand held a match of 1 to {most} cards. Taken: the student made a "
        "match. Missed: they did not, which can be a choice and is not an error.",
        most=SHORT_MATCH_CARDS,
    ),
    outcomes=(TAKEN, MISSED),
)
CODE_GUESSES = Measure(
    key="code_guesses",
    title=phrase("Code guesses"),
    meaning=phrase(
        "Sure: the only code that fit the answers so far. Possible: one of several, hit or "
        "miss. Ruled out: an earlier answer showed that it could not be the code, though it "
        "may still be a good question."
    ),
    outcomes=GUESS_OUTCOMES,
)
MEASURES = (SUMS, SAME_CARD, SHORT_MATCHES, CODE_GUESSES)


def counted(verdict: Verdict) -> Evidence:
    facts = verdict.facts
    if verdict.kind == "guess":
        return {CODE_GUESSES.key: Finding(_guess_outcome(facts).key)}
    found = {}
    if verdict.kind == "match" and facts["try"] == 1:
        measure = SUMS if takes_arithmetic(facts) else SAME_CARD
        found[measure.key] = Finding(RIGHT.key if facts["correct"] else WRONG.key)
    if 0 < facts["shortest"] <= SHORT_MATCH_CARDS and _settles_the_turn(verdict):
        found[SHORT_MATCHES.key] = Finding(TAKEN.key if facts.get("correct") else MISSED.key)
    return found


def takes_arithmetic(match: JsonObject) -> bool:
    """Of a verdict's facts. To take one card for another does, unless both are whole numbers."""
    card, *others = match["cards"]
    forms = {parts_of(each).form for each in (card, match["target"])}
    return bool(others) or (card != match["target"] and forms != {"whole"})


def _settles_the_turn(verdict: Verdict) -> bool:
    """True of one decision a turn, so that a second try does not count a chance twice."""
    facts = verdict.facts
    return verdict.kind == "play" or facts["correct"] or facts["try"] == facts["tries"]


def _guess_outcome(facts: JsonObject) -> Outcome:
    if not facts["consistent"]:
        return RULED_OUT
    return SURE if facts["before"] == 1 else POSSIBLE
