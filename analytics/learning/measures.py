"""The things that a report counts."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from games.engine.api import Verdict


@dataclass(frozen=True)
class Outcome:
    key: str
    label: str
    tone: Literal["good", "neutral", "bad"]


@dataclass(frozen=True)
class Measure:
    key: str
    title: str
    meaning: str
    outcomes: tuple[Outcome, ...]
    # The outcome whose share of all is given as a percentage, if that share means something.
    accuracy_of: Outcome | None = None


Finding = tuple[Measure, Outcome]


@dataclass(frozen=True)
class Attempt:
    """A decision that can be a slip: a wrong sum, or a guess that was ruled out."""

    strand: Literal["sums", "guesses"]
    is_slip: bool


@dataclass(frozen=True)
class GameMeasures:
    measures: tuple[Measure, ...]
    findings: Callable[[Verdict], list[Finding]]
    attempt: Callable[[Verdict], Attempt | None]


SURE = Outcome("sure", "sure", "good")
POSSIBLE = Outcome("possible", "possible", "neutral")
RULED_OUT = Outcome("ruled_out", "ruled out", "bad")
GUESS_OUTCOMES = (SURE, POSSIBLE, RULED_OUT)
