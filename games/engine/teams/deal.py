"""Dealing codes, and problems that follow each player's level and test their errors."""

from collections.abc import Sequence
from random import Random
from typing import Any

from games.engine.api import JsonObject, Needs, Refusal
from games.engine.arithmetic import (
    Card,
    Hand,
    dealing,
    is_number,
    read_card,
    read_match,
    total_of,
    value_of,
)
from games.engine.arithmetic.errors import errors_at, mistaken_answers
from games.engine.arithmetic.matches import divides_by_zero
from games.engine.arithmetic.problems import Problem
from games.engine.arithmetic.topics.choice import TopicChoice
from games.engine.checks import a_list, an_object, whole_number
from games.engine.mystic.codes import CODE_LENGTH, read_code
from games.engine.mystic.options import check_match_length
from games.engine.teams.options import Options, read_options
from games.engine.teams.state import Player, State, Task
from games.engine.values import replace

HAND = 6
MOST_IN_A_RECORDS_HAND = 16
# One problem in so many is typed. So is every one after so many misses in a row, because a
# hand can be tapped at random until it pays, and a keypad cannot.
TYPED_ONE_IN = 4
MISSES_BEFORE_TYPING = 2
# The balances at which a player's level changes.
LEVEL_UP = 4
LEVEL_DOWN = -6
# An error is tested on purpose until it has had the fewest chances, and then up to the most,
# for as long as one of the player's misses fits it for every so many chances.
FEWEST_CHANCES, MOST_CHANCES, CHANCES_A_FIT = 6, 30, 6


def begin(options: JsonObject, seats: int) -> State:
    return State(read_options(options), (Player(),) * seats)


def shuffle(state: State, rng: Random, needs: Sequence[Needs]) -> JsonObject:
    """A `code` if one is due, and a `problem` if a player waits for one."""
    dealt: JsonObject = {}
    if state.code is None:
        dealt["code"] = rng.choices(state.palette, k=CODE_LENGTH)
    if (seat := state.seat_to_deal) is not None:
        own = needs[seat] if needs else Needs()
        dealt["problem"] = _problem(state.options, state.players[seat], own, rng)
    return dealt


def _problem(options: Options, player: Player, needs: Needs, rng: Random) -> JsonObject:
    topic = options.topic
    first = needs.level or topic.level
    highest = len(topic.topic.levels) if options.climbs else topic.level
    own = min(max((player.level or first) + _level_change(player), 1), highest)
    errors = needs.errors or topic.topic.errors
    is_test = player.problems % TYPED_ONE_IN == TYPED_ONE_IN - 1
    if not is_test and player.misses_in_a_row < MISSES_BEFORE_TYPING:
        lures = _most_in_doubt(errors_at(topic.at(own), errors), player)
        if found := dealing.deal_match(topic.at(own), HAND, options.rules, lures, rng):
            return _written(*found, level=own, own_level=own)
    # An error can drive a child to a level at which it never shows. So a test may come from the
    # level at which they began.
    levels = [own, min(first, highest)] if is_test else [own]
    error, number = _error_to_test(topic, errors, levels, player, rng)
    problem, answer = dealing.deal_question(topic.at(number), error, rng)
    return _written(problem, answer, (), level=number, own_level=own)


def _error_to_test(
    topic: TopicChoice, errors: Sequence[str], levels: list[int], player: Player, rng: Random
) -> tuple[str | None, int]:
    """With the first of these levels at which it can show."""
    level_for = {
        error: number for number in levels[::-1] for error in errors_at(topic.at(number), errors)
    }
    testable = [error for error in errors if error in level_for]
    if not testable:
        return None, levels[0]
    error = rng.choice(_most_in_doubt(testable, player))
    return error, level_for[error]


def _most_in_doubt(errors: Sequence[str], player: Player) -> Sequence[str]:
    """All of them, if there is no doubt about any."""

    def is_in_doubt(error: str) -> bool:
        wanted = FEWEST_CHANCES + CHANCES_A_FIT * player.fits.count(error)
        return player.chances.count(error) < min(wanted, MOST_CHANCES)

    return list(filter(is_in_doubt, errors)) or errors


def _level_change(player: Player) -> int:
    return (player.balance >= LEVEL_UP) - (player.balance <= LEVEL_DOWN)


def _written(problem: Problem, answer: Card, hand: Hand, **levels: int) -> JsonObject:
    return {"hand": list(hand), "answer": answer, "solution": list(problem.match), **levels}


def deal(state: State, dealt: Any) -> State:
    dealt = an_object(dealt, "What is dealt")
    if state.code is None:
        state = replace(state, code=read_code(dealt.get("code"), state.palette))
    if (seat := state.seat_to_deal) is None:
        return state
    problem = an_object(dealt.get("problem"), '"problem"')
    task, player = _read_task(problem, state.options), state.players[seat]
    to_solve = Problem.of(task.solution)
    testing = [
        each for each in state.options.topic.topic.errors if mistaken_answers(each, to_solve)
    ]
    return state.with_player(
        seat,
        chances=(*player.chances, *testing),
        phase="match" if task.hand else "type",
        task=task,
        tries_used=0,
        slip=None,
        level=_read_level(problem, "own_level"),
        balance=0 if _level_change(player) else player.balance,
    )


def _read_task(problem: JsonObject, options: Options) -> Task:
    hand = tuple(map(read_card, a_list(problem.get("hand"), '"hand"')))
    answer, solution = read_card(problem.get("answer")), read_match(problem.get("solution"))
    if len(hand) > MOST_IN_A_RECORDS_HAND:
        raise Refusal("bad_value", f"A hand can have at most {MOST_IN_A_RECORDS_HAND} cards.")
    if not is_number(answer) or divides_by_zero(solution) or total_of(solution) != value_of(answer):
        raise Refusal("bad_value", 'A problem’s "solution" must make its "answer".')
    if hand:
        check_match_length(options.rules, (*hand, answer))
        options.rules.hand_after(hand, solution)
    return Task(hand, answer, solution, _read_level(problem, "level"))


def _read_level(problem: JsonObject, name: str) -> int:
    return whole_number(problem.get(name), 1, 99, f'"{name}"')


def read_deal(options: JsonObject, seats: int, dealt: JsonObject) -> tuple[State, list[Any]]:
    return begin(options, seats), list(a_list(dealt.get("dealt"), '"dealt"'))
