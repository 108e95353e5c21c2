"""The live board, watching a table, and the projector."""

import json
from dataclasses import replace
from random import Random

import orjson
import pytest
from django.urls import reverse

from analytics.tasks import review_backlog
from classroom.common.locks import mark_changed
from classroom.lessons.board import rooms
from classroom.live.teacher_pages import OpenPage
from classroom.models import ExtraTime
from clients.players import choose_move
from clients.playouts import play_out
from games import controls
from games.engine.catalog import GAMES
from games.engine.history import Entry
from games.models import Table
from tests.support import brute_force
from tests.support.games import call, davinci, draw, match, mystic, play, then
from tests.support.room import let_pass, soup, words
from tests.support.school import set_table, store_moves
from tests.support.twins import twin

# Ben has two wrong sums behind him, and is to match a 60.
TWO_SLIPS = then(
    mystic([7, 60, 61, 62], [3, 4, 5, 9, 30, 30, 41]),
    *(play(7), match(3, 5), match(4, 5), play(41), play(60)),
)


def playing(room, history):
    room.arrive(room.students[:2])
    table = set_table(room.session, history)
    moved(table, *history.entries)
    return table


def moved(table, *entries):
    table.refresh_from_db()
    store_moves(table, entries)
    review_backlog()


def test_three_wrong_sums_in_a_row_call_the_teacher_and_the_moves_take_a_click(room):
    table = playing(room, TWO_SLIPS)
    assert room.alerts() == []
    moved(table, Entry(1, match(30, 9)))
    assert room.alerts() == [("Ben", "3 wrong sums in a row")]
    url = room.page().select_one("[data-alert] button")["formaction"]
    assert "30 + 9" not in room.page().text + room.teacher.get(url).text
    assert "30 + 9 makes 39" in soup(room.teacher.post(url)).select_one(".sentence").text


def test_a_right_sum_or_the_teachers_help_ends_the_call(room):
    table = playing(room, then(TWO_SLIPS, match(30, 9)))
    room.press("helped", room.students[1].pk)
    assert room.alerts() == []
    room.session.attendances.update(helped_at=None)
    moved(table, Entry(1, match(30, 30)))
    assert room.alerts() == []


def missed_call(game, *, is_ruled_out):
    position = game.latest()
    (seat,) = position.status.waiting_for
    _, counts = brute_force.tile_counts(orjson.loads(orjson.dumps(position.view(seat))))
    (target, place), possible = max(counts.items(), key=lambda entry: len(entry[1]))
    truth = position.view(target).rows[target][place].value
    values = set(range(12)) - set(possible) if is_ruled_out else set(possible) - {truth}
    return call(target, place, min(values))


def test_ruled_out_guesses_call_the_teacher_but_unlucky_ones_do_not(room):
    game = davinci("B1 W3 B6 W9", "B2 W4 B7 W10")
    for is_adas_turn in [True, False] * 3:
        game = then(game, draw("white"))
        game = then(game, missed_call(game, is_ruled_out=is_adas_turn))
    playing(room, game)
    assert room.alerts() == [("Ada", "3 ruled-out guesses in a row")]


def test_a_disconnected_student_is_shown_until_a_computer_covers(room):
    playing(room, TWO_SLIPS)
    ada, ben, *_ = room.students
    room.drop(ada)
    room.drop(ben)
    assert room.alerts() == [("Ben", "disconnected"), ("Ada", "disconnected")]
    room.reconnect(ada)
    room.press_at_seat("cover", ben)
    assert room.alerts() == []


def test_a_partner_is_shown_as_here_only_while_the_shared_device_is_online(room):
    ada, ben, *_ = room.students
    room.arrive([ada])
    room.press("pair-up", ada.pk, partner=ben.pk)
    assert [words(each.a) for each in room.page().select("#people .here")] == ["Ada", "Ben"]
    room.drop(ada)
    assert room.page().select("#people .here") == []


@pytest.mark.parametrize(("extra", "seconds"), [(ExtraTime.NONE, 45), (ExtraTime.DOUBLE, 90)])
def test_a_student_who_stalls_is_shown_but_a_pause_is_no_stalling(room, extra, seconds):
    playing(room, TWO_SLIPS)
    room.session.school_class.students.update(extra_time=extra)
    room.press("pause")
    let_pass(600)
    assert room.alerts() == []
    room.press("resume")
    let_pass(seconds / 2)
    assert room.alerts() == []
    let_pass(seconds / 2)
    ((name, text),) = room.alerts()
    assert (name, text[:7]) == ("Ben", "no move")


def test_a_student_whose_time_ran_out_is_shown(room):
    table = playing(room, TWO_SLIPS)
    room.press("session-settings", turn_seconds=15)
    let_pass(15)
    controls.time_out(table.pk)
    assert room.alerts() == [("Ben", "ran out of time")]


def test_watching_a_table_shows_secrets_only_for_a_post(room):
    url = f"/teach/tables/{playing(room, TWO_SLIPS).pk}/view/"
    public = room.teacher.get(url, {"seat": 1}).json()["view"]
    assert (public["hand"], public["code"]) == ([], None)
    assert "wrong_sum" not in json.dumps(public)
    assert sorted(room.teacher.post(url, {"seat": 1}).json()["view"]["hand"]) == [
        3,
        4,
        5,
        9,
        30,
        30,
    ]
    assert room.teacher.post(url, {"seat": 2}).status_code == 404


def test_the_projector_is_the_same_whatever_the_slips(room):
    table = playing(room, TWO_SLIPS)
    before = str(room.page("projector-room"))
    moved(table, Entry(1, match(30, 9)))
    assert room.alerts()
    assert str(room.page("projector-room")) == before
    assert room.session.spaced_join_code in before
    assert not any(student.login_code in before.replace(" ", "") for student in room.students)


def test_the_projector_shows_standings_only_if_the_teacher_turns_them_on(room):
    room.post("end-table", playing(room, TWO_SLIPS).pk)
    assert not room.page("projector").select("#tables li")
    room.press("session-settings", shows_standings="True")
    assert words(room.page("projector").select_one("#tables ol")) == "1. Ada2. Ben"


def games_with_other_secrets(game):
    """Pairs of games that look the same to the public, and different from every seat."""
    for rng in map(Random, range(50)):
        whole = play_out(game, {}, 3, rng)
        one = replace(whole, entries=whole.entries[:12])
        other = twin(twin(one, 0, rng), 1, rng)
        if all(one.latest().view(seat) != other.latest().view(seat) for seat in range(3)):
            yield one, other


def everything_shown(room, table, history):
    """What the board, the projector and the watched table get, as this game is played there."""
    table.moves.all().delete()
    table.first_shuffle = history.first_shuffle
    table.save()
    table = Table.objects.get(pk=table.pk)
    mark_changed(room.session.pk)
    pages = [OpenPage(kind, [""], 0) for kind in ("board", "projector")]
    shown = []
    for entry in history.entries:
        store_moves(table, [entry])
        current = rooms.read(room.session)
        shown += [orjson.dumps(page.news_of_room(current, [])) for page in pages]
        shown += [page.latest_frame for page in pages]
        shown.append(room.teacher.get(reverse("table-view", args=[table.pk])).content)
    routes = ("room", "projector-room")
    return [*shown, *(str(room.page(route)) for route in routes)]


@pytest.mark.parametrize("game", GAMES)
def test_the_teachers_pages_get_the_same_bytes_whatever_the_secrets_are(room, game):
    history, other = next(games_with_other_secrets(game))
    room.arrive(room.students[:3])
    table = set_table(room.session, history)
    # A team's clock would differ.
    room.press("pause")
    table.refresh_from_db()
    assert everything_shown(room, table, history) == everything_shown(room, table, other)


def test_the_board_stops_growing_and_every_finished_game_is_a_click_away(room):
    def finish(count):
        for _ in range(count):
            controls.end_early(set_table(room.session, TWO_SLIPS).pk)
        return [words(each) for each in room.page().select("#tables h3")]

    assert finish(4) == [f"Table {number}" for number in (1, 2, 3, 4)]
    assert not room.page().select("#tables .button")
    assert finish(3) == [f"Table {number}" for number in (4, 5, 6, 7)]
    every = soup(room.teacher.get(room.page().select_one("#tables .button")["href"]))
    assert len(every.select(".tables h3")) == 7


@pytest.mark.parametrize("game", GAMES)
def test_the_demo_table_deals_by_its_seed_and_stores_nothing(room, game):
    def after_a_move(seed):
        """A hand may stay hidden until its player has made one."""
        url = f"{room.url}projector/demo/{game}/"
        opening = room.teacher.post(url, {"seed": seed, "moves": "[]"}).json()
        assert opening["waiting_for"] == [0]
        moves = json.dumps([choose_move(opening, Random(1))])
        return room.teacher.post(url, {"seed": seed, "moves": moves}).json()["view"]

    assert after_a_move(1) == after_a_move(1) != after_a_move(2)
    assert not room.session.tables.exists()


@pytest.mark.parametrize("moves", ["", "{}", "[1]", '[{"do": "stop"}]', "[" * 5000], ids=range(5))
def test_the_demo_table_refuses_nonsense(room, moves):
    response = room.teacher.post(f"{room.url}projector/demo/davinci/", {"seed": 1, "moves": moves})
    assert response.status_code == 400
    assert response.json()["message"]
