"""How well figures agree with the truth."""

from collections.abc import Sequence
from itertools import groupby
from statistics import correlation


def ranks(values: Sequence[float]) -> list[float]:
    """From 1. Equal values share the mean of their ranks."""
    rank_of = {}
    below = 0
    for value, equals in groupby(sorted(values)):
        count = len(list(equals))
        rank_of[value] = below + (count + 1) / 2
        below += count
    return [rank_of[value] for value in values]


def rank_correlation(one: Sequence[float], other: Sequence[float]) -> float:
    return correlation(ranks(one), ranks(other))


def auc(predictions: Sequence[float], answers: Sequence[bool]) -> float | None:
    """The chance that a right answer was given a higher probability than a wrong one."""
    right = sum(answers)
    if right in (0, len(answers)):
        return None
    total = sum(rank for rank, answer in zip(ranks(predictions), answers, strict=True) if answer)
    return (total - right * (right + 1) / 2) / (right * (len(answers) - right))
