"""Hints and side guesses, at every moment of whole games."""

import json
from random import Random

import pytest

from clients.playouts import play_out
from games.engine.api import HINT_STEPS

VARIANTS = [("mystic", {"hand": 6, "colors": 4}), ("davinci", {"top": 7, "dashes": True})]
NAMES = ["Ada", "Ben", "Cleo"]


def decisions(game, options):
    for seed in range(3):
        for before, entry, after in play_out(game, options, 3, Random(seed)).replay():
            if verdict := before.verdict(entry.seat, entry.move, after):
                yield before.game.exercises, before.view(entry.seat), entry.move, verdict


@pytest.mark.parametrize(("game", "options"), VARIANTS, ids=str)
def test_every_decision_has_three_hints_in_whole_sentences(game, options):
    for exercises, view, _, _ in decisions(game, options):
        sentences = [str(hint.sentence) for hint in exercises.hints(view, None, NAMES)]
        assert len(set(sentences)) == HINT_STEPS
        assert all(each[-1] in ".?" and "{" not in each for each in sentences)


@pytest.mark.parametrize(("game", "options"), VARIANTS, ids=str)
def test_a_stored_snapshot_is_judged_as_the_referee_judged_the_real_guess(game, options):
    guesses = [each for each in decisions(game, options) if each[2]["do"] == "guess"]
    assert guesses
    for exercises, view, move, verdict in guesses:
        stored = json.loads(json.dumps(exercises.snapshot(view, move)))
        facts = dict(exercises.judge(exercises.restore(stored), move).facts)
        follows = facts.pop("follows")
        assert facts.items() <= verdict.facts.items()
        assert "correct" not in facts
        assert follows == verdict.facts.get("consistent", verdict.facts.get("ruled_out") is None)
