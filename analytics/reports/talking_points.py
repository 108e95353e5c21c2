"""What a class can talk over after its games. Nothing here names a student."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from analytics.learning.catalog import PATTERNS
from analytics.learning.patterns import SHOWN, Pattern
from classroom.models import ClassSession
from games.engine.api import JsonObject
from games.engine.arithmetic import Card, Match, card_name, total_of, written_sum
from games.engine.arithmetic.problems import Problem
from games.engine.arithmetic.writing import write_like

MOST_EXAMPLES = 3
MOST_WAYS = 8


class Attempt(NamedTuple):
    """A first try at a target, or a typed answer."""

    student_id: int | None
    cards: Match
    taken_for: Card
    is_right: bool
    # The keys of the patterns that it fits.
    patterns: list[str]


class MixUp(NamedTuple):
    # None if the slips fit no known error.
    pattern: Pattern | None
    claims: list[str]
    corrections: list[str]


class Ways(NamedTuple):
    target: str
    sums: list[str]


def attempts_in(session: ClassSession) -> list[Attempt]:
    """Of games that have ended."""
    ended = session.reviews.exclude(move__table__ended_at=None)
    found = ended.filter(kind__in=["match", "answer"]).order_by("pk")
    rows = found.values_list("student", "facts", "evidence")
    return [_attempt(*row) for row in rows if row[1]["try"] == 1]


def _attempt(student_id: int | None, facts: JsonObject, evidence: JsonObject) -> Attempt:
    fitting = [key for key, found in evidence.items() if key in PATTERNS and found[0] == SHOWN.key]
    taken_for = facts["answer"] if "answer" in facts else facts["target"]
    return Attempt(student_id, tuple(facts["cards"]), taken_for, facts["correct"], fitting)


def commonest_mix_up(attempts: Sequence[Attempt], decimal_mark: str) -> MixUp | None:
    """The error that the most students' answers fit, with the slips that were made most often."""
    slips = [each for each in attempts if not each.is_right]
    by_pattern = {key: [each for each in slips if key in each.patterns] for key in PATTERNS}
    key = max(by_pattern, key=lambda key: len({each.student_id for each in by_pattern[key]}))
    times: dict[tuple[Match, Card], int] = defaultdict(int)
    for slip in by_pattern[key] or slips:
        times[slip.cards, slip.taken_for] += 1
    # One slip that no known error explains is nothing to talk about.
    telling = [each for each in times if by_pattern[key] or times[each] > 1]
    examples = sorted(telling, key=lambda each: -times[each])[:MOST_EXAMPLES]
    if not examples:
        return None
    return MixUp(
        PATTERNS[key] if by_pattern[key] else None,
        [_equation(*each, decimal_mark) for each in examples],
        [_correction(*each, decimal_mark) for each in examples],
    )


def _equation(cards: Match, total: Card, decimal_mark: str) -> str:
    return f"{written_sum(cards, decimal_mark)} = {card_name(total, decimal_mark)}"


def _correction(cards: Match, taken_for: Card, decimal_mark: str) -> str:
    if len(cards) == 1:
        return _equation(cards, taken_for, decimal_mark).replace("=", "≠")
    return _equation(cards, write_like(total_of(cards), cards), decimal_mark)


def most_ways(attempts: Sequence[Attempt], decimal_mark: str) -> Ways | None:
    """The target that was made in the most ways. The same cards in another order are one way."""
    by_target: dict[Card, dict[tuple[str, ...], Match]] = defaultdict(dict)
    for each in attempts:
        if each.is_right and each.cards != (each.taken_for,):
            made = Problem.of(each.cards)
            by_target[each.taken_for].setdefault(
                tuple(sorted([*map(str, made.cards), *made.signs])), each.cards
            )
    target = max(by_target, key=lambda each: len(by_target[each]), default=None)
    if target is None or len(by_target[target]) < 2:
        return None
    sums = [written_sum(cards, decimal_mark) for cards in by_target[target].values()]
    return Ways(card_name(target, decimal_mark), sums[:MOST_WAYS])
