"""What one decision shows, and the indicators that it can show something about."""

from dataclasses import dataclass, field
from typing import Generic, Literal, NamedTuple

from games.engine.api import JsonObject, Verdict, View
from games.engine.phrases import Words, phrase


@dataclass(frozen=True)
class Outcome:
    key: str
    label: Words = field(compare=False)
    tone: Literal["good", "neutral", "bad"]


@dataclass(frozen=True, kw_only=True, eq=False)
class Indicator:
    """A measure, a skill, a pattern or a standard. No two share a key.

    Indicators are compared by identity, since their words change with the language.
    """

    key: str
    title: Words
    meaning: Words
    outcomes: tuple[Outcome, ...]


class Finding(NamedTuple):
    outcome: str
    # For a skill, how often a random answer would have passed. For a pattern, how often a
    # careless slip would have looked like it.
    chance: float = 0
    # How many steps harder than the skill's simplest task this one was.
    steps: int = 0


# By the indicator's key.
Evidence = dict[str, Finding]


@dataclass(frozen=True)
class Decision(Generic[View]):
    view: View
    move: JsonObject
    verdict: Verdict
    # Nobody hears a side guess or a puzzle's answer, so it can neither bluff nor ask a question.
    is_private: bool = False


@dataclass
class Assessment:
    evidence: Evidence = field(default_factory=dict)
    # For the live board: the kind of thing that was tried, if it can go wrong, and whether it did.
    strand: Literal["", "sums", "guesses"] = ""
    is_slip: bool = False
    # Why something that looks like an error is not marked down, or is after all.
    note: Words = ""
    # How good an example of reasoning it would make for the class. 0 for none.
    merit: float = 0


@dataclass(frozen=True, kw_only=True, eq=False)
class Measure(Indicator):
    """A plain count in a class session's report."""

    # The outcome whose share of all is given as a percentage, if that share means something.
    accuracy_of: Outcome | None = None


RIGHT = Outcome("right", phrase("right"), "good")
WRONG = Outcome("wrong", phrase("wrong"), "bad")
TAKEN = Outcome("taken", phrase("taken"), "good")
MISSED = Outcome("missed", phrase("missed"), "neutral")
SURE = Outcome("sure", phrase("sure"), "good")
POSSIBLE = Outcome("possible", phrase("possible"), "neutral")
RULED_OUT = Outcome("ruled_out", phrase("ruled out"), "bad")
GUESS_OUTCOMES = (SURE, POSSIBLE, RULED_OUT)
