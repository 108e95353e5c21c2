"""What Mystic Codes shows of a student's arithmetic and deduction."""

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
from games.engine.api import JsonObject, Verdict

SHORT_MATCH_CARDS = 3

RIGHT = Outcome("right", "right", "good")
WRONG = Outcome("wrong", "wrong", "bad")
TAKEN = Outcome("taken", "taken", "good")
MISSED = Outcome("missed", "missed", "neutral")

SUMS = Measure(
    "sums",
    "Sums, first try",
    "Matches of two or more cards. Only the first try of a turn counts.",
    (RIGHT, WRONG),
    accuracy_of=RIGHT,
)
SAME_CARD = Measure(
    "same_card",
    "Same-card matches",
    "First tries with a single card. They need no arithmetic, so they are counted apart.",
    (RIGHT, WRONG),
)
SHORT_MATCHES = Measure(
    "short_matches",
    "Short matches",
    f"Turns in which the hand held a match of at most {SHORT_MATCH_CARDS} cards. Taken: the "
    "student made a match. Missed: they did not, which can be a choice and is not an error.",
    (TAKEN, MISSED),
)
CODE_GUESSES = Measure(
    "code_guesses",
    "Code guesses",
    "Sure: the only code that fit the answers so far. Possible: one of several, hit or miss. "
    "Ruled out: an earlier answer showed that it could not be the code.",
    GUESS_OUTCOMES,
)


def findings(verdict: Verdict) -> list[Finding]:
    facts = verdict.facts
    if verdict.kind == "guess":
        return [(CODE_GUESSES, _guess_outcome(facts))]
    found: list[Finding] = []
    if verdict.kind == "match" and facts["try"] == 1:
        measure = SUMS if len(facts["cards"]) > 1 else SAME_CARD
        found.append((measure, RIGHT if facts["correct"] else WRONG))
    if 0 < facts["shortest"] <= SHORT_MATCH_CARDS and _settles_the_turn(verdict):
        found.append((SHORT_MATCHES, TAKEN if facts.get("correct") else MISSED))
    return found


def attempt(verdict: Verdict) -> Attempt | None:
    facts = verdict.facts
    if verdict.kind == "guess":
        return Attempt("guesses", is_slip=not facts["consistent"])
    # Matching a card with its twin says nothing of whether the sums are going well.
    if verdict.kind == "match" and (len(facts["cards"]) > 1 or not facts["correct"]):
        return Attempt("sums", is_slip=not facts["correct"])
    return None


def _settles_the_turn(verdict: Verdict) -> bool:
    """True of one decision a turn, so that a second try does not count a chance twice."""
    facts = verdict.facts
    return verdict.kind == "play" or facts["correct"] or facts["try"] == facts["tries"]


def _guess_outcome(facts: JsonObject) -> Outcome:
    if not facts["consistent"]:
        return RULED_OUT
    return SURE if facts["before"] == 1 else POSSIBLE


MEASURES = GameMeasures((SUMS, SAME_CARD, SHORT_MATCHES, CODE_GUESSES), findings, attempt)
