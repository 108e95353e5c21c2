"""Erasing in the middle of a lesson, with real sockets."""

import gc

import pytest

from classroom.lessons.seating.actions.pairs import pair_up
from classroom.practice import actions as practice_actions
from classroom.privacy.actions.erasing import erase_class, erase_student
from games.models import MadeBy, Table
from tests.support.games import mystic, play
from tests.support.school import set_table_in_play, students_of
from tests.support.site import closes_as_signed_out

pytestmark = pytest.mark.slow
GAME = mystic([7, 1, 2], [3, 4, 9], [5, 6, 8])


@pytest.fixture
def table(site, session, caplog):
    table = set_table_in_play(session, GAME)
    yield table
    # A task that failed is reported only when it is collected.
    gc.collect()
    assert [each.message for each in caplog.get_records("call") + caplog.records] == []


def test_the_socket_closes_and_a_computer_plays_on(site, session, table):
    ada, ben, _ = site.sit_down(table)
    erase_student(students_of(session)[0])
    assert closes_as_signed_out(ada)
    assert ben.wait_for_version(4)["players"] == ["Computer", "Ben", "Cleo"]
    assert table.moves.get(number=4).made_by == MadeBy.COMPUTER


@pytest.mark.parametrize(("erased", "staying"), [(0, 3), (3, 0)], ids=["host", "guest"])
def test_a_partner_plays_on_at_the_same_device(site, session, table, erased, staying):
    students = students_of(session)
    device, *_ = site.sit_down(table)
    pair_up(session, students[0], students[3])
    device.wait_for(lambda latest: "&" in latest["players"][0])
    erase_student(students[erased])
    device.wait_for(lambda latest: latest["players"][0] == students[staying].label)
    assert device.move(play(7))["version"] == 4
    assert table.seats.get(number=0, last_move=None).credited_to == students[staying]


def test_a_table_goes_with_its_last_student_and_a_class_with_everybody(site, session, table):
    ada, ben, cleo = site.sit_down(table)
    *_, dev, eli = students_of(session)
    alone = site.sign_in(session, dev)
    playing_alone, waiting = site.connect(alone), site.connect(site.sign_in(session, eli))
    practice_actions.start_solo_game(session, dev, table.rules, "easy")
    playing_alone.wait_for_version(0)
    erase_student(dev)
    assert closes_as_signed_out(playing_alone)
    assert Table.objects.get() == table

    erase_class(session.school_class)
    assert all(closes_as_signed_out(each) for each in (ada, ben, cleo, waiting))
    assert not Table.objects.exists()
