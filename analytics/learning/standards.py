"""Common Core standards. One is claimed only by decisions that exercised it."""

from dataclasses import dataclass

from analytics.learning.evidence import RIGHT, WRONG, Evidence, Finding, Outcome, Topic
from games.engine.phrases import Words, phrase


@dataclass(frozen=True, kw_only=True, eq=False)
class Standard(Topic):
    outcomes: tuple[Outcome, ...] = (RIGHT, WRONG)
    # The games touch on it, but do not assess it.
    is_supporting: bool = False


def _standard(code: str, meaning: Words, *, is_supporting: bool = False) -> Standard:
    return Standard(key=code, title=code, meaning=meaning, is_supporting=is_supporting)


PROPERTIES = _standard(
    "1.OA.B.3", phrase("Reordering and grouping to add three or more numbers within 20")
)
WITHIN_20 = _standard("1.OA.C.6", phrase("Adding and subtracting within 20"))
UNKNOWN_NUMBER = _standard(
    "1.OA.D.8", phrase("Finding the number that completes an equation within 20")
)
MENTAL_WITHIN_20 = _standard("2.OA.B.2", phrase("Adding and subtracting within 20 in one's head"))
WITHIN_100 = _standard("2.NBT.B.5", phrase("Adding and subtracting two-digit numbers within 100"))
SIGNED_SUMS = _standard("7.NS.A.1", phrase("Adding and subtracting with negative numbers"))
NEGATIVES = _standard("6.NS.C", phrase("Understanding negative numbers"), is_supporting=True)
PERSEVERING = _standard(
    "MP1", phrase("Making sense of a problem and its constraints"), is_supporting=True
)
STRUCTURE = _standard("MP7", phrase("Making use of structure"), is_supporting=True)

STANDARDS = (
    PROPERTIES,
    WITHIN_20,
    UNKNOWN_NUMBER,
    MENTAL_WITHIN_20,
    WITHIN_100,
    SIGNED_SUMS,
    NEGATIVES,
    PERSEVERING,
    STRUCTURE,
)


def exercised(*standards: Standard, passed: bool) -> Evidence:
    return {each.key: Finding(RIGHT.key if passed else WRONG.key) for each in standards}
