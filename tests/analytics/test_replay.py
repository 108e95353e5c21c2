import json

import pytest

from analytics.tasks import review_backlog
from tests.support.games import call, davinci, draw, guess, match, mystic, play, then
from tests.support.room import soup, words
from tests.support.school import set_table_in_play

TILES = then(davinci("B1 W3 B6 W9", "B0 W0 W1 B2"), draw("black"), call(1, 3, 2), call(1, 0, 7))


def ended(room, history):
    table = set_table_in_play(room.session, history)
    room.post("end-table", table.pk)
    review_backlog()
    return lambda **query: soup(room.teacher.get(f"/teach/tables/{table.pk}/replay/", query))


def board(page):
    return json.loads(page.select_one("#moment").text)["view"]


def test_a_step_shows_the_students_own_view_the_odds_the_verdict_and_the_better_move(room):
    page = ended(room, TILES)(seat=0, move=3)
    assert [slot["value"] for slot in board(page)["rows"][1]] == [None, None, None, 2]
    assert "Ben’s tile 1 (black) 0 sure" in words(page.select_one("#odds"))
    assert "It can't be 7" in page.select_one(".sentence").text
    assert "Call 0 on Ben’s tile 1 (black), which is sure." in page.select_one("#better-move").text


def test_a_move_that_was_as_good_as_any_is_explained_and_not_corrected(room):
    # Ben's first three tiles are all sure, and Ada calls the last of them.
    game = then(davinci("B1 W3 B6 W9", "B0 W0 W1 B2"), draw("black"), call(1, 3, 2), call(1, 2, 1))
    page = ended(room, game)(seat=0, move=3)
    assert not page.select("#better-move")
    assert [each.text for each in page.select("#reasoning li")] == [
        "Not 3 or 9: among your own tiles.",
        "Not 2, 4, 5, 6, 7, 8, 10 or 11: out of order with a face-up tile in the row.",
        "Not 0: the other hidden tiles could not all be filled in.",
        "That leaves 1.",
    ]


def test_a_possible_bluff_is_not_shown_as_an_error(room):
    game = then(davinci("B1 W3 B6 W9", "B0 B4 W5 B11"), draw("white"), call(1, 1, 6))
    judgment = ended(room, game)(seat=0, move=2).select_one("#judgment")
    assert "ruled out" in judgment.text
    assert not judgment.select(".bad")


def test_another_players_verdict_is_not_part_of_what_a_student_saw(room):
    page = ended(room, TILES)(seat=1, move=3)
    assert [slot["value"] for slot in board(page)["rows"][0]] == [None] * 4
    assert not page.select(".sentence")


def test_a_code_guess_is_shown_with_the_guess_that_narrows_it_down_most(room):
    replay = ended(room, then(mystic([1], [2, 3]), play(1), guess(1, "red red red")))
    assert (
        "Of the 216 codes that fit for Ben"
        in replay(seat=0, move=4).select_one("#better-move").text
    )


def test_every_step_of_a_game_opens_from_its_set_up_to_its_end(room):
    replay = ended(room, then(mystic([7, 1], [3, 4, 5]), play(7), match(3, 5), match(3, 4)))
    pages = [replay(seat=1, move=number) for number in range(1, 8)]
    assert "You could have matched 7 with 4 + 3" in pages[3].text
    assert "The game is over" in pages[-1].text
    assert not replay(seat=1, move=8).select("#moment")


@pytest.mark.parametrize("page", ["replay", "discuss"])
def test_a_game_that_is_only_kept_for_another_day_has_no_replay(room, page):
    table = set_table_in_play(room.session, TILES)
    room.press("suspend")
    review_backlog()
    assert (
        "has not ended" in room.teacher.get(f"/teach/tables/{table.pk}/{page}/", follow=True).text
    )
    assert "Called" not in room.page("report").text
    assert "Called" not in room.teacher.get(f"{room.url}report/decisions.csv").text
