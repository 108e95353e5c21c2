"""Only a move or the teacher gives a turn more time."""

import pytest

from classroom.classes.actions.preferences import set_lesson_needs
from classroom.models import ExtraTime
from games import clocks, controls
from tests.support.room import Room, let_pass
from tests.support.school import make_session


class Turn:
    """A turn of 120 s, of which 100 have gone."""

    def __init__(self, teacher):
        self.room = room = Room(make_session(teacher, game="davinci", turn_seconds=120))
        players, self.friend = room.students[:2], room.students[2]
        self.devices = dict(zip(players, room.start(players), strict=True))
        self.table = room.table_of(players[0])
        self.mover = room.to_move(self.table)
        (self.opponent,) = set(players) - {self.mover}
        let_pass(100)

    def seconds_left(self):
        self.table.refresh_from_db()
        return clocks.seconds_left(self.table, self.table.waiting_for[0])


@pytest.fixture
def turn(teacher):
    return Turn(teacher)


def take_back(turn, student):
    assert turn.devices[student].post("/play/take-back/").status_code == 200


def type_the_card_again(turn, student):
    turn.room.try_card(student, turn.devices[student])


def change_device(turn, student):
    turn.room.arrive([student])


def sign_out_and_in(turn, student):
    turn.devices[student].post("/play/sign-out/")
    turn.room.arrive([student])


def pair_up(turn, student):
    answer = turn.devices[student].post("/play/partner/", {"code": turn.friend.login_code})
    assert answer.status_code == 200


def pair_up_and_part(turn, student):
    pair_up(turn, student)
    turn.room.arrive([turn.friend])


def go_on_at_the_partners_device(turn, student):
    pair_up(turn, student)
    turn.room.drop(student)
    turn.room.arrive([turn.friend])


@pytest.mark.parametrize(
    "trick",
    [
        take_back,
        type_the_card_again,
        change_device,
        sign_out_and_in,
        pair_up,
        pair_up_and_part,
        go_on_at_the_partners_device,
    ],
)
def test_no_student_at_the_table_can_restart_the_timer(turn, trick):
    due_at = turn.room.table_of(turn.mover).due_at
    for student in (turn.mover, turn.opponent):
        trick(turn, student)
        turn.friend = turn.room.students[3]
        assert turn.seconds_left() <= 20
        assert turn.table.due_at == due_at


def test_going_offline_until_a_computer_stands_in_wins_no_time(turn):
    turn.room.drop(turn.mover)
    let_pass(0)
    assert turn.room.person(turn.mover).seat.cover
    take_back(turn, turn.mover)
    assert turn.seconds_left() <= 20


def test_taking_back_a_seat_with_no_computer_in_it_disturbs_nobody(turn):
    before = turn.room.session.revision, turn.room.table_of(turn.mover).revision
    take_back(turn, turn.mover)
    assert (turn.room.session.revision, turn.room.table_of(turn.mover).revision) == before


def test_a_student_who_is_swapped_in_gets_a_whole_turn_only_if_it_is_theirs(turn):
    room = turn.room
    room.arrive(room.students[2:4])
    for leaving, coming, has_whole_turn in [(turn.opponent, 2, False), (turn.mover, 3, True)]:
        field = f"student-{room.person(leaving).seat.number}"
        assert room.press_at_seat("swap", leaving, **{field: room.students[coming].pk}) == ""
        assert (turn.seconds_left() > 20) == has_whole_turn


def test_a_student_whom_the_teacher_gave_a_stand_in_takes_back_a_whole_turn(turn):
    turn.room.press_at_seat("cover", turn.mover)
    take_back(turn, turn.mover)
    assert turn.seconds_left() > 60


def test_a_shorter_timer_does_not_skip_the_turn_that_is_under_way(turn):
    turn.room.press("session-settings", turn_seconds=60)
    assert 20 < turn.seconds_left() <= 60


def test_saving_a_students_page_gives_no_time_unless_their_extra_time_changes(turn):
    set_lesson_needs(turn.mover, ExtraTime.NONE, [])
    assert turn.seconds_left() <= 20
    set_lesson_needs(turn.mover, ExtraTime.DOUBLE, [])
    assert turn.seconds_left() > 140


def test_a_timer_that_rests_starts_again_when_a_student_signs_in(turn):
    for _ in range(5):
        let_pass(120)
        controls.time_out(turn.table.pk)
    assert turn.seconds_left() is None
    turn.room.arrive([turn.opponent])
    assert turn.seconds_left() > 60
