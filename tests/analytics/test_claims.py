"""Reports and letters say only what was shown, in words that agree with each other."""

import re

import pytest
from django.urls import reverse
from hypothesis import given
from hypothesis import strategies as st

from analytics.learning.catalog import SKILLS
from analytics.learning.skills import Level
from analytics.reports import ratings
from analytics.reports.letters import MOST_SKILLS_LISTED
from analytics.tasks import review_backlog
from classroom.lessons.actions.clock import end_session
from games.engine.history import Entry
from games.models import MadeBy
from tests.support.activities import Activity
from tests.support.games import match, mystic, play, then
from tests.support.room import Room, soup, words
from tests.support.school import set_table, set_table_in_play, store_moves
from tests.support.summaries import SetClass, answers

NAMES = ["Ada Byron", "Ben Okafor"]
# Ben could make each 7 from 3 + 4, and plays another card every time.
THREE_PASSES = then(
    mystic([7, 7, 7, 7, 7, 90], [3, 4, 50, 51, 52, 53, 54]),
    *(play(7), play(50), play(7), play(51), play(7), play(52), play(7)),
)


def letters_of(room):
    return [words(each) for each in room.page("letters/").select(".letter")]


@given(mean=st.floats(-4, 5), variance=st.floats(0.01, 3))
def test_a_figure_always_lies_within_the_range_of_its_rating(mean, variance):
    level = Level(SKILLS["subtraction"], mean, variance, weight=9)
    rating, figure = ratings.rating_of(level), ratings.figure_of(level)
    ranges = {"needs help": range(60), "nearly there": range(60, 85)}
    if rating is ratings.UNKNOWN:
        assert figure == ""
    else:
        assert int(figure[:-1]) in ranges.get(str(rating.label), range(85, 100))
        assert abs(int(figure[:-1]) - 100 * level.estimate) <= 1


def test_a_cell_has_one_figure_and_a_symbol_has_one_meaning(teacher):
    room = SetClass(teacher, NAMES)
    room.hold("mystic:short", answers("subtraction", 2, 9) + answers("noticing", 1, 12))
    lesson = room.hold("mystic:short", answers("subtraction", 1) + answers("noticing", 1))
    page = room.page(reverse("report-part", args=[lesson.pk, "skills"]))
    assert re.fullmatch(r"▲ \d\d%", words(page.select_one("td[data-skill=subtraction]")))
    assert words(page.select_one("td[data-skill=noticing]")) == "seldom"
    symbols = [words(each)[0] for each in page.select(".legend li")]
    assert len(set(symbols)) == len(symbols) == 4


def test_nine_of_nine_is_short_of_secure_only_with_a_reason(teacher):
    room = SetClass(teacher, NAMES)
    four = answers("two_addends", 20) + answers("subtraction", 4)
    room.hold("mystic:short", four + answers("misses", 9, chance=0.8))
    page = room.page(reverse("student-progress", args=[room.students[0].pk]))
    assert "secure 4 of 4 right" in words(page.select_one("[data-skill=subtraction]"))
    assert "easy to guess 9 of 9 right" in words(page.select_one("[data-skill=misses]"))
    assert words(room.page("skills/").select_one("td[data-skill=misses]")) == "easy to guess"


def test_no_report_uses_a_statisticians_words(term):
    pages = [term.url + each for each in ("", "skills/", "trends/", "needs/")]
    for url in (*pages, term.report_url(1), term.student_url(0)):
        assert not re.search(r"noise|\bband\b|[Dd]ifficulty|\+\d\.\d", term.page(url).text), url


@pytest.mark.parametrize(
    "skill", ["two_addends", "like_denominators", "adding_decimals", "mixed_numbers", "regrouping"]
)
def test_a_child_who_only_added_is_never_said_to_subtract(teacher, skill):
    room = SetClass(teacher, NAMES)
    room.hold("teams:sums", answers(skill, 20) + answers("arithmetic", 20))
    letter = letters_of(room)[0]
    assert "Secure" in letter
    assert not re.search("subtract|borrow", letter, re.IGNORECASE)


def test_a_letter_gives_a_childs_own_count_when_nothing_can_be_estimated_yet(teacher):
    room = SetClass(teacher, NAMES)
    room.hold("teams:sums", answers("arithmetic", 1, 1) + answers("crossing_ten", 1, 1))
    letter = letters_of(room)[0]
    assert "add past ten, as in 8 + 5. Right on the first try: 1 of 2." in letter
    assert "To try at home" in letter


def test_a_years_letter_lists_only_as_many_skills_as_fit_a_page(teacher):
    room = SetClass(teacher, NAMES)
    math = [key for key, skill in SKILLS.items() if skill.is_math]
    room.hold("teams:sums", [each for key in math for each in answers(key, 9)])
    room.hold("teams:sums", answers("two_addends", 1))
    rows = [words(each.td) for each in room.page("letters/").select(".letter tbody tr")]
    assert len(rows) == MOST_SKILLS_LISTED < len(math)
    assert "Add two numbers" in rows


def test_a_child_who_tries_no_sum_calls_the_teacher_until_they_try_one(session):
    room = Room(session)
    room.arrive(room.students[:2])
    table = set_table_in_play(session, THREE_PASSES)
    review_backlog()
    assert room.alerts() == []
    store_moves(table, [Entry(1, play(53)), Entry(0, play(7))])
    review_backlog()
    assert room.alerts() == [("Ben", "no sum tried in 4 chances")]
    moves = room.teacher.post(room.page().select_one("[data-alert] button")["formaction"])
    assert len(soup(moves).select(".sentence")) == 4
    store_moves(table, [Entry(1, match(3, 4))])
    review_backlog()
    assert room.alerts() == []


def test_trying_no_sum_is_a_need_in_math_and_is_not_called_a_choice(session):
    set_table_in_play(session, then(THREE_PASSES, play(53)))
    end_session(session)
    review_backlog()
    room = Room(session)
    need = words(room.page("report").select_one("#top-need"))
    assert "Trying no sums" in need
    assert "Ben" in need
    ben = room.students[1].pk
    letter = words(soup(room.teacher.get(reverse("student-letter", args=[ben]))))
    assert "has passed up the chances to make a sum, and has tried none" in letter
    assert "no mistake" not in letter


def test_a_game_left_without_a_move_of_ones_own_is_not_a_game_played(session):
    room = Room(session)
    ada, ben = room.arrive(room.students[:2])
    history = then(mystic([7, 8], [3, 4, 5]), play(7), play(5))
    set_table_in_play(session, history).seats.filter(number=0).delete()
    table = set_table(session, history)
    # Both chose a code, and then only Ada played.
    store_moves(table, history.entries[:-1])
    store_moves(table, history.entries[-1:], MadeBy.TIMEOUT)
    for placed in session.tables.all():
        room.post("end-table", placed.pk)
    review_backlog()
    for device in (ada, ben):
        assert "1 game played" in Activity.open(device, "/play/progress/").says()
    report = soup(room.teacher.get(reverse("student-progress", args=[room.students[1].pk])))
    assert len(report.select("#games li")) == 1
