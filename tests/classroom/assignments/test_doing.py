"""What a student does with an assignment or a check."""

from datetime import timedelta
from random import Random

import pytest
from django.test import Client
from django.urls import reverse

from analytics.tasks import review_backlog
from classroom.classes.actions.preferences import set_level_shift
from classroom.common import attendance
from classroom.live.actions import keep_up
from classroom.models import ClassSession
from clients.players import choose_move
from clients.playouts import view_json
from games import controls, store
from games.engine.arithmetic.problems import Problem
from games.engine.arithmetic.topics import TOPICS
from games.engine.arithmetic.topics.checks import check_problems
from games.engine.history import Entry
from games.models import Table
from games.simulation import teams
from games.simulation.children import Child
from tests.support.assignments import (
    TOPIC,
    Homework,
    let_days_pass,
    rows_of,
    set_check,
    set_homework,
    to_do,
    today,
)
from tests.support.exercises import Practice
from tests.support.room import soup, words
from tests.support.school import store_moves


@pytest.fixture
def ada(room):
    return room.students[0]


@pytest.fixture
def device(room, ada):
    return room.arrive([ada])[0]


def test_a_problem_waits_on_another_device_at_home_and_then_in_the_next_lesson(room, ada, device):
    homework = set_homework(ada.school_class)
    in_class = Homework(device, ada, homework).do(True).open()
    question = in_class.step.says("h1")
    Practice(device).open()
    room.press("end-session")

    at_home = Homework(room.arrive([ada])[0], ada, homework).open()
    assert at_home.step.says("h1") == question
    at_home.answer()
    room.post("repeat", ada.school_class_id)
    assert "2 of 4" in to_do(at_home.device)[0]
    at_home.do(True, True).open()
    assert "4 of 4 right" in at_home.step.says("[data-part=finished]")
    where = at_home.work.exercises.order_by("pk").values_list("class_session__is_home_practice")
    assert [each for (each,) in where] == [False, True, False, False]
    assert rows_of(room.teacher, homework)["Ada"][0] == "Done at home"


def test_an_answer_that_is_sent_twice_counts_once_and_the_first_stands(room, ada, device):
    homework = set_homework(ada.school_class, scoring="accuracy")
    adas = Homework(device, ada, homework).open()
    right = str(adas.problem.snapshot["answer"])
    adas.send("999")
    assert "Not this time" in adas.send(right).text
    assert rows_of(room.teacher, homework)["Ada"] == ["Started", "1 of 4", "0%"]


def test_an_open_problem_does_not_give_its_answer_away(ada, device):
    adas = Homework(device, ada, set_check(ada.school_class)).open()
    assert adas.problem.snapshot["answer"] == "5/8"
    assert "5/8" not in adas.step.html


def test_an_easier_level_earns_the_same_marks_and_a_harder_one_is_not_risked(room):
    ada, ben = room.students[:2]
    homework = set_homework(ada.school_class, scoring="accuracy")
    for student, shift, level in ((ada, -1, 1), (ben, 2, 2)):
        set_level_shift(student, shift)
        work = Homework(room.arrive([student])[0], student, homework).do(*[True] * 4).work
        asked = [Problem.of(tuple(each.snapshot["problem"])) for each in work.exercises.all()]
        assert all(TOPICS[TOPIC].level(level).problem(each.cards, each.signs) for each in asked)
        assert rows_of(room.teacher, homework)[student.given][2] == "100%"


def test_homework_opens_a_card_between_lessons_only_while_it_is_open(room, ada):
    room.press("end-session")
    set_check(ada.school_class)
    set_homework(ada.school_class, [ada], starts_on=today() + timedelta(days=1))

    def gets_in(student):
        return room.try_card(student).request["PATH_INFO"] == "/play/"

    assert not gets_in(ada)
    let_days_pass(1)
    assert (gets_in(ada), gets_in(room.students[1])) == (True, False)
    keep_up()
    assert ClassSession.objects.open().exists()
    let_days_pass(17)
    keep_up()
    assert not ClassSession.objects.open().exists()
    assert not gets_in(ada)


def test_the_link_tells_nothing_and_leads_through_the_card_to_its_assignment(ada):
    homework = set_homework(ada.school_class, title="Secret title")
    device = Client()
    page = device.get(reverse("assignment-link", args=[homework.link_code]), follow=True)
    assert "Secret title" not in page.text
    entered = device.post(soup(page).select_one("#first-code")["action"], {"code": ada.login_code})
    assert entered["Location"] == f"/play/#assignment={homework.link_code}"


def test_a_pair_cannot_do_one_partners_assignment(room, ada, device):
    adas = Homework(device, ada, set_homework(ada.school_class))
    room.press("pair-up", ada.pk, partner=room.students[1].pk)
    assert "your own work" in adas.ask().json()["message"]
    assert "device to yourself" in device.get(reverse("to-do")).text


def test_a_link_to_somebody_elses_assignment_says_so(room, ada, device):
    own, bens = (set_homework(ada.school_class, [each]) for each in room.students[:2])
    said = [device.get(reverse("to-do"), {"link": each.link_code}).text for each in (own, bens)]
    assert ["not open for you" in each for each in said] == [False, True]


def test_a_classmate_cannot_open_it(room, ada):
    (bens_device,) = room.arrive(room.students[1:2])
    assert Homework(bens_device, ada, set_homework(ada.school_class)).ask().status_code == 400


def test_a_check_is_the_same_for_everyone_and_tells_nobody_how_they_did(room):
    check = set_check(room.session.school_class)
    seen = []
    for student, is_right in zip(room.students, (True, False), strict=False):
        set_level_shift(student, 2 if is_right else -2)
        theirs = Homework(room.arrive([student])[0], student, check).open()
        seen.append([words(theirs.answer(is_right=is_right).step.page) for _ in range(12)])
        asked = [tuple(each.snapshot["problem"]) for each in theirs.work.exercises.order_by("pk")]
        assert asked == [each.match for each, _ in check_problems(TOPIC, "A")]
    assert seen[0] == seen[1]
    assert "Your teacher has your answers" in seen[0][-1]
    assert [rows_of(room.teacher, check)[name][2] for name in ("Ada", "Ben")] == ["100%", "0%"]
    assert "2 of 5 done" in words(room.page().select_one("[data-part=check-count]"))


def test_a_check_is_taken_neither_at_home_nor_after_its_day(room, ada, device):
    check = set_check(ada.school_class)
    let_days_pass(1)
    assert Homework(device, ada, check).ask().status_code == 400
    assert rows_of(room.teacher, check)["Ada"][0] == "Missed"
    room.press("end-session")
    set_homework(ada.school_class)
    todays = set_check(ada.school_class, "B")
    assert Homework(room.arrive([ada])[0], ada, todays).ask().status_code == 400


@pytest.mark.parametrize(
    ("topic", "other_way", "asked_for"),
    [("equivalent_fractions", "2/4", "3"), ("percents", "6/20", "0.30")],
)
def test_a_number_must_be_written_in_the_way_that_was_asked(
    ada, device, topic, other_way, asked_for
):
    adas = Homework(device, ada, set_check(ada.school_class, topic=topic)).open()
    assert adas.send(other_way).json()["message"].startswith("Write")
    adas.send(asked_for)
    assert adas.work.exercises.exclude(done_at=None).get().is_right


def start_game(device, assignment, student):
    work = assignment.works.get(student=student)
    assert device.post(reverse("assigned-game", args=[work.pk])).json() == {}
    return Table.objects.latest("pk")


def work_for(table, minutes, problems, child=None):
    """So many problems, of which the last is answered when so many minutes have gone."""
    rng = Random(1)
    Table.objects.update(due_at=table.due_at - timedelta(minutes=minutes))
    table.refresh_from_db()
    while table.pieces_left[0] < problems:
        view = store.read_history(table).latest().view(0)
        store_moves(table, [Entry(0, teams.choose_move(child or Child(1, 1, 1), view, rng), None)])
    controls.end_early(table.pk)


def test_minutes_add_up_over_sittings_and_a_rematch_plays_what_is_left(room, ada, device):
    homework = set_homework(ada.school_class, task="minutes", amount=10, game="teams")
    work_for(start_game(device, homework, ada), minutes=4.1, problems=5)
    assert rows_of(room.teacher, homework)["Ada"] == ["Started", "4 of 10", "40%"]
    device.post(reverse("play-again"), {"wish": "rematch"})
    rest = Table.objects.latest("pk")
    assert (rest.options["game_minutes"], rest.options["topic"]) == (6, TOPIC)
    work_for(rest, minutes=5.5, problems=5)
    assert rows_of(room.teacher, homework)["Ada"] == ["Done", "10 of 10", "100%"]


def test_a_clock_that_runs_with_nobody_working_earns_little(room, ada, device):
    homework = set_homework(ada.school_class, task="minutes", amount=10, game="teams")
    work_for(start_game(device, homework, ada), minutes=9.9, problems=1)
    assert rows_of(room.teacher, homework)["Ada"][:2] == ["Started", "1 of 10"]


def test_a_games_score_is_its_share_of_right_first_tries(room, ada, device):
    homework = set_homework(
        ada.school_class, task="minutes", amount=3, game="teams", scoring="accuracy"
    )
    table = start_game(device, homework, ada)
    work_for(table, minutes=2.5, problems=10, child=Child(accuracy=0.5))
    review_backlog()
    right = store.read_history(table).latest().state.players[0].right
    assert 0 < right < 10
    assert rows_of(room.teacher, homework)["Ada"][2] == f"{10 * right}%"


def test_only_a_game_that_is_played_out_by_its_own_student_counts(room, ada, device):
    homework = set_homework(ada.school_class, task="games", amount=1, game="davinci", options={})
    start_game(device, homework, ada)
    device.post(reverse("leave-solo-game"))
    assert rows_of(room.teacher, homework)["Ada"][0] == "Not started"
    table, rng = start_game(device, homework, ada), Random(1)
    while table.ended_at is None:
        position, seat = store.read_history(table).latest(), table.waiting_for[0]
        message = {"game": "davinci", "seat": seat, "view": view_json(position, seat)}
        store_moves(table, [Entry(seat, choose_move(message, rng), None)])
    assert rows_of(room.teacher, homework)["Ada"] == ["Done", "1 of 1", "100%"]
    room.post("credit", attendance.seat_of(room.session, ada).pk, student="")
    assert rows_of(room.teacher, homework)["Ada"][0] == "Not started"


def test_the_list_is_in_the_students_language(room, ada, device):
    set_homework(ada.school_class)
    device.post(reverse("switch-language"), {"language": "es"})
    assert "4 problemas" in to_do(device)[0]
