from dataclasses import replace
from random import Random

import pytest

from games.engine.catalog import GAMES
from games.engine.position import Position
from tests.support.games import (
    STOP,
    arrange,
    call,
    davinci,
    draw,
    place,
    refusal,
    reveal,
    seen,
    then,
)

TWO = davinci("B1 W3 B6 W9", "W0 B4 W5 B11", pile="B5 W4 B3")
WITH_DASHES = davinci("B1 W- B6 W9", "W0 B4 W5 B11", pile="B- W4", dashes=True)
# Four misses use up the pile, and each leaves a face-up 7 or 6 at the high end.
EMPTY_PILE = then(
    davinci("B0 W0 B1", "W1 B2 W2", "B3 W3 B4", "W4 B5 W5", pile="B7 W7 B6 W6", top=7),
    *(draw("black"), call(1, 0, 7), draw("white"), call(2, 0, 7)),
    *(draw("black"), call(3, 0, 7), draw("white"), call(0, 0, 7)),
)


def row(game, owner, viewer=None):
    slots = seen(game, viewer).rows[owner]
    return " ".join(
        f"{slot.color[0].upper()}{'?' if slot.value is None else slot.value}" for slot in slots
    )


@pytest.mark.parametrize(("seats", "size"), [(2, 4), (3, 4), (4, 3)])
@pytest.mark.parametrize(("options", "tiles"), [({}, 24), ({"top": 7}, 16), ({"dashes": True}, 26)])
def test_each_player_is_dealt_four_tiles_or_three_when_four_play(seats, size, options, tiles):
    deal = Position.begin(GAMES["davinci"], options, seats).shuffle(Random(1))
    assert [len(row) for row in deal["rows"]] == [size] * seats
    assert len({*deal["pile"], *(tile for row in deal["rows"] for tile in row)}) == tiles


def test_a_drawn_tile_shows_its_color_to_all_and_its_number_to_its_player():
    game = then(TWO, draw("white"))
    assert vars(seen(game, 0).drawn) == {"color": "white", "value": 4}
    assert vars(seen(game, 1).drawn) == {"color": "white", "value": None}
    assert seen(game).pile == {"black": 8, "white": 7}


def test_a_turn_is_a_draw_and_then_at_least_one_guess():
    assert refusal(TWO, call(1, 0, 0)) == "wrong_phase"
    assert refusal(then(TWO, draw("black")), STOP) == "wrong_phase"


def test_a_right_call_turns_the_tile_up_and_stopping_keeps_the_drawn_tile_hidden():
    game = then(TWO, draw("black"), call(1, 1, 4), STOP)
    assert row(game, 1) == "W? B4 W? B?"
    assert row(game, 0) == "B? W? B? B? W?"
    assert seen(game).turn == 1


def test_a_wrong_call_puts_the_drawn_tile_face_up_with_black_below_white():
    game = then(TWO, draw("white"), call(1, 0, 2), draw("black"), call(0, 0, 0))
    assert row(game, 0) == "B? W? W4 B? W?"
    assert row(game, 1, viewer=1) == "W0 B4 B5 W5 B11"


def test_a_missed_call_stays_with_its_tile_when_another_slides_in():
    game = then(TWO, draw("white"), call(1, 2, 8), draw("black"), call(0, 0, 0))
    assert [slot.misses for slot in seen(game).rows[1]] == [(), (), (), (8,), ()]


@pytest.mark.parametrize(
    ("move", "code"),
    [
        (call(0, 0, 1), "bad_target"),
        (call(1, 1, 4), "face_up"),
        (call(1, 4, 4), "bad_value"),
        (call(1, -1, 4), "bad_value"),
        (call(1, 0, 12), "bad_value"),
        (call(1, 0, "-"), "bad_value"),
        (call(1, 0, False), "bad_value"),
    ],
)
def test_a_call_must_name_an_opponents_hidden_tile_and_a_number_of_the_game(move, code):
    assert refusal(then(TWO, draw("black"), call(1, 1, 4)), move) == code


def test_a_color_that_has_run_out_cannot_be_drawn():
    game = replace(EMPTY_PILE, entries=EMPTY_PILE.entries[:6])
    assert refusal(game, draw("black")) == "none_left"


def test_the_game_ends_the_moment_that_one_player_is_left():
    game = then(TWO, draw("black"), call(1, 0, 0), call(1, 1, 4), call(1, 2, 5), call(1, 3, 11))
    assert game.latest().status.winner == 0


def test_with_the_pile_empty_a_wrong_call_costs_a_hidden_tile_of_ones_choice():
    game = then(EMPTY_PILE, call(1, 0, 0))
    assert refusal(game, reveal(3)) == "face_up"
    assert row(then(game, reveal(1)), 0) == "B? W0 B? B7"


def test_a_player_can_put_themselves_out_and_then_has_no_turns():
    game = then(EMPTY_PILE, call(1, 0, 1), call(1, 1, 2), STOP, call(0, 0, 5), reveal(2))
    assert refusal(game, call(1, 0, 1)) == "bad_target"
    game = then(game, call(0, 0, 0), STOP, call(0, 1, 0), STOP, call(2, 0, 3), STOP)
    assert seen(game).turn == 2


def test_standings_go_by_hidden_tiles_then_tiles_cracked():
    game = then(EMPTY_PILE, call(1, 0, 1), STOP)
    assert game.latest().standings() == (1, 4, 2, 2)


def test_with_dashes_everyone_confirms_their_row_before_others_see_any_of_it():
    game = replace(WITH_DASHES, entries=WITH_DASHES.entries[1:])
    assert (row(game, 0, viewer=1), row(game, 1, viewer=0)) == ("", "")
    assert refusal(game, arrange("B6 W- B1 W9")) == "out_of_order"
    assert refusal(game, arrange("B1 W3 B6 W9")) == "bad_value"
    assert row(then(game, arrange("W- B1 B6 W9")), 0) == "W? B? B? W?"


def test_with_dashes_even_a_tile_with_one_legal_place_waits_to_be_placed():
    game = then(WITH_DASHES, draw("black"), call(1, 0, 3), place(4), draw("white"), call(0, 0, 0))
    assert (seen(game).phase, seen(game, 1).places, seen(game, 0).places) == ("place", (2,), ())
    assert refusal(game, place(1)) == "out_of_order"


def test_a_dash_may_go_anywhere_and_a_number_on_either_side_of_one():
    assert seen(then(WITH_DASHES, draw("black"), call(1, 0, 3)), 0).places == (0, 1, 2, 3, 4)
    assert seen(then(WITH_DASHES, draw("white"), call(1, 0, 3)), 0).places == (1, 2)
