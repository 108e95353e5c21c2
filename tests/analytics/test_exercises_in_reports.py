"""Side guesses, puzzles and hints count for skills, and stay apart from real moves."""

import csv
import io

import pytest
from django.core.management import call_command

from analytics.models import ExerciseReview, Summary
from analytics.tasks import review_backlog
from classroom.lessons.actions.set_up import change_settings
from classroom.lessons.seating.actions.seats import credit
from games import controls
from tests.support import games
from tests.support.exercises import Practice, Seats
from tests.support.games import call, draw
from tests.support.room import Room, soup, words


@pytest.fixture
def seats(session):
    return Seats(session, games.davinci("B1 W2 B5 W9", "B2 W3 B7 W10", "B0 W4 B8 W11", pile="W0"))


def counts_of(student):
    review_backlog()
    return Summary.objects.get(student=student).counts


def test_a_side_guess_at_ones_own_tile_is_a_slip_and_no_tile_guess(seats, session):
    seats.side_guess(1, call(0, 2, 7))
    counts = counts_of(Room(session).students[1])
    assert counts["side_guesses"] == {"ruled_out": 1}
    assert counts["deduction"] == counts["seen_tiles"] == {"wrong": 1}
    assert "tile_guesses" not in counts


def test_a_side_guess_counts_once_for_a_target_until_more_is_known_of_it(seats, session):
    cleo = Room(session).students[2]
    seats.side_guess(2, call(0, 2, 5))
    seats.move(draw("white"), call(2, 3, 0))
    # The white 0 has gone in at the low end, which moves the tile and changes nothing about it.
    seats.side_guess(2, call(0, 3, 6))
    assert counts_of(cleo)["deduction"] == {"right": 1}
    seats.move(draw("black"), call(0, 3, 6), draw("black"), call(0, 1, 11))
    seats.side_guess(2, call(0, 3, 6))
    counts = counts_of(cleo)
    assert counts["side_guesses"] == {"fits": 2, "ruled_out": 1}
    assert counts["misses"] == {"wrong": 1}


def test_a_side_guess_goes_with_the_credit_for_its_seat(seats, session):
    students = Room(session).students
    seats.side_guess(1, call(0, 2, 5))
    review_backlog()
    credit(seats.table.seats.get(number=1), students[4])
    assert counts_of(students[4])["side_guesses"] == {"fits": 1}
    assert not Summary.objects.filter(student=students[1]).exists()


def test_the_report_counts_exercises_apart_and_lists_them_marked(seats, session):
    change_settings(session, {"allows_hints": True})
    room = Room(session)
    seats.move(draw("white"))
    seats.hints(0, step=1)
    seats.side_guess(1, call(0, 2, 7))
    waiting = Practice(seats.devices[3])
    waiting.open(kind="tiles")
    waiting.answer(waiting.solution())
    assert "Every move so far" not in room.page("report").select_one("#analysis").text
    review_backlog()

    totals = room.page("report").select("#exercises .whole-class [data-outcome]")
    assert [words(each) for each in totals] == ["1 ruled out", "1 right", "1 where to look"]
    own_page = soup(room.teacher.get(f"/teach/students/{room.students[3].pk}/progress/"))
    assert [words(each) for each in own_page.select("#exercises [data-outcome]")] == ["1 right"]
    url = f"/teach/sessions/{session.pk}/report/moves/?topic=deduction"

    def kinds(response):
        return [each["data-exercise"] for each in soup(response).select("[data-exercise]")]

    assert kinds(room.teacher.get(url)) == ["practice"]
    assert "you hold" not in room.teacher.get(url).text
    assert kinds(room.teacher.post(url)) == ["side_guess", "practice"]

    def exported():
        text = room.teacher.get(f"/teach/sessions/{session.pk}/report/decisions.csv").text
        return [
            (row["Side guesses"], row["Practice puzzles"])
            for row in csv.DictReader(io.StringIO(text))
        ]

    assert exported() == [("", "right")]
    controls.end_early(seats.table.pk)
    assert exported() == [("", ""), ("ruled out", ""), ("", "right")]


def test_moves_and_exercises_turn_their_pages_separately(seats, session, monkeypatch):
    monkeypatch.setattr("analytics.views.moves.MOVES_A_PAGE", 1)
    seats.side_guess(1, call(0, 2, 7))
    seats.side_guess(2, call(0, 2, 5))
    seats.move(draw("white"), call(1, 0, 2), call(2, 3, 11))
    controls.end_early(seats.table.pk)
    review_backlog()
    teacher = Room(session).teacher
    url = f"/teach/sessions/{session.pk}/report/moves/"

    def pagers(query):
        found = soup(teacher.get(url + query)).select(".decisions + .actions")
        return [(words(each), each.a["href"]) for each in found]

    assert pagers("?topic=deduction&page=2") == [
        ("2 to 2 of 2 Previous page", "?topic=deduction&page=1"),
        ("1 to 1 of 2 Next page", "?topic=deduction&page=2&exercise_page=2"),
    ]


@pytest.mark.django_db(transaction=True)
def test_a_rebuild_brings_back_the_same_evidence_from_the_log(seats):
    seats.side_guess(1, call(0, 2, 7))
    review_backlog()
    summaries = Summary.objects.order_by("student", "held_at")
    before = list(summaries.values("student", "counts", "levels"))
    ExerciseReview.objects.all().delete()
    Summary.objects.all().delete()
    call_command("rebuild_reports", verbosity=0)
    assert list(summaries.values("student", "counts", "levels")) == before != []
