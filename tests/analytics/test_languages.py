"""Each reader gets the reports in their own language."""

import csv
import io

import pytest

from analytics.learning.standards import STANDARDS
from analytics.models import Review
from analytics.tasks import review_backlog
from analytics.views.dashboards import PARTS
from classroom.models import Student, Teacher
from games.models import Move, Table
from tests.support.history import Term
from tests.support.room import words
from tests.support.unmarked import unmarked_in

NOT_TRANSLATED = ["Excel", "CSV", *(each.key for each in STANDARDS)]


def read_in(language):
    Teacher.objects.update(language=language)


def replays_of_a_slip(game):
    move = Review.objects.filter(move__table__game=game, is_slip=True).last().move
    table = f"/teach/tables/{move.table_id}"
    return [
        f"{table}/discuss/?move={move.number}",
        f"{table}/replay/?move={move.number}&seat={move.seat}",
        f"{table}/replay/?move={move.number}&seat={1 - min(move.seat, 1)}",
        f"{table}/replay/?move={move.table.version + 1}",
    ]


def pages_of(term):
    zoe = term.student_url(2)
    return [
        *(term.url + each for each in ("", "letters/", "?from=2030-01-02&to=2030-01-01")),
        *(term.url + each for each in ("?from=2030-01-01", "moves/?topic=order&outcome=wrong")),
        *(term.report_url(lesson) + each for lesson in (0, 1) for each in ("", "moves/")),
        *(f"{term.url}{part}/" for part in PARTS),
        "/teach/compare/",
        *(zoe, f"{zoe}moves/", term.student_url(0), term.student_url(3)),
        f"{term.report_url(0)}kept-apart/",
        f"/teach/seats/{term.students[0].seats.first().pk}/moves/",
    ]


def test_no_page_of_the_reports_has_a_word_that_is_not_marked(pseudo_language, teacher):
    term = Term(teacher)
    Move.objects.filter(number=9).update(made_by="timeout")
    before_analysis = [term.page(url) for url in (term.url, term.report_url(0))]
    review_backlog()
    urls = [*pages_of(term), *replays_of_a_slip("mystic"), *replays_of_a_slip("davinci")]
    ended = [term.page(url) for url in urls]
    Table.objects.update(ended_at=None)
    in_play = [term.page(term.report_url(0) + each) for each in ("", "moves/")]
    for page in (*before_analysis, *ended, *in_play):
        assert unmarked_in(str(page), NOT_TRANSLATED) == []


def test_a_stored_verdict_is_read_in_the_teachers_language(term):
    url = f"{term.student_url(2)}moves/?topic=order&outcome=wrong"
    assert term.page(url).select_one(".sentence").text.startswith("It can't be")
    read_in("es")
    assert term.page(url).select_one(".sentence").text.startswith("No puede ser")


def test_a_spanish_dashboard_has_spanish_dates_and_the_same_charts(term):
    english = term.part("trends")
    read_in("es")
    spanish = term.part("trends")
    assert "Han jugado 3 de 4 estudiantes" in words(term.page().select_one("#so-far"))
    assert spanish.select_one("#trend-deduction tbody td").text == "7 sep"
    shapes = "polygon, polyline, circle"
    assert spanish.select(shapes) == english.select(shapes) != []


@pytest.mark.parametrize("teachers_language", ["en", "es"])
def test_a_letter_is_in_the_students_language_or_else_the_classes(term, teachers_language):
    read_in(teachers_language)
    term.school_class.language = "es"
    term.school_class.save()
    Student.objects.filter(pk=term.students[1].pk).update(language="en")
    letters = {each.h2.text: each for each in term.page(f"{term.url}letters/").select(".letter")}
    ada, ben = letters["Ada Byron"], letters["Ben Okafor"]
    assert (ada["lang"], ben["lang"]) == ("es", "en")
    assert "Va bien. En los juegos, Ada ya ha logrado" in words(ada)
    assert "del 7 sep al 21 sep 2026" in words(ada)
    assert "Still learning" in words(ben)


def test_an_export_keeps_its_english_headings_and_keys_for_a_spanish_reader(term):
    def rows(name):
        text = term.teacher.get(term.url + name).content.decode("utf-8-sig")
        return list(csv.DictReader(io.StringIO(text)))

    read_in("es")
    zoe = next(row for row in rows("summary.csv") if row["Student"] == "Zoë Fox")
    assert zoe["Patterns to check"] == "Ignoring order"
    assert zoe["Using order: status"] == "needs help"
    slip = next(row for row in rows("decisions.csv") if row["Using order"] == "wrong")
    assert slip["Verdict"].startswith("No puede ser")


def test_a_right_to_left_name_is_isolated_within_advice(term):
    Student.objects.update(label="سلمى")
    odds = term.page(replays_of_a_slip("davinci")[1]).select_one("#odds dt")
    assert odds.text.startswith("\u2068سلمى\u2069’s tile")
