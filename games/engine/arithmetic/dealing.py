"""Dealing hands that hold problems, and targets that a hand can make.

Often a target has a lure as well: other cards that a child with some error would take for it.
"""

from collections.abc import Sequence
from itertools import permutations
from random import Random
from typing import NamedTuple

from games.engine.arithmetic.cards import Card, Hand, Number, divided, is_card, numbers_in, value_of
from games.engine.arithmetic.errors import mistaken_answers
from games.engine.arithmetic.levels import Level
from games.engine.arithmetic.matches import MatchRules, divides_by_zero, total_of, with_signs
from games.engine.arithmetic.problems import Problem
from games.engine.arithmetic.solver import Matches

HANDS_WITH_A_LURE = 0.6
LURES_TRIED = 15
# Dealing happens within a move, so it looks at no more than this many picks from a hand.
MOST_PICKS = 120
MOST_TARGETS_COMPARED = 6
QUESTIONS_TRIED = 40


class _Plan(NamedTuple):
    problem: Problem
    target: Card
    # The cards that some error would take for the target.
    lure: Hand = ()


def deal_hand(level: Level, size: int, errors: Sequence[str], rng: Random) -> list[Card]:
    cards: list[Card] = []
    if lured := _perhaps_lured(level, errors, rng):
        cards += lured.problem.cards + lured.lure
    deck = rng.choice(level.decks)
    while len(cards) < size:
        if problem := level.draw(rng, deck):
            cards += problem.cards
    return rng.sample(cards[:size], size)


def deal_target(
    hand: Hand, level: Level, rules: MatchRules, errors: Sequence[str], rng: Random
) -> Card | None:
    """None if the hand holds no problem of this level."""
    picks = [
        (cards, signs)
        for signs in level.signs
        if rules.can_lay(signs, hand)
        for cards in permutations(numbers_in(hand), len(signs) + 1)
    ]
    picks = rng.sample(picks, min(len(picks), MOST_PICKS))
    problems = [problem for pick in picks if (problem := level.problem(*pick))]
    plain = [rng.choice(level.targets(problem)) for problem in problems]
    lured = _lured_targets(problems, level, errors, rng)
    # The target's twin is a match that takes no arithmetic.
    targets = [target for target in dict.fromkeys(lured + plain) if target not in hand]
    for target in targets[:MOST_TARGETS_COMPARED]:
        if _has_no_shortcut(hand, target, level, rules):
            return target
    return next(iter(targets + plain), None)


def deal_match(
    level: Level, size: int, rules: MatchRules, errors: Sequence[str], rng: Random
) -> tuple[Problem, Card, Hand] | None:
    """A problem, its target, and a fresh hand that holds it. None if no good one was found."""
    for _ in range(MOST_TARGETS_COMPARED):
        plan = _perhaps_lured(level, errors, rng) or _Plan(*deal_question(level, None, rng))
        decks = [deck for deck in level.decks if plan.problem.cards[0] in deck]
        cards = [*plan.problem.cards, *plan.lure]
        unused = [card for card in rng.choice(decks) if card not in (*cards, plan.target)]
        spare = list(dict.fromkeys(rng.sample(unused, min(len(unused), 2 * size))))
        # A small deck has too few different cards.
        cards += [*spare, *rng.choices(unused or cards, k=size)][: size - len(cards)]
        hand = tuple(rng.sample(cards, size))
        if plan.target not in hand and _has_no_shortcut(hand, plan.target, level, rules):
            return plan.problem, plan.target, hand
    return None


def deal_question(level: Level, error: str | None, rng: Random) -> tuple[Problem, Card]:
    """A problem and its answer. If it can be found, it is one in which that error would show."""
    drawn = filter(None, (level.draw(rng) for _ in range(QUESTIONS_TRIED)))
    fitting = (each for each in drawn if error is None or mistaken_answers(error, each))
    problem = next(fitting, None) or rng.choice(level.sample)
    return problem, rng.choice(level.targets(problem))


def _has_no_shortcut(hand: Hand, target: Card, level: Level, rules: MatchRules) -> bool:
    easiest = Matches(hand, value_of(target), rules).simplest()
    return easiest is not None and Problem.of(easiest).signs in level.signs


def _lured_targets(
    problems: list[Problem], level: Level, errors: Sequence[str], rng: Random
) -> list[Card]:
    """Those that one problem makes, and that an error would get from other cards."""
    makers = {target: set(each.cards) for each in problems for target in level.targets(each)}
    for error in rng.sample(errors, len(errors)):
        lured = [
            answer
            for lure in problems
            for answer in mistaken_answers(error, lure)
            if makers.get(answer, set(lure.cards)) != set(lure.cards)
        ]
        if lured:
            return lured
    return []


def _perhaps_lured(level: Level, errors: Sequence[str], rng: Random) -> _Plan | None:
    if not errors or rng.random() >= HANDS_WITH_A_LURE:
        return None
    error = rng.choice(errors)
    for _ in range(LURES_TRIED):
        lure = level.draw(rng)
        if lure is None:
            break
        answers = [each for each in mistaken_answers(error, lure) if is_card(each)]
        if answers and (right := _problem_making(target := rng.choice(answers), level, rng)):
            return _Plan(right, target, lure.cards)
    return None


def _problem_making(target: Card, level: Level, rng: Random) -> Problem | None:
    """Picks all the cards but the last, and looks for the one that is missing."""
    total = value_of(target)
    for _ in range(LURES_TRIED):
        signs = rng.choice(level.signs)
        first = rng.choices(rng.choice(level.decks), k=len(signs))
        for last in level.cards_by_value.get(_missing(first, signs, total), ()):
            if (problem := level.problem([*first, last], signs)) and target in level.targets(
                problem
            ):
                return problem
    return None


def _missing(first: list[Card], signs: str, total: Number) -> Number:
    """The total is a straight line in the last card, or in its reciprocal. 0 if none will do."""
    is_divisor = signs.endswith("÷")
    as_factor = signs[:-1] + "×" if is_divisor else signs
    if divides_by_zero(with_signs([*first, 1], as_factor)):
        return 0
    at_zero, at_one = (total_of(with_signs([*first, last], as_factor)) for last in (0, 1))
    if at_one == at_zero or total == at_zero:
        return 0
    factor = divided(total - at_zero, at_one - at_zero)
    return divided(1, factor) if is_divisor else factor
