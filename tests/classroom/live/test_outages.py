"""What people are told while the database refuses writes, and what that time costs them."""

from contextlib import contextmanager
from datetime import timedelta

import pytest
from django.db import OperationalError, connection
from django.utils import timezone

from classroom.lessons.actions.set_up import change_settings
from clients.waiting import wait_until
from games import controls, store
from games.models import Table
from tests.support.exercises import Practice, Seats
from tests.support.games import call, davinci, draw, mystic, play
from tests.support.room import Room, soup, words
from tests.support.school import set_table_in_play

CANNOT_SAVE = "The server cannot save that right now. Try again in a moment."


def full_disk(*arguments):
    raise OperationalError("database or disk is full")


@contextmanager
def refusing_writes():
    def only_read(execute, sql, *rest):
        if sql.startswith(("INSERT", "UPDATE", "DELETE")):
            full_disk()
        return execute(sql, *rest)

    with connection.execute_wrapper(only_read):
        yield


def test_side_guesses_hints_and_puzzles_say_that_nothing_is_saved_and_work_afterward(session):
    change_settings(session, {"allows_hints": True})
    seats = Seats(session, davinci("B1 W2 B5 W9", "B2 W3 B7 W10", pile="B3"))
    seats.move(draw("black"))
    puzzle = Practice(seats.devices[2])
    with refusing_writes():
        assert seats.side_guess(1, call(0, 2, 5)) == {"message": CANNOT_SAVE}
        assert seats.hints(0) == {"message": CANNOT_SAVE}
        assert puzzle.open() == CANNOT_SAVE
    assert seats.side_guess(1, call(0, 2, 5))["follows"]
    assert puzzle.open() is None


def test_a_teachers_button_says_that_nothing_is_saved(session):
    room = Room(session)
    with refusing_writes():
        room.teacher.post(f"{room.url}pause/")
    assert CANNOT_SAVE in words(room.page())
    assert room.session.paused_at is None


@pytest.mark.parametrize(("method", "refresh"), [("get", "5"), ("post", None)])
def test_a_page_that_cannot_be_read_says_why_and_repeats_no_post(session, method, refresh):
    room = Room(session)
    room.teacher.raise_request_exception = False
    with connection.execute_wrapper(full_disk):
        response = getattr(room.teacher, method)(room.url)
    assert (response.status_code, response.get("Refresh")) == (503, refresh)
    assert "every move made so far is safe" in words(soup(response))


def test_everyone_is_told_while_moves_cannot_be_saved_and_the_turn_then_starts_again(
    site, session, monkeypatch
):
    game = mystic([7, 1, 2], [3, 4, 9])
    table = set_table_in_play(session, game)
    change_settings(session, {"turn_seconds": 120})
    ada, ben = site.sit_down(table)
    room = Room(session)

    with monkeypatch.context() as patch:
        patch.setattr(store, "commit", full_disk)
        patch.setattr(controls, "restart_clocks", full_disk)
        assert ada.ask(ada.envelope(play(7)))["code"] == "unavailable"
        assert ben.ask({"type": "ping"})["unavailable"]
        assert "cannot save" in words(room.page().select_one("#cannot-save"))
        now = timezone.now()
        Table.objects.update(waiting_since=now - timedelta(seconds=120), due_at=now)

    wait_until(lambda: not room.page().select("#cannot-save"), "the notice to go")
    assert "unavailable" not in ben.ask({"type": "ping"})
    table.refresh_from_db()
    assert table.version == len(game.entries)
    assert table.due_at - table.waiting_since == timedelta(seconds=120)
    assert table.waiting_since >= now
