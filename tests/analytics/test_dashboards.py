import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from analytics.tasks import review_backlog
from classroom.classes.actions.membership import move_students
from classroom.models import ClassSession
from tests.support.history import Term
from tests.support.room import Room, words
from tests.support.school import logged_in


def cell(page, student, skill):
    return page.select_one(f"[data-learner='{student.pk}'] [data-skill={skill}]")


def moves_behind(term, link):
    return int(term.page(link["href"]).select_one("#move-count")["data-count"])


def test_the_class_dashboard_says_who_needs_help_with_what(term):
    ada, ben, _, absent = term.students
    page = term.part("skills")
    assert "SECURE" in cell(page, ada, "deduction")["class"]
    assert "NEEDS_HELP" in cell(page, ben, "deduction")["class"]
    assert cell(page, absent, "deduction") is None
    page = term.part("needs")
    assert [each.text for each in page.select("#need-ignored_order bdi")] == ["Zoë"]
    assert "Ada" not in page.select_one("#needs").text


@pytest.mark.parametrize("where", ["class", "filtered", "session", "student"])
def test_every_count_leads_to_exactly_that_many_moves(term, where):
    parts = ["", "needs/", "standards/", "trends/"]
    urls = {
        "class": [term.url + each for each in parts],
        "filtered": [f"{term.url}{each}?from=2026-09-20&game=davinci" for each in parts],
        "session": [term.report_url(0) + each for each in parts[:-1]],
        "student": [term.student_url(2)],
    }[where]
    checked = 0
    for link in (each for url in urls for each in term.page(url).select("a[href*='topic=']")):
        if found := re.search(r"\d+ of (\d+)|(\d+) (?:decision|time|play|chance)", words(link)):
            assert moves_behind(term, link) == int(found[1] or found[2]), link
            checked += 1
    assert checked >= 3


def test_filters_choose_lessons_by_day_and_game(term):
    assert len(term.part("trends").select("#trend-deduction circle")) == 2
    assert len(term.part("trends", to="2026-09-07").select("#trend-deduction circle")) == 1
    only_sums = term.part("trends", game="mystic")
    assert [each["id"] for each in only_sums.select(".trend")] == ["trend-arithmetic"]
    assert "order" not in term.page(game="mystic").select_one("#opening").text
    assert "within these filters" in term.page(**{"from": "2027-01-01"}).text


def test_a_day_is_the_teachers_own(term):
    term.teacher.cookies["sumsleuth_zone"] = "Pacific/Honolulu"
    assert "Sep 6" in term.part("trends", to="2026-09-06").select_one("#trend-deduction").text


@pytest.mark.parametrize(
    "query",
    [
        {"from": "soon"},
        {"to": "9999-12-31"},
        {"from": "2026-09-09", "to": "2026-09-01"},
        {"game": "chess"},
    ],
    ids=str,
)
def test_a_bad_filter_gets_a_reason(term, query):
    assert term.page(**query).select_one(".filters [role=alert]").text


def test_no_standard_is_claimed_that_the_games_did_not_exercise(term):
    def claimed(url):
        return {each.text for each in term.page(f"{url}standards/").select("#standards th")}

    assert claimed(term.report_url(0)) == {"MP1", "MP7"}
    assert "2.OA.B.2" in claimed(term.report_url(1))
    assert "2.NBT.B.5" not in claimed(term.url)


def test_a_students_page_names_the_pattern_a_question_and_their_games(term):
    page = term.page(term.student_url(2))
    assert "Ignoring order" in page.select_one("#patterns").text
    assert "Read this row aloud" in page.select_one("#question").text
    assert len(page.select("#games a")) == 6
    assert "No decisions to judge yet" in term.page(term.student_url(3)).text


def test_a_moved_student_keeps_their_history_but_opens_no_games_of_the_old_class(term, outsider):
    move_students([term.students[2]], outsider.classes.create(name="Room 9"))
    term.teacher = logged_in(outsider)
    page = term.page(term.student_url(2))
    assert page.select("#patterns")
    assert not page.select("#games")
    moves = term.page(page.select_one("#patterns a")["href"])
    assert moves.select(".sentence")
    assert "Replay" not in moves.text


def test_the_slip_and_the_fine_deduction_are_projected_without_a_name(term):
    report = term.page(term.report_url(0))
    for section in ("slip", "finest"):
        projected = term.teacher.get(report.select_one(f"#{section} a.button")["href"]).text
        assert "You are Player" in projected
        assert not re.search("Ada|Ben|Zo|Room 12", re.sub(r'value="\w+"', "", projected))
    assert "It had to be" in report.select_one("#finest").text


def test_a_groups_button_starts_a_session_that_seats_the_group_at_its_game(term):
    page = term.page()
    fields = {"group": [each["value"] for each in page.select("#start-all [name=group]")]}
    term.teacher.post(page.select_one("#start-all")["action"], fields)
    room = Room(ClassSession.objects.open().get())
    room.start(room.students)
    ada, ben, zoe, _ = room.students
    assert room.table_of(ben) == room.table_of(zoe) != room.table_of(ada)
    assert (room.table_of(zoe).game, room.table_of(zoe).options) == ("davinci", {"top": 7})


def test_a_student_who_has_not_played_is_in_a_group_and_nobody_is_left_alone(term):
    groups = [
        [name.text for name in each.select("bdi")]
        for each in term.part("groups").select(".groups > li")
    ]
    assert sorted(map(sorted, groups)) == [["=Absent", "Ada"], ["Ben", "Zoë"]]


def test_a_need_is_listed_with_its_estimate_though_this_lesson_did_not_test_it(term):
    ben = term.students[1]
    on_the_heat_map = cell(term.part("skills"), ben, "seen_tiles")
    summary = ben.summaries.get(class_session=term.sessions[2])
    del summary.counts["seen_tiles"]
    summary.save()
    need = term.page(f"{term.report_url(2)}needs/").select_one(
        f"#need-seen_tiles a[href*='/{ben.pk}/']"
    )
    assert need.small.text == words(on_the_heat_map)[2:]
    assert moves_behind(term, need) == moves_behind(term, on_the_heat_map.a) > 0


def test_a_chart_gives_no_figure_where_the_heat_map_gives_none(term):
    unknown = term.part("skills").select_one("[data-learner] .UNKNOWN")
    student_id, skill = unknown.parent["data-learner"], unknown["data-skill"]
    page = term.page(f"/teach/students/{student_id}/progress/", skill=skill)
    caption = page.select_one(f"#trend-{skill} figcaption").text
    assert "not enough evidence" in caption
    assert "%" not in caption


def test_dates_in_the_wrong_order_are_both_ignored(term):
    page = term.part("trends", **{"from": "2026-09-09", "to": "2026-09-01"})
    assert len(page.select("#trend-deduction circle")) == 2


def test_each_student_has_one_report_for_parents_with_no_classmate_in_it(term):
    letters = {
        each.h2.text: words(each) for each in term.page(f"{term.url}letters/").select(".letter")
    }
    assert "Going well" in letters["Ada Byron"]
    assert "put a row out of order" in letters["Zoë Fox"]
    assert not any("Too early to say" in each for each in letters.values())
    assert "Still learning" in letters["Ben Okafor"]
    assert "has no games of their own to report on" in letters["=Absent One"]
    assert not re.search("Ben|Zoë|%", letters["Ada Byron"])


@pytest.mark.parametrize(
    "page",
    [
        "",
        "skills/",
        "groups/",
        "letters/",
        "summary.xlsx",
        "decisions.csv",
        "moves/",
        "session",
        "student",
    ],
)
def test_a_larger_class_takes_no_more_queries(teacher, page):
    counts = []
    for more_students in (0, 9):
        term = Term(teacher, more_students, lessons=["davinci:small"])
        review_backlog()
        url = {"session": term.report_url(0), "student": term.student_url(0)}.get(
            page, term.url + page
        )
        with CaptureQueriesContext(connection) as queries:
            assert term.teacher.get(url).status_code == 200
        counts.append(len(queries))
    assert counts[0] == counts[1] <= 18
