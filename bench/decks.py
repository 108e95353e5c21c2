"""For each deck, how often a fresh hand of 16 has a match of two or three numbers."""

from random import Random

from games.engine.mystic.cards import Hand
from games.engine.mystic.decks import DECKS
from games.engine.mystic.solver import Matches


def run() -> dict[str, float]:
    return {name: round(share_with_a_sum(deck, 10_000), 3) for name, deck in DECKS.items()}


def share_with_a_sum(deck: Hand, deals: int) -> float:
    rng = Random(1)
    results: list[bool] = []
    while len(results) < deals:
        target, *hand = rng.sample(deck, 17)
        if isinstance(target, int):
            shapes = Matches(tuple(hand), target, max_match=3).shapes
            results.append(any(shape.numbers > 1 for shape in shapes))
    return sum(results) / deals
