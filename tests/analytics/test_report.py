from random import Random

import pytest
from bs4 import BeautifulSoup

from analytics.models import Review
from analytics.tasks import review_backlog, review_tables
from classroom.lessons.actions.clock import end_session
from clients.playouts import play_out
from clients.teacher import report_numbers
from games.models import MadeBy, Move
from tests.support.games import STOP, call, davinci, draw, guess, match, mystic, play, redealt, then
from tests.support.school import make_session, set_table, store_moves, students_of

# Ben gets a sum wrong and then right, matches a card, and passes up 2 + 4. Ada has no match.
SUMS = then(
    mystic([7, 9, 6, 50, 60], [3, 4, 5, 9, 2, 4, 40, 41, 42]),
    *(play(7), match(3, 5), match(3, 4), play(40)),
    *(play(9), play(9), play(41)),
    *(play(6), play(42)),
)


def played(session, history, **how):
    table = set_table(session, history, **how)
    store_moves(table, history.entries)
    review_tables([table.pk])
    return table


@pytest.fixture
def page(teachers_client, session):
    def get(path="", method=teachers_client.get):
        url = path if path.startswith("/") else f"/teach/sessions/{session.pk}/report/{path}"
        return BeautifulSoup(method(url).text, "html.parser")

    return get


def test_only_first_tries_are_sums_and_each_turn_is_one_chance_of_a_short_match(session, page):
    played(session, SUMS)
    assert report_numbers(page())["Ben Okafor"] == {
        ("sums", "wrong"): 1,
        ("same_card", "right"): 1,
        ("short_matches", "taken"): 2,
        ("short_matches", "missed"): 1,
    }


def test_no_data_reads_no_evidence_yet_and_a_real_zero_reads_zero(session, page):
    played(session, SUMS)
    ada, ben, *_ = (
        row.select_one("[data-measure=sums]") for row in page().select("[data-student]")
    )
    assert ada.text.strip() == "no evidence yet"
    assert ben.select_one(".percent").text == "0%"


def test_spending_every_try_misses_a_short_match_once(session, page):
    played(session, then(mystic([7, 1], [3, 4, 5]), play(7), match(3, 5), match(4, 5), play(5)))
    assert report_numbers(page())["Ben Okafor"] == {
        ("sums", "wrong"): 1,
        ("short_matches", "missed"): 1,
    }


def test_a_code_guess_is_judged_by_the_answers_so_far(session, page):
    game = then(mystic([1], [2, 3], codes=["red red red", "red blue green"], colors=4), play(1))
    game = then(redealt(then(game, guess(1, "red green blue")), [1], [2, 3]), play(2), play(1))
    game = redealt(then(game, guess(1, "red yellow yellow")), [1], [2, 3])
    played(session, then(game, play(1), guess(1, "red blue green")))
    assert report_numbers(page())["Ada Byron"] == {
        ("code_guesses", "possible"): 1,
        ("code_guesses", "ruled_out"): 1,
        ("code_guesses", "sure"): 1,
    }


def test_a_lucky_hit_counts_exactly_like_an_unlucky_miss(teacher, teachers_client):
    reports = []
    for value in (4, 5):
        session = make_session(teacher)
        played(
            session, then(davinci("B1 W3 B6 W9", "W0 B4 W5 B11"), draw("white"), call(1, 1, value))
        )
        page = teachers_client.get(f"/teach/sessions/{session.pk}/report/")
        reports.append(report_numbers(BeautifulSoup(page.text, "html.parser"))["Ada Byron"])
    assert reports == [{("tile_guesses", "possible"): 1}] * 2


def test_sure_calls_and_stops_are_counted(session, page):
    game = davinci("B1 W3 B6 W9", "B0 W0 W1 B2")
    played(session, then(game, draw("black"), call(1, 3, 2), call(1, 0, 0), STOP))
    assert report_numbers(page())["Ada Byron"] == {
        ("tile_guesses", "possible"): 1,
        ("tile_guesses", "sure"): 1,
        ("stops", "sure_call_left"): 1,
    }


def test_only_moves_that_are_no_students_own_are_kept_apart(session, page, teachers_client):
    played(session, SUMS, computers=[1])
    link = page().select_one("#kept-apart a")
    count = Review.objects.filter(move__seat=1).count()
    assert link.text == f"{count} decisions"
    assert teachers_client.post(link["href"]).text.count("<strong>Computer</strong>") == count


def test_a_computers_moves_are_credited_to_nobody(session, page):
    played(session, SUMS, computers=[1])
    assert not any(report_numbers(page()).values())
    assert not page().select(".whole-class [data-outcome]")


@pytest.mark.parametrize(
    "change",
    [{"made_by": MadeBy.COMPUTER}, {"made_by": MadeBy.TIMEOUT}, {"aids": ["hint"]}],
    ids=str,
)
def test_a_move_in_a_students_seat_counts_only_if_they_made_it_unaided(session, change):
    store_moves(set_table(session, SUMS), SUMS.entries)
    Move.objects.update(**change)
    review_backlog()
    assert Review.objects.exists()
    assert not Review.objects.exclude(evidence={}).exists()


def test_a_seat_that_changed_hands_credits_each_student_with_their_own_moves(session, page):
    table = set_table(session, SUMS)
    table.seats.filter(number=1).update(last_move=6)
    cleo = students_of(session)[2]
    table.seats.create(number=1, student=cleo, credited_to=cleo, first_move=7)
    store_moves(table, SUMS.entries)
    review_backlog()
    numbers = report_numbers(page())
    assert numbers["Ben Okafor"] == {("sums", "wrong"): 1, ("short_matches", "taken"): 1}
    assert sum(numbers["Cleo Marsh"].values()) == 3


def test_erasing_a_student_leaves_their_classmates_game_and_figures_whole(session, page):
    table = played(session, SUMS)
    before = report_numbers(page())["Ben Okafor"]
    students_of(session)[0].delete()
    assert report_numbers(page())["Ben Okafor"] == before
    assert table.moves.count() == len(SUMS.entries)


@pytest.mark.parametrize("game", ["mystic", "davinci"])
def test_every_number_leads_to_exactly_that_many_moves(session, page, game):
    played(session, play_out(game, {"hand": 6, "colors": 4}, 3, Random(2)))
    numbers = page().select("[data-outcome]")
    assert len(numbers) > 8
    for number in numbers:
        assert len(page(number["href"]).select(".decisions tbody tr")) == int(number.b.text)


def test_moves_of_a_game_in_play_show_only_after_a_deliberate_click(session, page, teachers_client):
    played(session, SUMS)
    secret = "3 + 5 makes 8, not 7."
    assert secret not in page().text + page("moves/").text
    assert secret in page("moves/", teachers_client.post).text
    end_session(session)
    assert secret in page("moves/").text


def test_the_report_says_how_far_behind_the_analysis_is(session, page):
    store_moves(set_table(session, SUMS), SUMS.entries)
    assert "11 moves are waiting for analysis" in page().text
    review_backlog()
    assert "Every move so far has been analyzed" in page().text
