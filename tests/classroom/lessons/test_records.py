import json
from random import Random

import pytest

from classroom.lessons.actions.clock import end_session
from classroom.lessons.board.overview import summaries_in
from classroom.privacy.actions.erasing import erase_student
from clients.playouts import play_out
from games.engine.history import Entry
from games.engine.record import review_record
from tests.support.games import match, mystic, play, then
from tests.support.room import soup
from tests.support.school import set_table, set_table_in_play, store_moves


@pytest.mark.parametrize("game", ["mystic", "davinci"])
def test_a_finished_games_record_replays_to_the_same_winner(teachers_client, session, game):
    history = play_out(game, {"hand": 6, "dashes": True}, 3, Random(1))
    table = set_table_in_play(session, history)
    response = teachers_client.get(f"/teach/tables/{table.pk}/record/")
    assert response["Content-Disposition"].startswith("attachment")
    review = review_record(json.loads(response.content))
    assert (review.players, review.winner) == (
        ["Ada", "Ben", "Cleo"],
        history.latest().status.winner,
    )


def test_a_record_comes_only_once_the_game_has_ended_and_keeps_its_moves(teachers_client, session):
    history = then(mystic([7, 1], [3, 4]), play(7))
    table = set_table_in_play(session, history)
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


def play_on(table, *moves, seat):
    table.refresh_from_db()
    store_moves(table, [Entry(seat, move) for move in moves])


def downloaded(room, table):
    room.post("end-table", table.pk)
    return room.teacher.get(f"/teach/tables/{table.pk}/record/").json()


def makers(record):
    return [move["player"] for move in record["moves"]]


@pytest.fixture
def table(room):
    """Ada has led a 7, and Ben has made a wrong sum."""
    history = then(mystic([7, 9, 6], [3, 4, 5, 9], tries=3), play(7), match(3, 5))
    table = set_table_in_play(room.session, history)
    room.arrive(room.students)
    return table


def test_each_move_names_who_made_it_through_a_swap_and_a_removal(room, table):
    _, ben, cleo, *_ = room.students
    room.press_at_seat("swap", ben, **{"student-1": cleo.pk})
    play_on(table, match(3, 9), seat=1)
    room.press("remove", cleo.pk)
    play_on(table, match(3, 4), seat=1)
    record = downloaded(room, table)
    assert (record["format"], record["players"]) == (1, ["Ada", "Computer"])
    assert makers(record) == ["Ada", "Ben", "Cleo", "Computer"]
    assert [step.player for step in review_record(record).steps] == ["Ben", "Cleo", "Computer"]


def test_a_pair_and_a_computer_that_stands_in_are_named_for_their_own_moves(room, table):
    _, ben, cleo, *_ = room.students
    room.press("pair-up", ben.pk, partner=cleo.pk)
    play_on(table, match(3, 9), seat=1)
    room.press_at_seat("cover", ben)
    play_on(table, match(3, 4), seat=1)
    assert makers(downloaded(room, table)) == ["Ada", "Ben", "Ben & Cleo", "Computer"]


def test_a_replay_offers_a_student_once_who_had_a_partner_for_a_while(room, table):
    _, ben, cleo, *_ = room.students
    room.press("pair-up", ben.pk, partner=cleo.pk)
    play_on(table, match(3, 9), seat=1)
    room.press("split-up", ben.pk)
    play_on(table, match(3, 4), seat=1)
    room.post("end-table", table.pk)
    for move in (4, 6):
        page = soup(room.teacher.get(f"/teach/tables/{table.pk}/replay/?move={move}"))
        ada, alone, _pair = page.select(".heading .actions a")
        assert (ada.text, alone.text, alone["href"]) == ("Ada", "Ben", f"?seat=1&move={move}")


def test_moves_given_to_a_classmate_have_that_name_in_the_record_and_the_replay(room, table):
    _, ben, cleo, *_ = room.students
    room.post("credit", ben.seats.get().pk, student=cleo.pk)
    record = downloaded(room, table)
    assert record["players"] == makers(record) == ["Ada", "Cleo"]
    replay = room.teacher.get(f"/teach/tables/{table.pk}/replay/?seat=1&move=4").text
    assert "as <bdi>Cleo</bdi> saw it" in replay
    assert "Ben" not in replay
    assert room.teacher.get(f"/teach/tables/{table.pk}/view/").json()["players"] == ["Ada", "Cleo"]
    assert summaries_in(room.session)[0].names == ["Ada", "Cleo"]


def test_moves_given_to_nobody_are_marked_in_the_record_and_the_replay(room, table):
    room.post("credit", room.students[1].seats.get().pk, student="")
    assert [move.get("void") for move in downloaded(room, table)["moves"]] == [None, True]
    replays = [room.teacher.get(f"/teach/tables/{table.pk}/replay/?seat={n}") for n in (0, 1)]
    assert ["count for nobody" in each.text for each in replays] == [False, True]


def test_an_erased_student_is_not_named_for_the_moves_before_a_swap(room, table):
    _, ben, cleo, *_ = room.students
    room.press_at_seat("swap", ben, **{"student-1": cleo.pk})
    play_on(table, match(3, 4), seat=1)
    erase_student(ben)
    record = downloaded(room, table)
    assert makers(record) == ["Ada", "A former student", "Cleo"]
    assert "Ben" not in json.dumps(record)
