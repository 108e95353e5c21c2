"""Change only what a seat cannot see, and every byte sent to that seat must stay the same."""

from dataclasses import replace
from random import Random

import pytest
from django.core.management.color import no_style
from django.db import connection

from classroom.live import protocol
from classroom.live.messages import StudentMessages
from classroom.live.places import Place, Seating
from classroom.models import ClassSession
from clients.playouts import play_out
from games.engine.api import Refusal
from games.models import Table
from tests.support import games
from tests.support.school import set_table
from tests.support.site import running_site
from tests.support.twins import twin

VARIANTS = [
    ("mystic", {"hand": 8}),
    ("mystic", {"deck": "integers", "hand": 6, "colors": 4}),
    ("davinci", {}),
    ("davinci", {"dashes": True}),
]
# Moves that fish for a secret in the wording of a refusal.
PROBES = [
    games.play(5),
    games.play(500),
    games.match(3, "-", 4),
    games.guess(1, "red red red"),
    games.call(1, 0, 5),
    games.call(2, 1, "-"),
    games.arrange("B0 B1 B2 B3"),
    games.place(0),
    games.reveal(0),
    {"do": "answer", "text": "12"},
    {"do": "guess", "colors": ["red", "red", "red"], "seen": 0},
]


def cut(history, length):
    return replace(history, entries=history.entries[:length])


def refusals(position, seat):
    for probe in PROBES:
        try:
            position.after(seat, probe)
        except Refusal as refusal:
            yield protocol.refused("probe", refusal)


def everything_sent(history, seat):
    seating = Seating(1, 1, 0, seat, ["Ada", "Ben", "Cleo", "Dev"][: history.seats], False)
    messages = StudentMessages(Place(ClassSession(), 1, "Ada", False, "", seating))
    table = Table(turn_seconds=[None] * history.seats)
    positions = [history.opening(), *(after for _, _, after in history.replay())]
    sent = []
    for position in positions:
        table.pieces_left = position.pieces_left()
        sent.append((messages.view(seating, table, position, False), *refusals(position, seat)))
    return sent


@pytest.mark.parametrize(("game", "options"), [*VARIANTS, ("teams", {"topic": "sums"})], ids=str)
@pytest.mark.parametrize("seats", [2, 3, 4])
def test_a_seat_is_sent_the_same_whatever_the_secrets_are(game, options, seats):
    rng = Random(seats)
    others_saw_a_difference = 0
    for _ in range(8):
        whole = play_out(game, options, seats, rng)
        history = cut(whole, rng.randint(1, min(len(whole.entries), 120)))
        seat = rng.randrange(seats)
        other = twin(history, seat, rng)
        assert everything_sent(other, seat) == everything_sent(history, seat)
        neighbor = (seat + 1) % seats
        others_saw_a_difference += other.latest().view(neighbor) != history.latest().view(neighbor)
    assert others_saw_a_difference >= 3


def frames_over_real_sockets(session, history):
    """What each seat receives during a game, a heartbeat, a reconnect and some probing."""
    # Both games get the same table id and revisions, as those are in the bytes too.
    start_afresh(session)
    with running_site() as site:
        table = set_table(session, history)
        sockets = site.sit_down(table)
        for version, entry in enumerate(history.entries, start=1):
            mover = sockets[entry.seat]
            assert mover.ask(mover.envelope(entry.move) | {"id": f"m{version}"})["type"] == "ack"
            for socket in sockets:
                socket.wait_for_version(version)
                socket.ask(socket.envelope({"do": "peek"}) | {"id": "probe"})
        for socket, reconnected in zip(sockets, site.sit_down(table), strict=True):
            socket.ask({"type": "ping", "table": None, "version": None})
            socket.frames += reconnected.frames
    return [socket.frames for socket in sockets]


def start_afresh(session):
    session.sign_ins.all().delete()
    ClassSession.objects.update(revision=0)
    Table.objects.all().delete()
    sequence = {"table": Table._meta.db_table, "column": "id"}
    statements = connection.ops.sequence_reset_by_name_sql(no_style(), [sequence])
    connection.ops.execute_sql_flush(statements)


@pytest.mark.parametrize(("game", "options"), VARIANTS, ids=str)
def test_the_bytes_on_a_real_socket_are_the_same_whatever_the_secrets_are(
    session, transactional_db, game, options
):
    rng = Random(3)
    whole = play_out(game, options, 3, rng)
    # Later rounds are shuffled by the server, so stop before the first of them.
    length = next((n for n, entry in enumerate(whole.entries) if entry.shuffle), 16)
    history = cut(whole, length)
    one, other = (
        frames_over_real_sockets(session, each) for each in (history, twin(history, 0, rng))
    )
    assert len(one[0]) > 2 * length
    assert one[0] == other[0]
    assert one[1:] != other[1:]
