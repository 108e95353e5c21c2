"""The topics whose cards are whole numbers."""

from functools import lru_cache

from games.engine.arithmetic.cards import Hand
from games.engine.arithmetic.levels import Level
from games.engine.arithmetic.matches import MatchRules, total_of, with_signs
from games.engine.arithmetic.problems import Problem
from games.engine.arithmetic.topics.topic import Levels, Topic
from games.engine.phrases import Words, phrase

TABLES = range(2, 13)


def wholes(first: int, last: int) -> Hand:
    return tuple(range(first, last + 1))


def _regroups(problem: Problem) -> bool:
    return problem.steps[0].regroups


SUMS = Topic(
    key="sums",
    title=phrase("Adding and subtracting"),
    grades=(2, 3),
    years=(2, 3),
    standards=("2.OA.B.2", "2.NBT.B.5", "3.NBT.A.2"),
    rules=MatchRules(2, ("-",)),
    errors=("off_by_one", "reversed", "dropped_carry", "smaller_from_larger"),
    levels=(
        Level(phrase("Adding to 10"), [wholes(1, 7)], ("+",), lambda each: each.total <= 10),
        Level(
            phrase("Adding and subtracting to 20"),
            [wholes(2, 16)],
            ("+", "-"),
            lambda each: each.total <= 20,
        ),
        Level(
            phrase("To 100, with no carrying or borrowing"),
            [wholes(11, 78)],
            ("+", "-"),
            lambda each: each.total <= 100 and not _regroups(each),
        ),
        Level(
            phrase("To 100, with carrying and borrowing"),
            [wholes(13, 78)],
            ("+", "-"),
            lambda each: each.total <= 100 and _regroups(each),
        ),
        Level(phrase("To 1,000"), [wholes(105, 789)], ("+", "-"), lambda each: each.total > 20),
    ),
)

# For each level: its tables unless the teacher chooses others, and what they are multiplied by.
_FACTS = (
    ((2, 5, 10), range(11)),
    ((3, 4), range(11)),
    ((6, 7, 8, 9), range(2, 11)),
    ((6, 7, 8, 9, 11, 12), range(3, 13)),
)
_FACTORS_WITH_CHOSEN_TABLES = (range(6), range(11), range(3, 11), range(6, 13))


def _facts(tables: tuple[int, ...]) -> list[tuple[Words, tuple[int, ...], range]]:
    chosen = [(tables, factors) for factors in _FACTORS_WITH_CHOSEN_TABLES] if tables else _FACTS
    return [
        (
            phrase(
                "Tables of {tables}, up to × {last}",
                tables=", ".join(map(str, own)),
                last=factors[-1],
            ),
            own,
            factors,
        )
        for own, factors in chosen
    ]


def _times_level(summary: Words, tables: tuple[int, ...], factors: range) -> Level:
    def is_fact(problem: Problem) -> bool:
        one, other = problem.cards
        return (one in tables and other in factors) or (other in tables and one in factors)

    # With the tables' own cards more often, any few cards are likely to hold a fact.
    return Level(summary, [(*factors, *tables, *tables)], ("×",), is_fact)


def _division_level(summary: Words, tables: tuple[int, ...], factors: range) -> Level:
    quotients = [factor for factor in factors if factor > 1]

    def is_fact(problem: Problem) -> bool:
        divisor, quotient = problem.cards[1], problem.total
        return divisor in tables and quotient in quotients

    # One table a hand, so that its divisor goes into every other card.
    decks = [(*(table * each for each in quotients), *[table] * len(quotients)) for table in tables]
    return Level(summary, decks, ("÷",), is_fact)


@lru_cache(maxsize=64)
def _times_levels(tables: tuple[int, ...]) -> Levels:
    return tuple(_times_level(*each) for each in _facts(tables))


@lru_cache(maxsize=64)
def _division_levels(tables: tuple[int, ...]) -> Levels:
    return tuple(_division_level(*each) for each in _facts(tables))


TIMES_TABLES = Topic(
    key="times_tables",
    title=phrase("Times tables"),
    grades=(3, 4),
    years=(2, 4),
    standards=("3.OA.C.7", "3.OA.A.4"),
    rules=MatchRules(2, ("×",)),
    hand=9,
    errors=("table_neighbor", "added_for_times", "times_zero_or_one"),
    levels=_times_levels(()),
    with_tables=_times_levels,
)
DIVISION_FACTS = Topic(
    key="division_facts",
    title=phrase("Division facts"),
    grades=(3, 4),
    years=(2, 4),
    standards=("3.OA.C.7", "3.OA.A.4"),
    rules=MatchRules(2, ("÷",)),
    hand=9,
    errors=("table_neighbor", "reversed_division"),
    levels=_division_levels(()),
    with_tables=_division_levels,
)


def _stays_whole(problem: Problem) -> bool:
    """And within 100. A division that comes first must come out whole too."""
    start = total_of(with_signs(problem.cards[:2], problem.signs[0]))
    is_start_fine = problem.signs[0] != "÷" or start.denominator == 1
    return is_start_fine and problem.total.denominator == 1 and problem.total <= 100


_WITH_DIVIDENDS = (*wholes(2, 6), *wholes(2, 6), 8, 9, 10, 12, 18, 20, 24)
ORDER_OF_OPERATIONS = Topic(
    key="order_of_operations",
    title=phrase("Order of operations"),
    grades=(5, 6),
    years=(6, 7),
    standards=("6.EE.A.2c",),
    rules=MatchRules(3, ("-", "×", "÷")),
    hand=7,
    errors=("left_to_right",),
    levels=(
        Level(phrase("Adding a product"), [wholes(2, 6)], ("+×", "×+"), _stays_whole),
        Level(
            phrase("Adding and subtracting with a product"),
            [(*wholes(2, 9), 12, 20, 30)],
            ("+×", "×+", "-×", "×-"),
            _stays_whole,
        ),
        Level(
            phrase("With division too"),
            [_WITH_DIVIDENDS],
            ("+×", "×+", "-×", "×-", "+÷", "÷+", "-÷", "÷-"),
            _stays_whole,
        ),
        Level(
            phrase("Any two signs, with larger numbers"),
            [(*_WITH_DIVIDENDS, 7, 15, 30, 36, 48, 60)],
            ("+×", "×+", "-×", "×-", "+÷", "÷+", "-÷", "÷-", "÷×", "×÷"),
            _stays_whole,
        ),
    ),
)
