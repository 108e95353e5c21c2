"""Setting a lesson up by grade and topic, each student's level, and a teacher's own deck."""

import pytest
from django.urls import reverse

from analytics.learning.tracking import Tracker
from analytics.models import Summary
from classroom.classes.actions.lists import create_class
from classroom.lessons import levels
from classroom.models import ClassSession
from classroom.roster.names import Name
from games.engine.arithmetic.topics.choice import TopicChoice
from games.models import Table
from tests.support.school import students_of


@pytest.fixture
def school_class(teacher):
    return create_class(teacher, "Room 5", [Name("Ada"), Name("Ben")])


def test_a_topic_starts_a_lesson_and_the_class_remembers_its_grade(teachers_client, school_class):
    url = reverse("choose-topic", args=[school_class.pk])
    assert "A sample hand" not in teachers_client.get(url).text
    chosen = {"grade": 3, "topic": "times_tables", "level": 2, "tables": [7, 6], "minutes": 45}
    assert teachers_client.post(url, chosen | {"game": "mystic"}).status_code == 302

    session = ClassSession.objects.get()
    choice = TopicChoice.in_options(session.options)
    assert (choice.topic.key, choice.level, choice.tables) == ("times_tables", 2, (6, 7))
    assert (session.game, session.table_size, session.minutes, session.age) == ("mystic", 3, 45, 8)
    page = teachers_client.get(url)
    assert (page.context["choice"], page.context["form"]["grade"].value()) == (choice, 3)
    assert "A sample hand" in page.text


@pytest.mark.parametrize("grade", range(2, 9))
def test_every_grade_is_offered_a_topic_of_its_own_and_a_game(teachers_client, school_class, grade):
    url = reverse("topic-offer", args=[school_class.pk])
    page = teachers_client.get(url, {"grade": grade})
    assert page.context["choice"].topic.suits(grade)
    assert "All teams start and stop together" in page.text
    assert "A game takes about" in teachers_client.get(url, {"grade": grade, "game": "mystic"}).text


@pytest.mark.parametrize(
    "wrong", [{"grade": ""}, {"grade": 1}, {"topic": "x"}, {"minutes": 1}, {"tables": 13}]
)
def test_a_set_up_that_makes_no_sense_starts_nothing(teachers_client, school_class, wrong):
    page = teachers_client.post(
        reverse("choose-topic", args=[school_class.pk]), {"grade": 5} | wrong
    )
    assert (page.status_code, ClassSession.objects.count()) == (200, 0)


@pytest.mark.parametrize(
    ("language", "choice", "mark"),
    [("en", "", None), ("es", "", ","), ("es", ".", None), ("en", ",", ",")],
)
def test_the_decimal_mark_is_the_languages_unless_the_class_has_chosen(
    teachers_client, school_class, language, choice, mark
):
    settings = {"language": language, "decimal_mark": choice}
    teachers_client.post(reverse("class-settings", args=[school_class.pk]), settings)
    teachers_client.post(reverse("choose-topic", args=[school_class.pk]), {"grade": 5})
    assert ClassSession.objects.get().options.get("decimal_mark") == mark


def test_students_of_different_levels_share_a_table_and_a_new_level_counts_at_once(room):
    ada, ben, *_ = students_of(room.session)
    class_id = room.session.school_class_id
    room.post("choose-topic", class_id, game="mystic", grade=3, topic="sums", level=3)
    room.post("student", ada.pk, given="Ada", extra_time=100, level_shift=-2)
    room.post("student", ben.pk, given="Ben", extra_time=100, level_shift=2)
    room.start([ada, ben])
    table = Table.objects.get()
    seat_of = {seat.student: seat.number for seat in table.seats.all()}
    assert (
        max(table.first_shuffle[seat_of[ada]]) < 10 < 100 < min(table.first_shuffle[seat_of[ben]])
    )

    room.post("student", ben.pk, given="Ben", extra_time=100, level_shift="")
    assert Table.objects.get().needs_by_seat[seat_of[ben]].level == 3
    room.press("end-session")
    assert Table.objects.get().needs == []


@pytest.mark.parametrize(
    ("mean", "shift", "level"), [(-2, None, 1), (1, None, 2), (4, None, 3), (-2, 0, 2)]
)
def test_the_reports_move_a_student_by_one_level_unless_the_teacher_has_set_it(
    session, mean, shift, level
):
    ada = students_of(session)[0]
    ada.level_shift = shift
    Summary.objects.create(
        student=ada,
        class_session=session,
        held_at=session.started_at,
        levels={"times_facts": [mean, 0.1, 20]},
        tracker=Tracker().as_json(),
        **{name: {} for name in ("counts", "loads", "patterns")},
    )
    choice = TopicChoice.in_options({"topic": "times_tables", "level": 2})
    assert levels.needs_of(ada, choice).level == level


def own_deck(client, school_class, cards, **options):
    chosen = {"deck": "own", "cards": cards, "hand": 6, "max_match": 2, **options}
    return client.get(reverse("own-options", args=[school_class.pk, "mystic"]), chosen)


def test_a_teacher_sees_how_their_deck_was_read_and_how_often_it_matches(
    teachers_client, school_class
):
    page = own_deck(teachers_client, school_class, "½x10 ¼x10 3x4")
    assert page.context["own"].deck_summary.cards == {"1/2": 10, "1/4": 10, "3": 4}
    assert "3x4 was read as 4 copies of the card 3." in page.text
    assert "fresh hands in 100" in page.text


@pytest.mark.parametrize(
    ("cards", "question", "answer", "card"),
    [
        ("0,5x12 1,5x12", "commas", "decimal", "1.5"),
        ("0,5x12 1,5x12", "commas", "apart", "0"),
        ("1/2x12 1 1/2x12", "mixed", "mixed", "1\u00a01/2"),
        ("1/2x12 1 1/2x12", "mixed", "apart", "1"),
    ],
)
def test_a_deck_that_can_be_read_in_two_ways_raises_a_question(
    teachers_client, school_class, cards, question, answer, card
):
    assert f'name="{question}"' not in own_deck(teachers_client, school_class, "1x24").text
    page = own_deck(teachers_client, school_class, cards)
    assert "or two cards?" in page.text
    assert f'name="{question}"' in page.text
    own = own_deck(teachers_client, school_class, cards, **{question: answer}).context["own"]
    assert own.is_valid()
    assert card in own.deck_summary.cards
