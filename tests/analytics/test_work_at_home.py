"""Work at home is marked as such, and never passes for a lesson."""

import csv
import io

import pytest
from django.urls import reverse

from analytics.tasks import review_backlog
from classroom.lessons.actions.set_up import choose_game
from classroom.models import ClassSession
from games.engine.catalog import GAMES
from tests.support.coached_games import TILES
from tests.support.exercises import Practice, Seats
from tests.support.games import call
from tests.support.room import Room, soup, words
from tests.support.summaries import SetClass, answers

NAMES = ["Ada Byron", "Ben Okafor", "Cleo Marsh"]


@pytest.fixture
def week(teacher):
    """Ada came to the lesson, and Ben only did two puzzles at home."""
    room = SetClass(teacher, NAMES, grade=3)
    room.hold("teams:sums", answers("arithmetic", 18, 2))
    room.hold("teams:sums", [], answers("arithmetic", 0, 2), is_home_practice=True)
    return room


def test_two_puzzles_at_home_do_not_replace_the_latest_lessons_figure(week):
    trend = week.page("trends/").select_one("#trend-arithmetic")
    caption = words(trend.figcaption)
    assert "In the latest lesson, with luck taken out: 90%. Over 1 lesson:" in caption
    assert "At home, on 1 day: 0 of 2." in caption
    assert len(trend.select("circle")) == 1
    assert [bool(row.select(".at-home")) for row in trend.select("tbody tr")] == [False, True]
    assert "In class: 1 lesson. At home: 1 day." in words(week.page().select_one("#so-far"))


def test_a_class_that_has_worked_only_at_home_has_no_latest_lesson(week):
    caption = words(week.page("trends/?from=2026-09-08").select_one("figcaption"))
    assert caption == "At home, on 1 day: 0 of 2."


def test_a_letter_says_in_class_only_of_a_child_who_was(week):
    ada, ben, _ = (words(each) for each in week.page("letters/").select(".letter"))
    assert ("In class" in ada, "At home," in ada) == (True, False)
    assert ("In class" in ben, "At home, Ben has practiced on 1 day" in ben) == (False, True)


@pytest.fixture
def slipped(teacher):
    """A day at home, on which Ada typed a wrong answer."""
    school_class = SetClass(teacher, NAMES).school_class
    room = Room(choose_game(school_class, GAMES["teams"], {"topic": "times_tables"}))
    practice = Practice(room.arrive(room.students[:1])[0])
    practice.open()
    practice.answer({"do": "answer", "text": "977"})
    ClassSession.objects.update(is_home_practice=True)
    review_backlog()
    return room


def test_lists_of_moves_and_the_export_say_where_the_work_was_done(slipped):
    url = f"/teach/classes/{slipped.session.school_class_id}/progress/"
    assert words(soup(slipped.teacher.get(f"{url}moves/?where=home")).select_one(".at-home"))
    text = slipped.teacher.get(f"{url}decisions.csv").content.decode("utf-8-sig")
    headings, row = csv.reader(io.StringIO(text))
    assert (headings[-1], row[-1]) == ("Where", "at home")
    assert "Practice at home on" in words(slipped.page("report").select_one(".report-heading"))


def test_a_slip_in_a_puzzle_is_projected_without_a_name(slipped):
    link = slipped.page("report").select_one("#project-slip")
    projected = soup(slipped.teacher.get(link["href"]))
    assert words(projected.h1).startswith("What is")
    assert "Answered 977" in words(projected.select_one(".reveal"))
    assert "Ada" not in projected.text


def test_a_side_guess_cannot_be_projected_since_it_shows_its_players_tiles(room):
    room.session.school_class.sessions.update(allows_side_guesses=True)
    seats = Seats(room.session, TILES)
    seats.side_guess(1, call(0, 0, 3))
    exercise = room.students[1].exercises.get()
    assert room.teacher.get(reverse("discuss-exercise", args=[exercise.pk])).status_code == 404
