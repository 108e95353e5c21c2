"""What every game must do, whichever it is."""

import json
from contextlib import suppress
from dataclasses import replace
from functools import cache
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from clients.playouts import play_out, view_json
from games.engine.api import LOG_LENGTH, Refusal
from games.engine.catalog import GAMES, TURN_BASED
from games.engine.history import Entry
from games.engine.position import EARLY_ENDING, Position
from games.engine.record import review_record, write_record

VARIANTS = {
    "mystic": [
        {},
        {"deck": "starter", "hand": 6, "colors": 4, "tries": 1},
        {"deck": "integers", "hand": 8, "colors": 4, "max_match": 2},
        {"deck": "hundred", "hand": 10, "colors": 5, "tries": 3},
        {"deck": "own", "cards": "-999x6 999x6 0x6 ±x6", "hand": 6, "colors": 4},
    ],
    "davinci": [{}, {"dashes": True}, {"top": 7}, {"top": 7, "dashes": True}],
    "teams": [{"topic": "percents", "level": 2}],
}
TABLES = [
    (game, variant, seats)
    for game in GAMES
    for variant in range(len(VARIANTS[game]))
    for seats in (2, 3, 4)
]


@cache
def played(game, variant, seats):
    return play_out(game, VARIANTS[game][variant], seats, Random(seats))


@pytest.fixture(params=TABLES, ids=str)
def history(request):
    return played(*request.param)


@pytest.fixture(params=[table for table in TABLES if table[0] in TURN_BASED], ids=str)
def in_turns(request):
    return played(*request.param)


def moves_of_players(history):
    return [step for step in history.replay() if step[1].seat is not None]


def test_a_game_of_turns_ends_with_one_winner_who_alone_is_first(in_turns):
    end = in_turns.latest()
    assert [seat for seat, place in enumerate(end.standings()) if place == 1] == [end.status.winner]
    assert end.status.waiting_for == ()


def test_a_move_changes_neither_the_position_before_it_nor_itself(history):
    for before, entry, _ in list(history.replay())[::10]:
        as_it_was = repr((before.state, entry.move))
        before.after(entry.seat, entry.move)
        assert repr((before.state, entry.move)) == as_it_was


def test_a_history_replays_the_same_after_being_stored_as_json(history):
    entries = [Entry(**json.loads(json.dumps(vars(entry)))) for entry in history.entries]
    first_shuffle = json.loads(json.dumps(history.first_shuffle))
    stored = replace(history, entries=entries, first_shuffle=first_shuffle)
    assert stored.latest() == history.latest()


def test_only_a_seat_that_is_waited_for_may_move(history):
    for before, entry, _ in moves_of_players(history):
        for seat in {*range(history.seats), None} - set(before.status.waiting_for):
            with pytest.raises(Refusal, match="another player's turn"):
                before.after(seat, entry.move)


def test_nobody_moves_after_the_end(history):
    with pytest.raises(Refusal, match="over"):
        history.latest().after(history.entries[-1].seat, history.entries[-1].move)


def test_the_teacher_can_end_a_game_at_any_move_but_no_player_can(history):
    for before, entry, _ in moves_of_players(history):
        ended = before.after(None, EARLY_ENDING)
        assert ended.has_ended
        assert (ended.status.winner, ended.status.waiting_for) == (None, ())
        assert min(ended.standings()) == 1
        with pytest.raises(Refusal):
            before.after(entry.seat, EARLY_ENDING)


def test_a_written_record_gets_the_verdicts_that_the_table_got(history):
    record = write_record(history, list("ABCD"[: history.seats]), [{}] * len(history.entries))
    review = review_record(json.loads(json.dumps(record)))
    verdicts = [
        before.verdict(entry.seat, entry.move, after)
        for before, entry, after in moves_of_players(history)
    ]
    assert [step.verdict for step in review.steps] == [each for each in verdicts if each]
    assert review.winner == history.latest().status.winner
    assert all(str(step.verdict.sentence).endswith(".") for step in review.steps)


def test_a_view_keeps_only_the_end_of_the_log(history):
    view = view_json(history.latest(), None)
    assert len(view["log"]) == min(view["events"], LOG_LENGTH)


def test_computer_players_finish_a_game_from_their_views_alone(in_turns):
    rng = Random(1)
    position = in_turns.opening()
    while not position.has_ended and position.version < 2000:
        seat = position.status.waiting_for[0]
        position = position.after(seat, in_turns.game.computer_move(position.view(seat), rng))
        position = position.dealt(position.shuffle(rng))
    assert position.status.winner is not None


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_two_to_four_play_and_a_team_may_be_one(game):
    fewest = 1 if game.team_play else 2
    for seats in (0, fewest - 1, 5):
        with pytest.raises(Refusal, match=f"{fewest} to 4"):
            Position.begin(game, {}, seats)


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
@pytest.mark.parametrize("value", [99, "nonsense", 1.5, [], {}])
def test_an_option_outside_its_range_is_refused_by_name(game, value):
    for option in game.options:
        if option.only_with is None and not (option.is_list and value == []):
            with pytest.raises(Refusal, match=option.name):
                Position.begin(game, {option.name: value}, 2)


LEAVES = st.none() | st.booleans() | st.integers(-2, 13) | st.floats() | st.text(max_size=2)
WORDS = st.sampled_from(["±", "+", "-", "red", "black", "white", "B7", "W-"])
JUNK = st.recursive(
    LEAVES | WORDS, lambda inner: st.lists(inner) | st.dictionaries(WORDS, inner), max_leaves=5
)


@settings(max_examples=300)
@given(st.sampled_from(TABLES), st.data())
def test_a_move_with_junk_in_it_is_refused_or_legal_and_never_crashes(table, data):
    history = played(*table)
    index = data.draw(st.integers(0, min(len(history.entries) - 1, 60)))
    before = replace(history, entries=history.entries[:index]).latest()
    entry = history.entries[index]
    move = entry.move | {data.draw(st.sampled_from(sorted(entry.move))): data.draw(JUNK)}
    with suppress(Refusal):
        after = before.after(entry.seat, move)
        before.verdict(entry.seat, move, after)
        assert after.version == before.version + 1


def test_a_turn_can_be_skipped_at_any_point_and_nothing_is_judged(history):
    rng = Random(1)
    for before, entry, _ in moves_of_players(history)[::3]:
        position = before
        for move in history.game.skipping_moves(before.view(entry.seat), rng):
            after = position.after(entry.seat, move)
            assert position.verdict(entry.seat, move, after) is None
            position = after.dealt(after.shuffle(rng))
        # A new round, or the end of set-up, may begin with the same player.
        starts_afresh = after.status.needs_shuffle or before.status.setting_up
        if not history.game.team_play:
            assert entry.seat not in position.status.waiting_for or starts_afresh
