"""Puzzle sheets with their keys, and cards to cut out."""

from collections import Counter
from fractions import Fraction

import pytest
from django.urls import reverse

from analytics.printing.sheets import make_sheet
from classroom.models import SchoolClass
from games.engine.arithmetic import Matches, value_of
from games.engine.arithmetic.topics import TOPICS
from games.engine.arithmetic.topics.choice import TopicChoice
from tests.support.room import soup, words


@pytest.fixture
def printed(teachers_client, session):
    def page(route, **query):
        return soup(teachers_client.get(reverse(route, args=[session.school_class_id]), query))

    return page


@pytest.mark.parametrize("topic", TOPICS.values(), ids=TOPICS)
def test_every_level_fills_a_sheet_whose_puzzles_can_be_solved(topic):
    for level in range(1, len(topic.levels) + 1):
        sheet = make_sheet(TopicChoice(topic, level), 1, ".")
        assert (len(sheet.questions), len(sheet.hands), len(sheet.codes)) == (9, 6, 2)
        for each in sheet.hands:
            assert Matches(each.hand, value_of(each.target), topic.rules).simplest()
        assert all(1 <= len(each.answers) <= 2 for each in sheet.codes)


def test_the_key_has_the_right_answers_and_the_students_page_has_neither_them_nor_a_level(printed):
    page = printed("print-sheet", level="times_tables:3", number=7)
    asked = [words(each) for each in page.select("#puzzles .questions li")]
    for question, line in zip(asked, page.select("#key ol:first-of-type li"), strict=True):
        one, other = map(Fraction, question.removesuffix(" =").split("×"))
        assert words(line) == f"{question} {one * other}"
    assert "level" not in words(page.select_one("#puzzles"))


def test_a_sheets_number_brings_the_same_sheet_again(printed):
    one, again, other = (
        printed("print-sheet", number=each).select("#puzzles") for each in (1, 1, 2)
    )
    assert one == again != other


def test_a_sheet_is_in_the_language_of_the_class_with_its_decimal_mark(printed):
    SchoolClass.objects.update(language="es")
    page = printed("print-sheet", level="adding_decimals:1")
    assert "Nombre:" in words(page.select_one("#puzzles"))
    assert "0," in words(page.select_one("#puzzles .questions"))


def test_a_teachers_own_deck_is_printed_from_the_page_on_which_they_typed_it(
    teachers_client, session, printed
):
    url = reverse("own-options", args=[session.school_class_id, "mystic"])
    typed = {"deck": "own", "cards": "0,5x2 3/4 ±", "commas": "decimal"}
    link = soup(teachers_client.get(url, typed)).find("a", string="Cards to cut out")
    cards = soup(teachers_client.get(link["href"])).select(".cut-outs .card")
    assert Counter(map(words, cards)) == {"0.5": 2, "3/4": 1, "±": 1}
    assert len(printed("print-cards", deck="standard").select(".cut-outs .card")) == 76


@pytest.mark.parametrize(
    ("route", "query"),
    [
        ("print-sheet", {"level": "times_tables:9"}),
        ("print-sheet", {"number": "x"}),
        ("print-cards", {"deck": "own", "cards": "seven"}),
    ],
)
def test_what_cannot_be_printed_is_explained(printed, route, query):
    page = printed(route, **query)
    assert page.select("[aria-invalid]")
    assert not page.select(".paper")
