"""Skipping, covering, swapping, pairing and crediting."""

from datetime import timedelta

import pytest
from django.utils import timezone

from analytics.tasks import review_backlog
from classroom.classes.actions.lists import reissue_login_code
from classroom.classes.actions.membership import archive_student, move_students
from classroom.classes.actions.preferences import set_lesson_needs
from classroom.models import ExtraTime
from classroom.privacy.actions.retention import clear_expired
from clients.teacher import report_numbers
from games.engine.history import Entry
from games.engine.record import review_record
from tests.support.games import match, mystic, play, then
from tests.support.room import Room, let_pass
from tests.support.school import make_session, set_table_in_play, store_moves

# Ben is to match a 7.
GAME = then(mystic([7, 9, 6], [3, 4, 5, 9]), play(7))
WRONG_SUM = [Entry(1, match(3, 5))]


@pytest.fixture
def table(room):
    table = set_table_in_play(room.session, GAME)
    room.arrive(room.students)
    return table


def who_has_figures(room):
    review_backlog()
    numbers = report_numbers(room.page("report"))
    return [name.split()[0] for name, counts in numbers.items() if counts]


@pytest.mark.parametrize("game", ["mystic", "davinci"])
def test_skipped_turns_count_against_nobody_and_leave_a_sound_record(teacher, game):
    room = Room(make_session(teacher, game=game))
    room.start(room.students[:3])
    table = room.table_of(room.students[0])
    for _ in range(8):
        skipped = room.to_move(table)
        assert room.press_at_seat("skip-turn", skipped) == ""
    assert room.to_move(table) != skipped
    assert "nothing was skipped" in room.press_at_seat("skip-turn", skipped)
    assert who_has_figures(room) == []
    room.post("end-table", table.pk)
    assert review_record(room.teacher.get(f"/teach/tables/{table.pk}/record/").json()).steps == []


def test_a_computers_moves_in_a_covered_seat_are_not_the_students(room, table):
    ben = room.students[1]
    room.press_at_seat("cover", ben)
    table.refresh_from_db()
    store_moves(table, WRONG_SUM)
    assert who_has_figures(room) == []
    room.press_at_seat("give-back", ben)
    table.refresh_from_db()
    store_moves(table, [Entry(1, match(3, 4))])
    assert who_has_figures(room) == ["Ben"]


def test_a_student_can_take_their_own_seat_back(room, table):
    (device,) = room.arrive(room.students[1:2])
    room.press_at_seat("cover", room.students[1])
    device.post("/play/take-back/")
    assert room.table_of(room.students[1]).computer_seats == []


def test_a_swapped_in_student_is_credited_from_their_first_move_on(room, table):
    _, ben, cleo, *_ = room.students
    room.press_at_seat("swap", ben, **{"student-1": cleo.pk})
    assert room.groups() == [["Ada", "Cleo"]]
    assert room.person(ben).is_waiting
    table.refresh_from_db()
    store_moves(table, WRONG_SUM)
    assert who_has_figures(room) == ["Cleo"]


def test_students_at_two_tables_change_places(room, table):
    _, ben, cleo, *_ = room.students
    room.press("seat-students")
    room.press_at_seat("swap", ben, **{"student-1": cleo.pk})
    assert room.groups() == [["Ada", "Cleo"], ["Ben", "Dev", "Eli"]]


def test_nobody_takes_a_second_seat_at_a_table(room, table):
    ada, ben, cleo, *_ = room.students
    room.press_at_seat("swap", ben, **{"student-1": cleo.pk})
    assert "knows its secrets" in room.press_at_seat("swap", ada, **{"student-0": ben.pk})
    assert "knows its secrets" in room.press("pair-up", ada.pk, partner=ben.pk)
    assert room.press_at_seat("swap", cleo, **{"student-1": ben.pk}) == ""
    assert room.groups() == [["Ada", "Ben"]]


def test_a_swap_respects_who_is_kept_apart(room, table):
    ada, ben, cleo, *_ = room.students
    ada.kept_apart_from.add(cleo)
    assert "kept apart" in room.press_at_seat("swap", ben, **{"student-1": cleo.pk})
    assert room.groups() == [["Ada", "Ben"]]


def test_a_pairs_moves_stay_out_of_both_students_figures(room, table):
    _, ben, cleo, *_ = room.students
    room.press("pair-up", ben.pk, partner=cleo.pk)
    assert room.groups() == [["Ada", "Ben & Cleo"]]
    table.refresh_from_db()
    store_moves(table, WRONG_SUM)
    assert who_has_figures(room) == []
    room.press("split-up", ben.pk)
    table.refresh_from_db()
    store_moves(table, [Entry(1, match(3, 4))])
    assert who_has_figures(room) == ["Ben"]


def test_two_students_pair_up_by_card_and_part_when_one_gets_a_device(room):
    ada, ben, cleo, *_ = room.students
    device, _ = room.arrive([ada, cleo])
    assert device.post("/play/partner/", {"code": ada.login_code}).status_code == 400
    assert device.post("/play/partner/", {"code": ben.login_code}).status_code == 200
    room.press("seat-students")
    assert room.groups() == [["Ada & Ben", "Cleo"]]
    room.arrive([ben])
    assert room.groups() == [["Ada", "Cleo"]]


@pytest.mark.parametrize("is_reviewed_first", [True, False])
def test_work_on_the_wrong_login_is_reassigned_voided_or_given_back(room, table, is_reviewed_first):
    _, ben, cleo, *_ = room.students
    table.refresh_from_db()
    store_moves(table, WRONG_SUM)
    if is_reviewed_first:
        assert who_has_figures(room) == ["Ben"]
    room.press("end-session")
    seat = ben.seats.get()
    for student, names in [(cleo.pk, ["Cleo"]), ("", []), (ben.pk, ["Ben"])]:
        room.post("credit", seat.pk, student=student)
        assert who_has_figures(room) == names


def test_work_cannot_be_given_to_another_teachers_student(room, table, outsider):
    stranger = Room(make_session(outsider)).students[0]
    seat = room.students[1].seats.get()
    response = room.teacher.post(f"/teach/seats/{seat.pk}/credit/", {"student": stranger.pk})
    assert response.status_code == 404


def test_a_student_who_is_archived_or_moved_leaves_the_table_but_not_the_report(room, table):
    ada, ben, *_ = room.students
    table.refresh_from_db()
    store_moves(table, WRONG_SUM)
    archive_student(ada)
    move_students([ben], room.session.school_class.owner.classes.create(name="Room 9"))
    assert room.groups() == [["Computer", "Computer"]]
    assert "does not work right now" in room.try_card(ada).text
    assert who_has_figures(room) == ["Ben"]


def test_a_reissued_card_signs_out_whoever_used_the_old_one_and_keeps_the_seat(room, table):
    ben = room.students[1]
    (finder,) = room.arrive([ben])
    reissue_login_code(ben)
    assert finder.get("/play/").status_code == 302
    room.arrive([ben])
    assert room.table_of(ben) == table


def test_extra_time_given_during_a_game_counts_at_once(room, table):
    room.press("session-settings", turn_seconds=30)
    set_lesson_needs(room.students[1], ExtraTime.DOUBLE, [])
    assert room.table_of(room.students[1]).turn_seconds == [30, 60]


def test_a_pair_whose_device_died_goes_on_with_either_card(room, table):
    _, ben, cleo, *_ = room.students
    room.press("pair-up", ben.pk, partner=cleo.pk)
    room.drop(ben)
    room.arrive([cleo])
    assert room.groups() == [["Ada", "Cleo & Ben"]]
    assert room.alerts() == []


def pair_for_another_day(room):
    room.press("pair-up", room.students[1].pk, partner=room.students[2].pk)
    room.press("suspend")
    room.press("reopen")


def test_on_another_day_a_pairs_host_plays_on_alone_and_the_moves_are_theirs(room, table):
    pair_for_another_day(room)
    assert "0 of 5 have joined" in room.page().text
    room.arrive(room.students[1:2])
    room.press("resume")
    let_pass(0)
    assert "1 of 5 have joined" in room.page().text
    assert room.groups() == [["Ada", "Ben"]]
    table.refresh_from_db()
    store_moves(table, WRONG_SUM)
    assert who_has_figures(room) == ["Ben"]


def test_on_another_day_a_guest_who_comes_first_does_not_take_the_kept_game(room, table):
    _, ben, cleo, *_ = room.students
    pair_for_another_day(room)
    room.arrive([cleo])
    assert room.person(cleo).is_waiting
    assert room.table_of(ben).computer_seats == [0, 1]
    room.arrive([ben])
    let_pass(0)
    assert (room.groups(), room.table_of(ben).computer_seats) == ([["Ada", "Ben"]], [0])


@pytest.mark.parametrize("first", [1, 2], ids=["host", "guest"])
def test_a_pair_does_not_outlast_the_night_in_a_lesson_that_was_left_open(room, table, first):
    room.press("pair-up", room.students[1].pk, partner=room.students[2].pk)
    room.session.sign_ins.update(started_at=timezone.now() - timedelta(hours=20))
    clear_expired()
    room.arrive([room.students[first]])
    assert room.groups() == [["Ada", "Ben"]]
    assert "1 of 5 have joined" in room.page().text


def test_a_student_who_is_let_back_in_gets_their_own_seat_back(room, table):
    ben = room.students[1]
    room.press("remove", ben.pk)
    room.press("let-back-in", ben.pk)
    room.arrive([ben])
    assert room.groups() == [["Ada", "Ben"]]


def test_a_computer_does_not_take_over_from_a_tables_only_player(room):
    room.start(room.students[:1])
    assert "the game waits for Ada" in room.press_at_seat("cover", room.students[0])
