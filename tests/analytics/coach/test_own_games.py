import pytest
from django.test import Client

from analytics.tasks import review_backlog
from classroom.lessons.seating.actions import pairs, seats
from games.models import MadeBy
from tests.support.activities import Activity
from tests.support.coached_games import TILES
from tests.support.games import STOP, call, draw, match, mystic, play, then
from tests.support.school import set_table, store_moves


@pytest.fixture
def devices(room):
    return room.arrive(room.students[:3])


def played(room, history, **how):
    table = set_table(room.session, history)
    store_moves(table, history.entries, **how)
    return table


def ended(room, table):
    room.post("end-table", table.pk)
    review_backlog()
    return f"/play/games/{table.pk}/"


def every_step(device, url):
    steps = [Activity.open(device, url).follow("Watch the replay")]
    while steps[-1].page.select("a[href$='pressed=on']"):
        steps.append(steps[-1].follow("Next"))
    return steps


def versions(device, url):
    return [step.board["version"] for step in every_step(device, url)]


def test_after_a_game_a_student_sees_their_best_deduction_on_its_board(room, devices):
    ended(room, played(room, TILES))
    page = Activity.open(devices[0], "/play/games/last/")
    assert "Your best deduction Called 1 on a white tile, a hit. It had to be 1" in page.says()
    assert page.board["judged"] == call(1, 2, 1)
    assert [slot["value"] for slot in page.board["view"]["rows"][1]] == [None, None, None, 2]
    assert "That leaves 1." in page.says("[data-part=reasoning]")


def test_only_their_own_slip_is_offered_and_it_leads_to_its_reason(room, devices):
    page = Activity.open(devices[0], ended(room, played(room, TILES)))
    assert page.says(".coach-moment > p") == "Called 7 on a black tile, a miss."
    assert "be 7" in page.follow("See why").says("[data-part=coach]")


def test_a_moment_to_try_again_opens_as_a_puzzle_of_that_very_position(room, devices):
    page = Activity.open(devices[0], ended(room, played(room, TILES)))
    puzzle = page.press("Try it again")
    assert puzzle.board["view"]["rows"] == page.follow("See why").board["view"]["rows"]
    assert "Yes!" in puzzle.move(call(1, 0, 0)).says("#puzzle-verdict")


def test_a_good_sum_is_not_called_a_deduction_and_no_slip_is_made_up(room, devices):
    game = then(mystic([7, 1], [3, 4, 5]), play(7), match(3, 4))
    url = ended(room, played(room, game))
    assert "Your best sum" in Activity.open(devices[1], url).says()
    leader = Activity.open(devices[0], url)
    assert "no sure deduction this time" in leader.says()
    assert "nothing for you to try again" in leader.says("[data-part=to-retry]")
    assert leader.board is None


def test_until_the_worker_has_been_there_is_a_replay_and_no_claim(room, devices):
    table = played(room, TILES)
    room.post("end-table", table.pk)
    page = Activity.open(devices[0], "/play/games/last/")
    assert "still looking" in page.says()
    assert not page.page.select("[data-part=to-retry]")
    assert "It had to be 1" in every_step(devices[0], "/play/games/last/")[2].html
    review_backlog()
    assert "Your best deduction" in page.follow("Look again").says()


def test_a_replay_judges_the_students_own_decisions_and_nobody_elses(room, devices):
    steps = every_step(devices[1], ended(room, played(room, TILES)))
    said = [step.says("[data-part=coach]") for step in steps]
    assert said[:5] == ["Ada moves next."] * 4 + ["You move next."]
    assert said[5].startswith("Called 4 on a black tile, a miss.")
    assert said[6:] == ["The game was ended here.", "That’s the end of the game."]
    assert steps[0].follow("My next move").board == steps[5].board


def test_a_move_that_the_timer_made_is_neither_praised_nor_blamed(room, devices):
    url = ended(room, played(room, TILES, made_by=MadeBy.TIMEOUT))
    assert "Called" not in Activity.open(devices[0], url).html
    assert "made for you" in every_step(devices[0], url)[3].says("[data-part=coach]")


def test_nothing_that_was_hidden_from_the_seat_changes_what_is_sent(room, devices):
    def sent(hand, wrong_sum, code):
        game = mystic([7, 1], hand, codes=["red red blue", code])
        table = played(room, then(game, play(7), wrong_sum, play(5)))
        url = ended(room, table)
        pages = [Activity.open(devices[0], url), *every_step(devices[0], url)]
        return [
            page.html.replace(url, "").replace(f"replay-{table.pk}", "replay") for page in pages
        ]

    one = sent([3, 4, 5], match(3, 5), "green green black")
    assert one == sent([9, 2, 5], match(9, 2), "white yellow red")


@pytest.mark.parametrize("page", ["", "1/"])
def test_only_an_ended_game_opens_and_only_for_its_own_players(room, devices, page):
    table = played(room, TILES)
    url = f"/play/games/{table.pk}/{page}"
    assert devices[0].get(url).status_code == 404
    assert "no finished game" in devices[0].get("/play/games/last/").json()["message"]
    ended(room, table)
    assert [each.get(url).status_code for each in (*devices, Client())] == [200, 200, 404, 400]


def test_a_seat_that_changed_hands_shows_each_holder_their_own_moves(room, devices):
    table = set_table(room.session, TILES)
    store_moves(table, TILES.entries[:3])
    seats.hand_over(room.session, table.pk, 0, room.person(room.students[2]))
    table.refresh_from_db()
    store_moves(table, TILES.entries[3:])
    url = ended(room, table)
    ada, _, cleo = devices
    assert versions(ada, url) == [0, 1, 2]
    assert versions(cleo, url) == [3, 4, 5, 6, 7]
    assert ada.get(f"{url}4/").status_code == cleo.get(f"{url}3/").status_code == 404
    assert "Called 7" not in Activity.open(ada, url).html
    assert "Your best deduction" not in Activity.open(cleo, url).html


def test_a_pair_sees_what_they_played_together_and_each_keeps_it_afterward(room, devices):
    ada, _, cleo = room.students[:3]
    alone = ended(room, played(room, then(TILES, draw("black"), call(1, 0, 0), STOP)))
    table = set_table(room.session, TILES)
    store_moves(table, TILES.entries[:2])
    pairs.pair_up(room.session, ada, cleo)
    table.refresh_from_db()
    store_moves(table, TILES.entries[2:])
    together = ended(room, table)
    assert devices[0].get(alone).status_code == 404
    assert "Your best deduction" in Activity.open(devices[0], together).says()
    assert versions(devices[0], together)[0] == 2

    pairs.split_up(room.session, ada)
    (cleos,) = room.arrive([cleo])
    assert versions(devices[0], together)[0] == 0
    assert versions(cleos, together)[0] == 2
