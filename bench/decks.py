"""How often each deck's targets can be matched, and with the arithmetic that it is for."""

from collections.abc import Iterator
from itertools import permutations
from random import Random
from statistics import fmean
from typing import Any

from clients.playouts import play_out
from games.engine import mystic
from games.engine.api import JsonObject
from games.engine.arithmetic import Hand, Matches, MatchRules, is_number, value_of
from games.engine.arithmetic.errors import mistaken_answers, worth
from games.engine.arithmetic.problems import Problem
from games.engine.arithmetic.topics.choice import TopicChoice
from games.engine.mystic.decks import DECKS
from games.engine.mystic.view import View

GAMES_PLAYED = 20


def run() -> dict[str, Any]:
    figures: dict[str, Any] = {
        name: round(share_with_a_sum(deck, 10_000), 3) for name, deck in DECKS.items()
    }
    for preset in mystic.GAME.topic_presets:
        choice = TopicChoice.in_options(preset.options)
        assert choice is not None
        for level in range(1, len(choice.topic.levels) + 1):
            options = preset.options | {"level": level}
            figures[f"{preset.key} {level}"] = dealt_shares(options, GAMES_PLAYED)
    return figures


def share_with_a_sum(deck: Hand, deals: int) -> float:
    """Of fresh hands of 16, with a laid target and a match of two or three numbers."""
    rng = Random(1)
    results: list[bool] = []
    while len(results) < deals:
        target, *hand = rng.sample(deck, 17)
        if is_number(target):
            shapes = Matches(tuple(hand), value_of(target), MatchRules(3)).shapes
            results.append(any(shape.numbers > 1 for shape in shapes))
    return sum(results) / deals


def dealt_shares(options: JsonObject, games: int) -> dict[str, float]:
    """Over whole games. A turn without a target, or with the target's twin, exercises nothing."""
    choice = TopicChoice.in_options(options)
    assert choice is not None
    fewest_cards = min(map(len, choice.at().signs)) + 1
    views = [view for view in _turns(options, games) if len(view.hand) >= fewest_cards]
    return {
        "turns": len(views),
        "exercises_topic": round(fmean(_exercises(view, choice) for view in views), 3),
        "holds_lure": round(fmean(_holds_lure(view, choice) for view in views), 3),
    }


def _turns(options: JsonObject, games: int) -> Iterator[View]:
    rng = Random(1)
    for _ in range(games):
        for _, entry, after in play_out("mystic", options, 3, rng).replay():
            if isinstance(entry.shuffle, dict):
                yield after.view(after.status.waiting_for[0])


def _problems(view: View, choice: TopicChoice) -> list[Problem]:
    level = choice.at()
    picks = (
        (each, signs) for signs in level.signs for each in permutations(view.hand, len(signs) + 1)
    )
    return [problem for pick in picks if (problem := level.problem(*pick))]


def _exercises(view: View, choice: TopicChoice) -> bool:
    if view.target is None or view.target in view.hand:
        return False
    return any(each.total == value_of(view.target) for each in _problems(view, choice))


def _holds_lure(view: View, choice: TopicChoice) -> bool:
    return view.target is not None and any(
        worth(answer) == value_of(view.target)
        for problem in _problems(view, choice)
        for error in choice.topic.errors
        for answer in mistaken_answers(error, problem)
    )
