import pytest
from django.urls import reverse

from analytics.tasks import review_backlog
from games.models import Table
from tests.support.games import match, mystic, play, then
from tests.support.room import Room, soup
from tests.support.school import make_session, set_table_in_play


def big_room(teacher, size, **settings):
    return Room(make_session(teacher, [f"Student{number}" for number in range(size)], **settings))


def save_plan(room, *tables, games=(), **more):
    fields = {f"game-{number}": game for number, game in enumerate(games)}
    for number, table in enumerate(tables):
        fields |= {f"seat-{number}-{seat}": student.pk for seat, student in enumerate(table)}
    return room.teacher.post(reverse("plan", args=[room.session.pk]), fields | more)


def test_one_click_seats_29_students_at_five_tables_of_four_and_three_of_three(teacher):
    room = big_room(teacher, 30)
    *present, absent = room.students
    room.start(present)
    assert "29 of 30 have joined" in room.page().text
    assert [table.seats.count() for table in Table.objects.order_by("pk")] == [4] * 5 + [3] * 3
    assert all(student.seats.count() == 1 for student in present)
    assert not absent.seats.exists()


def test_a_second_click_seats_only_those_who_are_not_playing(room):
    room.start(room.students[:2])
    room.press("seat-students")
    room.start(room.students[2:])
    assert room.groups() == [["Ada", "Ben"], ["Cleo", "Dev", "Eli"]]


def test_a_student_who_has_left_the_lobby_is_not_seated(room):
    room.arrive(room.students[:3])
    room.drop(room.students[2])
    room.press("seat-students")
    assert room.groups() == [["Ada", "Ben"]]


def test_nobody_is_seated_after_the_end(room):
    room.arrive(room.students)
    room.press("end-session")
    assert room.press("seat-students") == "This class session has ended."
    assert not Table.objects.exists()


@pytest.mark.parametrize(("method", "is_together"), [("similar", False), ("mixed", True)])
def test_the_strongest_and_weakest_of_earlier_games_meet_only_if_mixed(
    teacher, method, is_together
):
    room = big_room(teacher, 6, table_size=2, seating=method)
    # Student0 gets a sum right and Student1 gets two wrong. The others have not played.
    game = mystic([7, 4, 5, 1, 1], [9, 2, 2])
    game = then(game, play(7), match(2, 2), match(9, 2), play(9), match(4, 5))
    table = set_table_in_play(room.session, game)
    review_backlog()
    room.post("end-table", table.pk)
    room.start(room.students)
    assert (["Student0", "Student1"] in room.groups()) == is_together


def test_students_who_are_kept_apart_never_share_a_table(room):
    ada, ben, *_ = room.students
    ada.kept_apart_from.add(ben)
    room.arrive(room.students[:4])
    room.press("seat-students")
    assert room.table_of(ada) != room.table_of(ben)
    assert [len(group) for group in room.groups()] == [2, 2]


def test_a_plan_by_hand_is_followed_and_its_tables_may_differ_in_game_and_deck(room):
    ada, ben, cleo, dev, eli = room.students
    room.arrive(room.students)
    save_plan(
        room,
        [ada, dev],
        [ben, eli],
        [cleo],
        games=["", "mystic:integers", "mystic:starter"],
        seat_now="",
    )
    assert room.groups() == [["Ada", "Dev"], ["Ben", "Eli"], ["Cleo", "Computer"]]
    played = [
        (room.table_of(each).game, room.table_of(each).options.get("deck"))
        for each in (ada, ben, cleo)
    ]
    assert played == [("davinci", None), ("mystic", "integers"), ("mystic", "starter")]


def test_a_student_whose_planned_partner_is_absent_joins_the_others(room):
    ada, ben, cleo, dev, _ = room.students
    save_plan(room, [ada, ben], [cleo, dev])
    room.start([ada, ben, cleo])
    assert room.groups() == [["Ada", "Ben", "Cleo"]]


def test_a_plan_that_cannot_be_is_refused_with_its_reasons_and_stays_on_the_page(room):
    ada, ben, cleo, *_ = room.students
    ada.kept_apart_from.add(ben)
    page = soup(save_plan(room, [ada, ben], [cleo, ada], games=["", ""]))
    assert [each.text for each in page.select("form [role=alert]")] == [
        "Ada Byron has more than one seat.",
        "Ada and Ben are kept apart, but both are at table 1.",
    ]
    assert page.select_one("[name=seat-1-0] [selected]")["value"] == str(cleo.pk)
    assert room.session.plan == []


def test_the_plan_is_there_for_the_next_lesson(room):
    ada, ben, cleo, dev, _ = room.students
    save_plan(room, [ada, dev], [ben, cleo])
    room.press("end-session")
    room.post("repeat", room.session.school_class_id)
    next_day = Room(room.session.school_class.sessions.get(ended_at=None))
    next_day.start([ada, ben, cleo, dev])
    assert next_day.groups() == [["Ada", "Dev"], ["Ben", "Cleo"]]


def test_the_live_board_takes_as_many_queries_for_any_class(teacher, django_assert_num_queries):
    for size in (4, 30):
        room = big_room(teacher, size)
        room.start(room.students)
        room.drop(room.students[0])
        with django_assert_num_queries(13):
            room.teacher.get(f"{room.url}room/")
