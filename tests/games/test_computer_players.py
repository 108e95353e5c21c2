from collections import Counter
from dataclasses import replace
from random import Random

import pytest

from bench import bots  # noqa: TID251
from clients.playouts import play_out
from games import clocks
from games.engine.arithmetic import numbers_in
from games.engine.catalog import GAMES, TURN_BASED
from games.engine.position import Position
from games.models import ComputerLevel, Table
from tests.support import games
from tests.support.twins import twin

VARIANTS = [
    ("mystic", {"hand": 8, "colors": 4, "max_match": 2, "tries": 1}),
    ("mystic", {"deck": "integers"}),
    ("davinci", {"top": 7}),
    ("davinci", {"dashes": True}),
]
each_level = pytest.mark.parametrize("level", ComputerLevel.values)
each_variant = pytest.mark.parametrize(("game", "options"), VARIANTS, ids=str)


def decisions(game, options, seats, level, rng):
    """Each move of a whole game between computers, with the referee's verdict on it."""
    position = Position.begin(GAMES[game], options, seats)
    while not position.has_ended:
        assert position.version < 5000
        position = position.dealt(position.shuffle(rng))
        seat = position.status.waiting_for[0]
        move = position.game.computer_move(position.view(seat), rng, level)
        before, position = position, position.after(seat, move)
        yield move, before.verdict(seat, move, position)


def slips(game, level):
    played = [each for seed in range(4) for each in decisions(game, {}, 2, level, Random(seed))]
    kinds = Counter()
    for move, verdict in played:
        facts = verdict.facts if verdict else {}
        kinds["wrong sum"] += move["do"] == "match" and not facts["correct"]
        kinds["ruled out"] += facts.get("consistent") is False or facts.get("probability") == 0
    return set(+kinds)


@each_level
@each_variant
@pytest.mark.parametrize("seats", [2, 4])
def test_every_level_finishes_a_game_with_legal_moves(game, options, seats, level):
    *_, (last_move, _) = decisions(game, options, seats, level, Random(seats))
    assert last_move["do"] in ("guess", "reveal")


def test_only_the_easy_level_slips():
    assert slips("mystic", "easy") == {"wrong sum", "ruled out"}
    assert slips("davinci", "easy") == {"ruled out"}
    assert not slips("mystic", "medium") | slips("davinci", "medium") | slips("davinci", "expert")


@pytest.mark.parametrize(("level", "most"), [("easy", 2), ("medium", 3), ("expert", 4)])
def test_each_level_has_its_longest_match(level, most):
    moves = [move for move, _ in decisions("mystic", {}, 4, level, Random(1))]
    assert max(len(numbers_in(move.get("cards", ()))) for move in moves) == most


def test_the_expert_sheds_its_spare_signs_in_a_match():
    history = games.then(games.mystic([9, 1], [2, 3, 4, "±", "±", 50]), games.play(9))
    move = GAMES["mystic"].computer_move(games.seen(history, 1), Random(0), "expert")
    assert move == games.match(4, "+", 3, "+", 2)


def test_the_expert_breaks_all_codes_in_nearly_the_fewest_guesses():
    assert 854 <= bots.mystic_expert_total() <= 860


@pytest.mark.parametrize("game", TURN_BASED)
@pytest.mark.parametrize(("weaker", "stronger"), [("easy", "medium"), ("medium", "expert")])
def test_each_level_beats_the_one_below(game, weaker, stronger):
    players = GAMES[game].computer_players
    won = sum(bots.wins(game, players[stronger], players[weaker], number) for number in range(40))
    assert won >= 24


@each_level
@each_variant
def test_a_computer_moves_and_pauses_the_same_whatever_the_secrets_are(game, options, level):
    rng = Random(5)
    table = Table(pk=1, computer_level=level)
    differences = 0
    for _ in range(8):
        whole = play_out(game, options, 3, rng)
        length = rng.randrange(1, min(len(whole.entries), 120))
        history = replace(whole, entries=whole.entries[:length])
        one = history.latest()
        seat = one.status.waiting_for[0]
        other = twin(history, seat, rng).latest()
        differences += one.state != other.state
        moves = [
            each.game.computer_move(each.view(seat), Random(0), level) for each in (one, other)
        ]
        assert moves[0] == moves[1]
        # The pause is seen by the others, so it must not depend on the mover's secrets either.
        for each in (other, twin(history, (seat + 1) % 3, rng).latest()):
            assert clocks.computer_pause(table, each) == clocks.computer_pause(table, one)
    assert differences >= 4


@pytest.fixture(autouse=True)
def usual_pause(settings):
    settings.COMPUTER_PAUSE = 2


def pauses(level, position):
    return [clocks.computer_pause(Table(pk=pk, computer_level=level), position) for pk in range(50)]


def test_pauses_vary_with_the_level_the_phase_and_chance(settings):
    drawing = games.davinci("B0 B1 B2 B3", "W0 W1 W2 W3")
    calling = games.then(drawing, games.draw("black")).latest()
    assert max(pauses("medium", drawing.latest())) < min(pauses("medium", calling))
    assert sum(pauses("easy", calling)) > sum(pauses("medium", calling))
    assert sum(pauses("medium", calling)) > sum(pauses("expert", calling))
    assert len(set(pauses("medium", calling))) == 50
    settings.COMPUTER_PAUSE = 0
    assert set(pauses("easy", calling)) == {0}
