"""Dealing whole numbers that can make their target, and in no easier way than was meant."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations, permutations
from random import Random
from typing import NamedTuple

from analytics.learning.mystic import skills
from analytics.learning.mystic.mistakes import NEAR_MISS
from analytics.learning.mystic.problems import skills_tested
from analytics.learning.patterns import Pattern
from analytics.learning.skills import Skill
from analytics.practice.kinds.api import Order, Puzzle, nearest_first
from games.engine import mystic
from games.engine.arithmetic import PLUS_MINUS, Card, Match, Matches, numbers_in, parts_of, total_of
from games.engine.arithmetic.errors import mistaken_answers
from games.engine.arithmetic.problems import Problem
from games.engine.mystic.decks import DECKS
from games.engine.mystic.options import read_options
from games.engine.mystic.snapshots import of_sum

TRIES = 150
LURES_TRIED = 1000
# A teacher's own deck with fewer different numbers makes too few puzzles.
FEWEST_NUMBERS = 8


class Rung(NamedTuple):
    numbers_held: int
    numbers_used: int
    subtracts: bool = False


RUNGS = (
    Rung(3, 2),
    Rung(4, 2),
    Rung(3, 2, subtracts=True),
    Rung(6, 2),
    Rung(4, 3),
    Rung(5, 2, subtracts=True),
    Rung(5, 3),
    Rung(4, 3, subtracts=True),
    Rung(5, 4),
    Rung(5, 3, subtracts=True),
    Rung(6, 4),
    Rung(5, 4, subtracts=True),
)


def make(order: Order, rng: Random) -> Puzzle:
    wanted = order.skill if order.skill and order.skill.family else None
    deck = _deck(order, wanted)
    for rung in nearest_first(order.rung, len(RUNGS) - 1):
        for _ in range(TRIES):
            if puzzle := _try_a_hand(RUNGS[rung], deck, wanted, rng):
                return puzzle
    return make(Order(order.rung, {}), rng)


def probe(pattern: Pattern, order: Order, rng: Random) -> Puzzle | None:
    """The hand holds a right sum, a lure that the error would take for one, and a near miss."""
    deck = _deck(order, None if pattern == skills.OFF_BY_ONE else pattern.skill)
    for _ in range(LURES_TRIED):
        lure = _random_sum(rng.sample(deck, 2), subtracts=rng.random() < 0.5)
        for target in _mistaken(pattern, lure):
            puzzle = _around_lure(pattern, lure, target, deck, rng)
            if puzzle and target >= min(*deck, 0):
                return puzzle
    return None


def _deck(order: Order, skill: Skill | None) -> list[int]:
    options = order.options
    if skill is not None:
        own = (each.options for each in mystic.GAME.presets if each.key == skill.preset)
        options = next(own, {})
    numbers = _whole(read_options(options, seats=2).deck)
    return numbers if len(set(numbers)) >= FEWEST_NUMBERS else _whole(DECKS["standard"])


def _random_sum(numbers: Sequence[int], *, subtracts: bool) -> Match:
    return (*numbers[:-1], "-", numbers[-1]) if subtracts else tuple(numbers)


def _try_a_hand(rung: Rung, deck: list[int], skill: Skill | None, rng: Random) -> Puzzle | None:
    numbers = rng.sample(deck, rung.numbers_held)
    meant = _random_sum(numbers[: rung.numbers_used], subtracts=rung.subtracts)
    target = int(total_of(meant))
    # A class without negative cards has not met negative numbers.
    if target < min(*deck, 1):
        return None
    hand = _hand(numbers, has_sign=rung.subtracts)
    simplest = Matches(hand, target).simplest()
    assert simplest is not None
    if len(simplest) != len(meant) or ("-" in simplest) != rung.subtracts:
        return None
    if skill is not None and skill not in skills_tested(Problem.of(simplest), target):
        return None
    return Puzzle(of_sum(hand, target))


def _hand(numbers: Sequence[int], *, has_sign: bool) -> tuple[Card, ...]:
    return (*sorted(numbers), PLUS_MINUS) if has_sign else tuple(sorted(numbers))


def _mistaken(pattern: Pattern, match: Match) -> list[int]:
    return sorted(_whole(mistaken_answers(pattern.key, Problem.of(match))))


def _whole(cards: Iterable[Card]) -> list[int]:
    return [parts.top for parts in map(parts_of, numbers_in(cards)) if parts.form == "whole"]


def _around_lure(
    pattern: Pattern, lure: Match, target: int, deck: list[int], rng: Random
) -> Puzzle | None:
    subtracts = "-" in lure
    right = _pair_for(target, deck, rng, subtracts=subtracts)
    miss = rng.choice([-NEAR_MISS, NEAR_MISS])
    near = _pair_for(target + miss, deck, rng, subtracts=subtracts)
    if right is None or near is None or not _mistaken(pattern, right):
        return None
    numbers = sorted(set(_whole((*lure, *right, *near))))
    hand = _hand(numbers, has_sign=subtracts)
    wrong = [each for each in _pairs(numbers, subtracts=subtracts) if total_of(each) != target]
    lures = [each for each in wrong if target in _mistaken(pattern, each)]
    slips = [
        each for each in wrong if each in lures or abs(int(total_of(each)) - target) <= NEAR_MISS
    ]
    if target in numbers or not 0 < len(lures) <= len(slips) / 2:
        return None
    return Puzzle(of_sum(hand, target), lure=round(len(lures) / len(slips), 4))


def _pair_for(total: int, deck: list[int], rng: Random, *, subtracts: bool) -> Match | None:
    numbers = set(deck)
    pairs = [(total + each if subtracts else total - each, each) for each in sorted(numbers)]
    found = [(one, other) for one, other in pairs if one in numbers and one != other]
    return _random_sum(rng.choice(found), subtracts=subtracts) if found else None


def _pairs(numbers: Sequence[int], *, subtracts: bool) -> Iterator[Match]:
    yield from combinations(numbers, 2)
    if subtracts:
        yield from ((one, "-", other) for one, other in permutations(numbers, 2))
