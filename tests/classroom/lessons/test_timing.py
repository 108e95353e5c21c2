"""Pauses, turn timers and the bell."""

import pytest

from classroom.models import ExtraTime
from games import clocks, controls
from games.models import Move
from tests.support.room import Room, let_pass
from tests.support.school import make_session


def lesson(teacher, **settings):
    room = Room(make_session(teacher, game="davinci", **settings))
    room.start(room.students[:2])
    return room, room.table_of(room.students[0])


def seconds_for_move(table):
    table.refresh_from_db()
    return clocks.seconds_left(table, table.waiting_for[0])


def test_the_bell_ends_the_games_with_standings(teacher):
    room, table = lesson(teacher, minutes=10)
    let_pass(590)
    assert room.session.ended_at is None
    let_pass(10)
    table.refresh_from_db()
    assert room.session.ended_at is not None
    assert table.standings == [1, 1]


def test_a_pause_stops_the_turn_timer_and_the_bell(teacher):
    room, table = lesson(teacher, minutes=10, turn_seconds=120)
    let_pass(20)
    room.press("pause")
    stopped = seconds_for_move(table), room.session.seconds_to_bell
    let_pass(700)
    controls.time_out(table.pk)
    assert (seconds_for_move(table), room.session.seconds_to_bell) == stopped
    room.press("resume")
    assert 0 < seconds_for_move(table) <= stopped[0]
    assert 300 < room.session.seconds_to_bell <= stopped[1]
    assert not Move.objects.exists()


def test_the_teacher_can_resume_and_keep_the_bell_where_it_was(teacher):
    room, _ = lesson(teacher, minutes=10)
    room.press("pause")
    let_pass(120)
    bell = room.session.bell_at
    room.press("resume", keep_bell="")
    assert (room.session.bell_at, room.session.paused_at) == (bell, None)


def test_a_table_that_starts_during_a_pause_is_paused_too(teacher):
    room, _ = lesson(teacher)
    room.press("pause")
    room.start(room.students[2:])
    assert room.table_of(room.students[2]).paused_at is not None


def test_the_bell_can_be_moved_or_taken_away_but_not_set_to_nonsense(teacher):
    room, _ = lesson(teacher, minutes=45)
    room.press("set-bell", minutes=3)
    assert room.session.is_near_bell
    assert "from 1 to 240" in room.press("set-bell", minutes=-5)
    room.press("set-bell", minutes="")
    assert room.session.bell_at is None


@pytest.mark.parametrize(
    ("extra", "seconds"),
    [(ExtraTime.NONE, 30), (ExtraTime.HALF_AGAIN, 45), (ExtraTime.UNTIMED, None)],
)
def test_a_timer_set_during_play_gives_each_student_their_extra_time(teacher, extra, seconds):
    room, table = lesson(teacher)
    assert seconds_for_move(table) is None
    room.session.school_class.students.update(extra_time=extra)
    room.press("pause")
    room.press("session-settings", turn_seconds=30)
    assert seconds_for_move(table) == seconds


def test_the_timer_skips_a_turn_only_once_it_is_up_and_rests_at_an_empty_table(teacher):
    _, table = lesson(teacher, turn_seconds=120)
    controls.time_out(table.pk)
    assert not Move.objects.exists()
    for _ in range(10):
        let_pass(120)
        controls.time_out(table.pk)
    moves = Move.objects.order_by("number")
    assert list(moves.values_list("seat", "made_by")) == [(0, "timeout"), (1, "timeout")] * 2


def test_games_kept_at_the_bell_go_on_another_day_with_the_absent_covered(teacher):
    room, table = lesson(teacher, minutes=10, at_bell="suspend")
    ada, ben, *_ = room.students
    (yesterdays_device,) = room.arrive([ben])
    let_pass(600)
    assert room.session.is_suspended
    assert "does not work right now" in room.try_card(ada).text
    assert (
        "still playing" in room.teacher.get(f"/teach/tables/{table.pk}/record/", follow=True).text
    )

    let_pass(86_400)
    room.press("reopen", minutes=20)
    assert yesterdays_device.get("/play/").status_code == 302
    room.arrive([ada])
    let_pass(30)
    room.press("resume")
    assert room.table_of(ada) == table
    assert room.table_of(ada).computer_seats == [room.person(ben).seat.number]
    assert room.session.seconds_to_bell > 1000


def test_kept_games_wait_while_the_class_has_another_lesson_and_can_be_ended(teacher):
    room, table = lesson(teacher)
    room.press("suspend")
    room.post("repeat", room.session.school_class_id)
    assert "another session open" in room.press("reopen")
    room.press("end-session")
    table.refresh_from_db()
    assert table.ended_early
    assert "has ended" in room.press("reopen")


def test_a_lesson_that_was_left_paused_closes_five_minutes_after_its_bell(teacher):
    room, _ = lesson(teacher, minutes=10)
    room.press("pause")
    let_pass(800)
    assert "keep the bell" not in room.page().text
    assert room.session.closed_at is None
    let_pass(100)
    assert room.session.ended_at is not None


def test_one_players_move_in_set_up_does_not_restart_anothers_time(teacher):
    room = Room(make_session(teacher, turn_seconds=120))
    room.start(room.students[:2])
    table = room.table_of(room.students[0])
    let_pass(100)
    room.press_at_seat("skip-turn", room.to_move(table))
    assert seconds_for_move(table) <= 20
