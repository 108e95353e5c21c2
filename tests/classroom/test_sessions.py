import json
from random import Random

import pytest

from bench.playouts import play_out
from classroom.actions.seating import table_sizes
from classroom.actions.sessions import end_session
from games.engine.record import review_record
from games.models import Table
from tests.support.games import mystic, play, then
from tests.support.school import make_session, set_table, store_moves, students_of


def arrive(session, students):
    for student in students:
        session.sign_ins.create(student=student)


def seat(client, session):
    return client.post(f"/teach/sessions/{session.pk}/seat/", follow=True)


@pytest.mark.parametrize("students", range(2, 41))
def test_everyone_fits_at_as_few_tables_of_two_to_four_as_can_be(students):
    sizes = table_sizes(students)
    assert sum(sizes) == students
    assert 2 <= min(sizes) <= max(sizes) <= min(4, min(sizes) + 1)
    assert 4 * (len(sizes) - 1) < students


def test_one_click_seats_29_students_at_five_tables_of_four_and_three_of_three(
    teacher, teachers_client
):
    session = make_session(teacher, [f"Student{number}" for number in range(30)])
    *present, absent = students_of(session)
    arrive(session, present)
    assert "29 of 30 have joined" in seat(teachers_client, session).text
    assert [table.seats.count() for table in Table.objects.order_by("pk")] == [4] * 5 + [3] * 3
    assert all(student.seats.count() == 1 for student in present)
    assert not absent.seats.exists()


def test_a_second_click_seats_only_those_who_are_not_playing(teachers_client, session):
    students = students_of(session)
    arrive(session, students[:2] * 2)
    seat(teachers_client, session)
    seat(teachers_client, session)
    arrive(session, students[2:])
    seat(teachers_client, session)
    assert [table.seat_count for table in Table.objects.order_by("pk")] == [2, 3]


def test_nobody_is_seated_after_the_end(teachers_client, session):
    arrive(session, students_of(session))
    end_session(session)
    assert "session has ended" in seat(teachers_client, session).text
    assert not Table.objects.exists()


def test_switching_games_keeps_the_session_and_its_join_code(teachers_client, session):
    url = f"/teach/classes/{session.school_class_id}/play/davinci/"
    page = teachers_client.post(url, {"top": "8", "dashes": "on"}, follow=True)
    assert session.spaced_join_code in page.text
    session.refresh_from_db()
    assert (session.game, session.options) == ("davinci", {"top": 8, "dashes": True})


def test_a_teachers_own_deck_must_serve_a_full_table(teachers_client, session):
    url = f"/teach/classes/{session.school_class_id}/play/mystic/"
    fields = {"deck": "own", "hand": "6", "cards": "5x23"}
    assert "need 24 cards, but the deck has 23" in teachers_client.post(url, fields).text
    teachers_client.post(url, fields | {"cards": "5x24"})
    arrive(session, students_of(session)[:2])
    seat(teachers_client, session)
    assert Table.objects.get().first_shuffle == [[5] * 6] * 2


def test_the_sessions_page_takes_as_many_queries_for_any_class(
    teacher, teachers_client, django_assert_num_queries
):
    for size in (4, 30):
        session = make_session(teacher, [f"Student{number}" for number in range(size)])
        arrive(session, students_of(session))
        seat(teachers_client, session)
        with django_assert_num_queries(10):
            teachers_client.get(f"/teach/sessions/{session.pk}/room/")


@pytest.mark.parametrize("game", ["mystic", "davinci"])
def test_a_finished_games_record_replays_to_the_same_winner(teachers_client, session, game):
    history = play_out(game, {"hand": 6, "dashes": True}, 3, Random(1))
    table = set_table(session, history)
    store_moves(table, history.entries)
    response = teachers_client.get(f"/teach/tables/{table.pk}/record/")
    assert response["Content-Disposition"].startswith("attachment")
    review = review_record(json.loads(response.content))
    assert (review.players, review.winner) == (
        ["Ada", "Ben", "Cleo"],
        history.latest().status.winner,
    )


def test_a_record_comes_only_once_the_game_has_ended_and_keeps_its_moves(teachers_client, session):
    history = then(mystic([7, 1], [3, 4]), play(7))
    table = set_table(session, history)
    store_moves(table, history.entries)
    url = f"/teach/tables/{table.pk}/record/"
    assert "still playing" in teachers_client.get(url, follow=True).text

    for _ in range(2):
        teachers_client.post(f"/teach/tables/{table.pk}/end/")
    record = teachers_client.get(url).json()
    assert (record["ended_early"], record["standings"], len(record["moves"])) == (True, [1, 2], 1)
    assert review_record(record).winner is None
    assert list(table.moves.filter(number__gt=3).values_list("made_by")) == [("teacher",)]


def test_a_game_that_ended_during_set_up_has_no_record(teachers_client, session):
    table = set_table(session, mystic([7, 1], [3, 4]))
    end_session(session)
    page = teachers_client.get(f"/teach/tables/{table.pk}/record/", follow=True).text
    assert "ended before play began" in page
    assert "Download" not in page
