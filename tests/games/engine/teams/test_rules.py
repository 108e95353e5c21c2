"""The rules of Teams."""

from dataclasses import replace
from random import Random
from statistics import fmean

import pytest

from clients.players import choose_move
from clients.playouts import view_json
from games.engine.api import SKIP, Needs, Refusal
from games.engine.arithmetic import Matches, MatchRules, value_of
from games.engine.arithmetic.topics import TOPICS
from games.engine.catalog import GAMES
from games.engine.position import Position
from tests.support.games import match

NEXT, SHOW = {"do": "next"}, {"do": "show"}
SEVEN = {"hand": [3, 4, 5, 9], "answer": 7, "solution": [3, 4], "level": 1, "own_level": 1}
RIGHT, WRONG = match(3, 4), match(3, 5)


def team(seats=2):
    """Its code is red, red, blue, and each of its problems is to make 7."""
    position = Position.begin(GAMES["teams"], {"topic": "sums"}, seats)
    position = position.dealt({"code": ["red", "red", "blue"]})
    for seat in range(seats):
        position = after(position, seat, NEXT)
    return position


def after(position, seat, *moves):
    for move in moves:
        position = position.after(seat, move)
        if position.status.needs_shuffle:
            position = position.dealt({"code": ["blue", "blue", "blue"], "problem": SEVEN})
    return position


def guess(colors, seen):
    return {"do": "guess", "colors": colors.split(), "seen": seen}


def both_guessing():
    return after(after(team(), 0, *[RIGHT] * 3), 1, *[RIGHT] * 3)


def test_three_right_first_tries_earn_a_guess_and_a_miss_takes_no_star_away():
    position = after(team(), 0, RIGHT, WRONG, RIGHT, SHOW, NEXT, RIGHT)
    assert (position.view(0).stars, position.view(0).phase) == (2, "match")
    position = after(position, 0, RIGHT)
    assert (position.view(0).phase, position.view(1).guessing) == ("guess", (0,))
    assert position.status.waiting_for == (0, 1)


def test_a_wrong_answer_gets_a_second_try_and_only_then_is_a_right_one_shown():
    once = after(team(), 0, WRONG)
    assert (once.view(0).phase, once.view(0).slip.total, once.view(0).solution) == (
        "match",
        8,
        None,
    )
    twice = after(once, 0, WRONG)
    assert (twice.view(0).phase, twice.view(0).solution.cards) == ("shown", (3, 4))
    with pytest.raises(Refusal, match="next problem"):
        twice.after(0, RIGHT)


def test_show_me_is_a_miss_unless_the_problem_was_missed_already():
    position = team()
    assert position.verdict(0, SHOW, position.after(0, SHOW)).facts["correct"] is False
    missed = after(position, 0, WRONG)
    assert missed.verdict(0, SHOW, missed.after(0, SHOW)) is None


def test_a_code_scores_more_for_fewer_guesses_and_a_quick_one_adds_a_color():
    at_once = after(both_guessing(), 0, guess("red red blue", 0))
    later = after(both_guessing(), 0, guess("blue blue red", 0))
    later = after(later, 1, guess("red red blue", 1))
    assert (at_once.view(1).points, later.view(0).points) == (60, 50)
    assert (at_once.view(1).codes, len(at_once.view(1).palette), at_once.view(1).clues) == (
        1,
        5,
        (),
    )


def test_a_guess_that_a_teammates_new_clue_rules_out_is_given_back_unjudged():
    position = after(both_guessing(), 0, guess("blue blue blue", 0))
    late = guess("yellow yellow yellow", 0)
    given_back = position.after(1, late)
    assert (given_back.view(1).phase, given_back.view(1).overtaken) == ("guess", "ruled_out")
    assert position.verdict(1, late, given_back) is None
    # They have now been shown the clue, whatever their page claims.
    insisted = given_back.after(1, late)
    assert given_back.verdict(1, late, insisted).facts["consistent"] is False


def test_a_guess_is_judged_on_the_clues_that_its_player_had_been_shown():
    position = after(both_guessing(), 0, guess("blue blue blue", 0))
    fitting = guess("red yellow blue", 0)
    assert position.verdict(1, fitting, position.after(1, fitting)).facts["before"] == 4**3


def test_a_guess_at_a_code_that_a_teammate_has_just_broken_is_kept_for_the_next():
    position = after(both_guessing(), 0, guess("red red blue", 0))
    view = after(position, 1, guess("red red red", 0)).view(1)
    assert (view.phase, view.overtaken, view.stars, view.clues) == ("guess", "broken", 3, ())


def test_a_seat_that_changes_hands_keeps_nothing_of_its_last_player():
    view = after(team(), 0, RIGHT, WRONG, SKIP).view(0)
    assert replace(view, step=0) == replace(team().view(None), seat=0)


def play_alone(options, choose, moves, needs=()):
    """Each view at which a problem was new."""
    rng, position = Random(1), Position.begin(GAMES["teams"], options, 1)
    for _ in range(moves):
        position = position.dealt(position.shuffle(rng, needs))
        view = position.view(0)
        if view.phase in ("match", "type") and not view.tries_used:
            yield view
        position = position.after(0, choose(view_json(position, 0), rng))


def knowing(chance_by_level):
    def choose(view, rng):
        if view["phase"] in ("match", "type") and rng.random() > chance_by_level[view["level"]]:
            return SHOW
        return choose_move({"game": "teams", "view": view}, rng, careless=0)

    return choose


@pytest.mark.parametrize("topic", TOPICS)
def test_every_hand_is_full_and_makes_its_target_and_one_problem_in_four_is_typed(topic):
    views = list(play_alone({"topic": topic}, knowing(dict.fromkeys(range(9), 1)), 33))
    assert [view.phase for view in views] == ["match", "match", "match", "type"] * 6
    for view in views:
        if view.phase == "match":
            rules = MatchRules(view.max_match, view.free_signs)
            assert len(view.hand) == 6
            assert Matches(view.hand, value_of(view.target), rules).simplest()


@pytest.mark.parametrize("best", [1, 3])
def test_the_level_settles_where_about_four_answers_in_five_are_right(best):
    chances = {level: 0.9 if level <= best else 0.5 for level in range(1, 6)}
    views = list(play_alone({"topic": "sums", "level": 2}, knowing(chances), 300))
    assert best - 0.5 < fmean(view.level for view in views[30:]) < best + 1
    assert views[-1].right / len(views) == pytest.approx(0.8, abs=0.08)


def test_a_student_begins_at_their_own_level_and_the_teacher_can_cap_it():
    sure, needs = knowing(dict.fromkeys(range(9), 1)), [Needs(level=1)]
    options = {"topic": "sums", "level": 2, "climbs": False}
    levels = [view.level for view in play_alone(options, sure, 40, needs)]
    assert (levels[0], max(levels)) == (1, 2)


def test_tapping_at_random_earns_hardly_a_star():
    def at_random(view, rng):
        if view["phase"] == "match":
            return match(*rng.sample(view["hand"], 2))
        if view["phase"] == "type":
            return {"do": "answer", "text": str(rng.randrange(21))}
        return choose_move({"game": "teams", "view": view}, rng)

    views = list(play_alone({"topic": "sums"}, at_random, 300))
    assert views[-1].right / len(views) < 0.1
