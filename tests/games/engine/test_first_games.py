from random import Random

import pytest

from bench.first_games import accepted_moves, cost_of  # noqa: TID251
from games.engine.api import CHILD
from games.engine.catalog import GAMES
from games.engine.first_game import MOST_MOVES, FirstGame


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_whatever_a_child_chooses_they_win_in_under_three_minutes(game):
    rng = Random(1)
    for _ in range(12):
        now, costs = FirstGame.begin(game), []
        while now.step:
            choices = list(accepted_moves(now))
            assert now.after(now.step.example).position in [then.position for _, then in choices]
            move, then = rng.choice(choices)
            costs.append(cost_of(now.step.words, move))
            now = then
        assert now.position.status.winner == CHILD
        assert len(now.moves) <= MOST_MOVES
        assert sum(cost.seconds for cost in [*costs, cost_of(now.ending)]) < 180


@pytest.mark.parametrize(
    ("game", "rules"),
    [("mystic", ["negative card", "2 tries"]), ("davinci", ["pile is empty"])],
)
def test_whatever_a_child_chooses_the_coach_comes_to_the_rarer_rules(game, rules):
    rng = Random(2)
    for _ in range(12):
        now, said = FirstGame.begin(GAMES[game]), ""
        while now.step:
            said += str(now.step.words)
            _, now = rng.choice(list(accepted_moves(now)))
        said += str(now.ending)
        assert [said.count(rule) for rule in rules] == [1] * len(rules)
