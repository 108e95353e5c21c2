"""Dealing a puzzle's hand and target as a game with a topic would."""

from collections.abc import Iterator, Sequence
from itertools import permutations
from random import Random

from analytics.learning.patterns import Pattern
from analytics.practice.kinds.api import Order, Puzzle
from analytics.practice.kinds.sources import Source
from games.engine.arithmetic import Card, Hand, Matches, value_of
from games.engine.arithmetic.dealing import deal_hand, deal_target
from games.engine.arithmetic.errors import mistaken_answers, worth
from games.engine.arithmetic.problems import Problem
from games.engine.mystic.snapshots import of_sum

TRIES = 12
# A hand grows from the first to the second as puzzles get harder, by one card in so many rungs.
FEWEST_CARDS, MOST_CARDS = 4, 7
RUNGS_A_CARD = 3
CARDS_WITH_A_LURE = 6


def make(sources: Sequence[Source], order: Order, rng: Random) -> Puzzle | None:
    size = min(FEWEST_CARDS + order.rung // RUNGS_A_CARD, MOST_CARDS)
    skill = order.skill if order.skill and order.skill.family else None
    for source in sources:
        for hand, target, right in _deals(source, size, source.errors, rng):
            if skill is None or source.tests(skill, right):
                return _puzzle(source, hand, target)
    return None


def probe(sources: Sequence[Source], pattern: Pattern, rng: Random) -> Puzzle | None:
    for source in sources:
        for hand, target, _ in _deals(source, CARDS_WITH_A_LURE, [pattern.key], rng):
            if _holds_lure(source, hand, target, pattern):
                return _puzzle(source, hand, target)
    return None


def _deals(
    source: Source, size: int, errors: Sequence[str], rng: Random
) -> Iterator[tuple[Hand, Card, Problem]]:
    """Each with its easiest match, which is a problem of this level."""
    level = source.level
    # A teacher's own deck may hold no problem at all.
    for _ in range(TRIES if level.draw(rng) else 0):
        hand = tuple(deal_hand(level, size, errors, rng))
        target = deal_target(hand, level, source.rules, errors, rng)
        if target is not None and target not in hand:
            easiest = Problem.of(Matches(hand, value_of(target), source.rules).simplest() or ())
            if easiest.signs in level.signs and level.problem(easiest.cards, easiest.signs):
                yield hand, target, easiest


def _holds_lure(source: Source, hand: Hand, target: Card, pattern: Pattern) -> bool:
    picks = (
        source.level.problem(cards, signs)
        for signs in source.level.signs
        for cards in permutations(hand, len(signs) + 1)
    )
    answers = (each for pick in filter(None, picks) for each in mistaken_answers(pattern.key, pick))
    return value_of(target) in map(worth, answers)


def _puzzle(source: Source, hand: Hand, target: Card) -> Puzzle:
    return Puzzle(of_sum(hand, target, source.rules, source.decimal_mark))
