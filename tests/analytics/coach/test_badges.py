"""A student's bests, badges and avatar."""

from random import Random

import pytest
from django.urls import reverse

from analytics.tasks import review_backlog
from classroom.live.places import places_of
from classroom.privacy.exports import student_file
from clients.players import choose_move
from clients.playouts import view_json
from games import store
from games.engine.history import Entry
from games.models import Table
from tests.support.room import Room, soup, words
from tests.support.school import make_session, store_moves

BADGES = reverse("my-badges")
CAP, CROWN, BLUE = "2-1", "2-5", "0-5"


@pytest.fixture
def room(teacher):
    room = Room(make_session(teacher, game="teams"))
    room.devices = room.start(room.students[:2])
    return room


def answer_sums(room, student, count, careless):
    seat, rng = room.person(student).seat, Random(1)
    while store.read_history(seat.table).latest().pieces_left()[seat.number] < count:
        seen = view_json(store.read_history(seat.table).latest(), seat.number)
        move = choose_move({"game": "teams", "view": seen}, rng, careless=careless)
        store_moves(seat.table, [Entry(seat.number, move)])


def earned(device):
    return [words(each) for each in soup(device.get(BADGES)).select(".earned h3")]


def test_trying_earns_a_badge_even_with_wrong_answers_and_its_hat_can_then_be_worn(room):
    ada, ben = room.devices
    answer_sums(room, room.students[0], 10, careless=1)
    room.post("end-table", Table.objects.get().pk)
    review_backlog()
    assert (earned(ada), earned(ben)) == (["Off to a start"], [])
    assert ben.post(BADGES, {"choice": CAP}).json() == {"message": "Earn its badge first."}
    assert ada.post(BADGES, {"choice": CROWN}).status_code == 400
    for choice in (CAP, BLUE):
        ada.post(BADGES, {"choice": choice})

    assert places_of([ben.session])[0].avatars == {"Ada": "5-10"}
    room.press("start-round", round=1, game="mystic")
    assert room.page("projector").select_one("[name=Ada]")["look"] == "5-10"
    room.students[0].refresh_from_db()
    assert student_file(room.students[0])["student"]["avatar"] == "5-10"


def test_a_student_sees_their_own_bests_and_wins_and_nobody_elses(room):
    answer_sums(room, room.students[0], 2, careless=0)
    room.press("start-round", round=1, game="mystic")
    seat, rng = room.person(room.students[1]).seat, Random(1)
    # A win counts only in a game that its winner has played in.
    while not seat.table.moves.filter(seat=seat.number, body__do="play"):
        position = store.read_history(seat.table).latest()
        mover = position.status.waiting_for[0]
        move = choose_move({"game": "mystic", "view": view_json(position, mover)}, rng)
        store_moves(seat.table, [Entry(mover, move)])
    room.press("finish-tournament")
    Table.objects.filter(pk=seat.table_id).update(standings=[1 + seat.number, 2 - seat.number])
    review_backlog()
    bests = [words(soup(each.get(BADGES)).select_one(".bests")) for each in room.devices]
    assert "Games won" not in bests[0]
    assert "Most right sums in a lesson" in bests[0]
    assert "Games won1" in bests[1]


def test_a_pair_sees_neither_students_badges(room):
    room.press("pair-up", room.students[0].pk, partner=room.students[2].pk)
    assert room.devices[0].get(BADGES).status_code == 400
