from itertools import islice
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from clients.playouts import play_out, view_json
from games.engine.davinci.solver import count_worlds
from tests.support import brute_force
from tests.support.games import STOP, call, davinci, draw, then, verdict


def assert_counts_agree(position, seat):
    worlds, counts = brute_force.tile_counts(view_json(position, seat))
    odds = count_worlds(position.view(seat))
    assert (odds.worlds, odds.counts) == (worlds, counts)


def calls(history):
    for before, entry, _ in history.replay():
        if entry.move["do"] in ("guess", "stop"):
            yield before, entry.seat


@settings(max_examples=40)
@given(st.integers(0, 10**6), st.integers(2, 4), st.booleans())
def test_the_counts_agree_with_listing_every_world(seed, seats, dashes):
    for position, seat in calls(
        play_out("davinci", {"top": 7, "dashes": dashes}, seats, Random(seed))
    ):
        assert_counts_agree(position, seat)


@pytest.mark.parametrize(("seats", "skipped"), [(2, 0), (3, 10), (4, 12)])
def test_the_counts_agree_with_the_full_set_of_tiles_too(seats, skipped):
    history = play_out("davinci", {"dashes": True}, seats, Random(seats))
    positions = list(islice(calls(history), skipped, None))
    assert positions
    for position, seat in positions:
        assert_counts_agree(position, seat)


# Seat 0 sees: W? B5 W? W? B9, and has missed with an 8 on the fourth tile.
GAME = then(
    davinci("B1 W2 B6 W9", "W0 B5 W6 W7", pile="W10 B9 B0"),
    *(draw("white"), call(1, 1, 5), call(1, 3, 8)),
    *(draw("black"), call(0, 0, 3), draw("black")),
)


@pytest.mark.parametrize(
    ("position", "value", "reason", "sentence"),
    [
        (0, 10, "face_up", "It can't be 10: the white 10 is already face up."),
        (0, 2, "own", "It can't be 2: you hold the white 2 yourself. That's a slip, unless"),
        (3, 8, "repeat", "It can't be 8: that was already called on this tile, and it missed."),
        (2, 3, "order", "It can't be 3: it sits to the right of the black 5."),
        (0, 5, "order", "It can't be 5: it sits to the left of the black 5, and black comes"),
        (2, 7, "counting", "It can't be 7: that leaves no way to fill in the other hidden tiles."),
        (3, 7, None, "It could be 6 or 7, and 7 had about 67 chances in 100. That was about"),
        (3, 6, None, "It could be 6 or 7, and 6 had about 33 chances in 100. The best call had"),
    ],
)
def test_a_verdict_gives_the_first_reason_that_applies(position, value, reason, sentence):
    judged = verdict(GAME, call(1, position, value))
    assert judged.facts["ruled_out"] == reason
    assert str(judged.sentence).startswith(sentence)


def test_a_sure_call_and_stopping_short_of_one_are_named():
    game = then(GAME, call(1, 2, 6))
    assert verdict(game, call(1, 3, 7)).sentence == "It had to be 7: nothing else fits."
    assert verdict(game, STOP).sentence == "A sure call was still open: one tile had to be 7."
