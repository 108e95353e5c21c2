"""A level: the cards that it deals, and which problems with them it sets."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from random import Random

from games.engine.arithmetic.cards import (
    SIGNS,
    Card,
    Hand,
    Number,
    is_card,
    numbers_in,
    parts_of,
    value_of,
)
from games.engine.arithmetic.matches import MatchRules, divides_by_zero, total_of, with_signs
from games.engine.arithmetic.problems import Problem
from games.engine.arithmetic.writing import write_like
from games.engine.phrases import Words

MOST_DRAWS = 200
SAMPLE_SIZE = 30


def _like_its_cards(problem: Problem) -> list[Card]:
    return [write_like(problem.total, problem.cards)]


@dataclass(frozen=True, eq=False)
class Level:
    summary: Words
    # A hand comes from one of these, so that its cards go together.
    decks: Sequence[Hand]
    # The signs that a problem may have, as `Problem.signs` has them.
    signs: tuple[str, ...]
    fits: Callable[[Problem], bool]
    # The ways in which a problem's answer may be written on a target.
    write: Callable[[Problem], list[Card]] = _like_its_cards

    @classmethod
    def of_deck(cls, deck: Hand, rules: MatchRules) -> "Level":
        """For a deck that belongs to no topic: any two cards, if the answer looks like them."""

        has_fractions = any(
            parts_of(card).form in ("fraction", "mixed") for card in numbers_in(deck)
        )

        def fits(problem: Problem) -> bool:
            [target] = _like_its_cards(problem)
            return has_fractions or parts_of(target).form != "fraction"

        signs = tuple(sign for sign in SIGNS if rules.can_lay(sign, deck))
        return cls("", [tuple(numbers_in(deck))], signs, fits)

    @cached_property
    def cards_by_value(self) -> dict[Number, list[Card]]:
        found = defaultdict(list)
        for card in dict.fromkeys(card for deck in self.decks for card in numbers_in(deck)):
            found[value_of(card)].append(card)
        return dict(found)

    @cached_property
    def has_negatives(self) -> bool:
        return min(self.cards_by_value, default=0) < 0

    @cached_property
    def sample(self) -> list[Problem]:
        """Always the same, for telling what kinds of problem the level sets."""
        rng = Random(1)
        return [problem for _ in range(SAMPLE_SIZE) if (problem := self.draw(rng))]

    def problem(self, cards: Sequence[Card], signs: str) -> Problem | None:
        """None unless this level would set it."""
        match = with_signs(cards, signs)
        if divides_by_zero(match):
            return None
        problem = Problem(tuple(cards), signs, total_of(match))
        # A class without negative cards has not met negative numbers.
        is_in_range = problem.total > 0 or self.has_negatives or (0 in cards and problem.total == 0)
        return problem if is_in_range and self.fits(problem) and self.targets(problem) else None

    def targets(self, problem: Problem) -> list[Card]:
        return [card for card in self.write(problem) if is_card(card)]

    def draw(self, rng: Random, deck: Hand | None = None) -> Problem | None:
        """Each sign comes equally often, however few of its picks fit. None if none was found."""
        signs, deck = rng.choice(self.signs), deck or rng.choice(self.decks)
        picks = (rng.choices(deck, k=len(signs) + 1) for _ in range(MOST_DRAWS if deck else 0))
        return next(filter(None, (self.problem(cards, signs) for cards in picks)), None)
