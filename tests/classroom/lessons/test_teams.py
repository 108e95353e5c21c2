"""Lessons in teams: the warm-up, rounds, the clock, the projector and the talk afterward."""

from random import Random

import pytest
from django.urls import reverse
from django.utils import timezone

from analytics.tasks import review_backlog
from classroom.classes.actions.lists import create_class
from classroom.classes.actions.preferences import set_lesson_needs
from classroom.lessons.records import record_of
from classroom.models import ClassSession
from classroom.roster.names import Name
from clients.players import choose_move
from clients.playouts import view_json
from games import controls, store
from games.clocks import seconds_until
from games.engine.history import Entry
from games.engine.record import review_record
from games.models import Table
from tests.support.games import match
from tests.support.room import Room, let_pass, soup, words
from tests.support.school import logged_in, store_moves

NAMES = ["Ada", "Ben", "Cleo", "Dev", "Eli", "Fay"]
SET_UP = {"grade": 3, "topic": "times_tables", "game_minutes": 5}


@pytest.fixture
def school_class(teacher):
    return create_class(teacher, "Room 3", [Name(name) for name in NAMES])


@pytest.fixture
def room(teachers_client, school_class):
    teachers_client.post(reverse("choose-topic", args=[school_class.pk]), SET_UP)
    return Room(ClassSession.objects.get())


def teams(room):
    return sorted([name for name in names if name] for names in room.groups())


def end_games_that_are_due():
    """As the loop does, in a process that has their sockets."""
    for table in Table.objects.filter(due_at__lte=timezone.now()):
        controls.end_early(table.pk)


def time_left(table):
    table.refresh_from_db()
    return seconds_until(table.due_at, table.paused_at)


def view_of(room, student):
    seat = room.person(student).seat
    return store.read_history(seat.table).latest().view(seat.number)


def play(room, student, moves):
    seat, rng = room.person(student).seat, Random(1)
    for _ in range(moves):
        seen = view_json(store.read_history(seat.table).latest(), seat.number)
        move = choose_move({"game": "teams", "view": seen}, rng, careless=0)
        store_moves(seat.table, [Entry(seat.number, move)])


def test_a_warm_up_starts_in_two_clicks_and_seats_students_as_they_arrive(teacher, school_class):
    client = logged_in(teacher)
    class_page = soup(client.get(reverse("class", args=[school_class.pk])))
    url = class_page.find("strong", string="Warm-up").parent["href"]
    form = soup(client.get(url)).select_one("main form")
    fields = {each["name"]: each["value"] for each in form.select("input[checked]")}
    fields |= {each.parent["name"]: each["value"] for each in form.select("option[selected]")}
    assert client.post(url, fields).status_code == 302

    room = Room(ClassSession.objects.get())
    for student in room.students:
        room.arrive([student])
        let_pass(10)
    assert teams(room) == [["Ada", "Ben", "Cleo", "Dev"], ["Eli", "Fay"]]
    assert [time_left(each) for each in Table.objects.all()] == pytest.approx([250, 250], abs=15)


def test_a_latecomer_joins_the_smallest_team_that_they_are_not_kept_apart_from(room):
    *early, fay = room.students
    room.start(early)
    smallest = min(teams(room), key=len)
    set_lesson_needs(fay, 100, [each for each in early if each.label == smallest[0]])
    room.arrive([fay])
    let_pass(1)
    assert sorted(map(len, teams(room))) == [2, 4]


def test_a_pause_stops_the_clock_and_all_teams_end_together_and_wait_for_the_teacher(room):
    room.start(room.students[:5])
    let_pass(100)
    room.press("pause")
    let_pass(1000)
    room.press("resume")
    assert time_left(Table.objects.first()) == pytest.approx(200, abs=15)
    let_pass(201)
    end_games_that_are_due()
    room.arrive(room.students[5:])
    let_pass(60)
    assert teams(room) == []
    assert "Well played, everyone!" in words(room.page("projector"))
    room.press("seat-students")
    assert sorted(map(len, teams(room))) == [3, 3]
    assert time_left(Table.objects.last()) == pytest.approx(300, abs=15)


def test_a_game_that_is_kept_for_another_day_keeps_its_time_and_gets_no_computer(room):
    ada, ben, *_ = room.students
    room.start([ada, ben])
    play(room, ada, 3)
    let_pass(100)
    room.press("suspend")
    let_pass(86_400)
    room.press("reopen")
    room.arrive([ada])
    room.press("resume")
    let_pass(30)
    table = room.table_of(ada)
    assert (table.computer_seats, view_of(room, ada).stars) == ([], 2)
    assert time_left(table) == pytest.approx(170, abs=15)


def test_the_teacher_hears_who_is_stuck_and_has_no_turn_to_skip(room):
    ada, ben, *_ = room.students
    room.start([ada, ben])
    let_pass(80)
    play(room, ada, 1)
    assert [name for name, _ in room.alerts()] == ["Ben"]
    for button in ("skip-turn", "cover"):
        assert "A team waits for nobody" in room.press_at_seat(button, ben)


def test_a_student_who_takes_over_a_seat_sees_nothing_of_its_last_player(room):
    ada, ben, cleo, *_ = room.students
    room.start([ada, ben])
    play(room, ada, 3)
    room.press("remove", ada.pk)
    room.arrive([cleo])
    let_pass(1)
    assert teams(room) == [["Ben", "Cleo"]]
    assert (view_of(room, cleo).stars, view_of(room, cleo).hand) == (0, ())


def test_teams_are_ranked_only_if_the_teacher_wishes_and_a_child_alone_never(room):
    ada, ben, cleo, dev, eli, _ = room.students
    room.arrive([ada, ben, cleo, dev, eli])
    plan = {"seat-0-0": ada, "seat-0-1": ben, "seat-1-0": cleo, "seat-1-1": dev, "seat-2-0": eli}
    room.press("plan", **{field: student.pk for field, student in plan.items()})
    room.press("seat-students")
    while not view_of(room, cleo).codes:
        play(room, cleo, 4)

    def headings():
        return [words(each) for each in room.page("projector").select("#round h3")]

    assert headings() == ["Team 1", "Team 2", "Team 3"]
    assert "Codes broken: 1 of" in words(room.page("projector"))
    room.press("session-settings", shows_standings="True")
    assert headings() == ["1. Team 2", "2. Team 1", "Team 3"]


def dealt(answer, *solution):
    problem = {"hand": [2, 3, 4, 6, 7], "answer": answer, "solution": list(solution)}
    return {"problem": problem | {"level": 2, "own_level": 2}}


def test_afterward_the_class_sees_its_commonest_error_and_its_ways_but_no_name(room):
    room.start(room.students[:2])
    table = room.table_of(room.students[0])
    for seat, way in enumerate([(3, "×", 4), (2, "×", 6)]):
        entries = [
            Entry(seat, {"do": "next"}, dealt(12, *way)),
            Entry(seat, match(*way), dealt(8, 2, "×", 4)),
            Entry(seat, match(2, "×", 6)),
        ]
        store_moves(table, entries)
    review_backlog()
    assert "There is nothing to show yet" in words(room.page("talk"))
    let_pass(301)
    end_games_that_are_due()
    review_backlog()

    page = room.page("talk")
    assert [words(each) for each in page.select("#mix-up li")] == ["2 × 6 = 8 ?", "2 × 6 = 12"]
    assert [words(each) for each in page.select("#ways li")] == ["3 × 4", "2 × 6"]
    assert not any(name in words(page) for name in NAMES)
    table.refresh_from_db()
    steps = review_record(record_of(table)).steps
    assert [step.verdict.facts["correct"] for step in steps] == [True, False] * 2
