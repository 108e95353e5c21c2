"""Change only what a seat cannot see, and its hints and side guesses must come out the same."""

import json
from dataclasses import replace
from random import Random

import pytest
from django.urls import reverse

from clients.playouts import play_out
from tests.support import games
from tests.support.room import Room
from tests.support.school import make_session, set_table, store_moves
from tests.support.twins import twin

SIDE_GUESSES = {
    "mystic": [games.guess(seat, "red blue blue") for seat in range(3)],
    "davinci": [games.call(seat, place, 5) for seat in range(3) for place in (0, 2)],
}


def answers(teacher, history, seat):
    """All that a seat is told when it asks for everything, at every version."""
    session = make_session(teacher, allows_hints=True)
    room = Room(session)
    (device,) = room.arrive([room.students[seat]])
    table = set_table(session, history)
    told = []
    for entry in history.entries:
        # A hint raises the table's revision.
        table.refresh_from_db()
        store_moves(table, [entry])
        seen = {"table": table.pk, "version": table.version}
        guesses = SIDE_GUESSES[table.game]
        move = json.dumps(guesses[table.version % len(guesses)])
        told.append(device.post(reverse("side-guess"), seen | {"move": move}).json())
        told.append(device.post(reverse("hint"), seen | {"step": 3}).json())
    return told


@pytest.mark.parametrize(
    ("game", "options", "moves"),
    [("mystic", {"hand": 6, "colors": 4}, 45), ("davinci", {"dashes": True}, 25)],
    ids=["mystic", "davinci"],
)
def test_hints_and_side_guesses_are_the_same_whatever_the_secrets_are(
    teacher, game, options, moves
):
    rng = Random(2)
    whole = play_out(game, options, 3, rng)
    history = replace(whole, entries=whole.entries[:moves])
    other = twin(history, 0, rng)
    assert other.latest().state != history.latest().state
    told = answers(teacher, history, 0)
    assert {"follows", "hints"} <= {key for answer in told for key in answer}
    assert answers(teacher, other, 0) == told
