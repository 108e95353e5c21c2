import json
from random import Random

import pytest

from bench.playouts import play_out
from classroom.actions.timing import end_session
from games.engine.record import review_record
from tests.support.games import mystic, play, then
from tests.support.school import set_table, set_table_in_play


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
