"""What goes on paper. The same number always gives the same sheet, so its key can be reprinted."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import cycle, islice
from random import Random
from typing import NamedTuple

from analytics.practice.kinds.api import Order
from analytics.practice.kinds.codes import CODES
from classroom.models import Assignment
from games.engine.arithmetic import Card, Hand, card_name, dealing, written_sum
from games.engine.arithmetic.errors import errors_at
from games.engine.arithmetic.problems import Problem
from games.engine.arithmetic.topics.checks import check_problems
from games.engine.arithmetic.topics.choice import TopicChoice
from games.engine.mystic import questions, snapshots
from games.engine.mystic.codes import Clue, Code, codes_that_fit
from games.engine.phrases import Words

QUESTIONS = 9
HANDS = 6
CARDS_IN_A_HAND = 5
# The rungs of practice puzzles that the sheet's codes come from, with four and five colors.
CODE_RUNGS = (4, 6)
PROBLEMS_IN_A_DECK = 16
# A level can have fewer different problems than are wanted.
MOST_TRIES = 200


class Question(NamedTuple):
    # A sum, or else a sentence that says what to do with one card.
    text: Words
    is_sum: bool
    answer: str


class HandPuzzle(NamedTuple):
    hand: Hand
    target: Card
    answer: str


class CodePuzzle(NamedTuple):
    palette: tuple[str, ...]
    clues: tuple[Clue, ...]
    # Every code that fits.
    answers: list[Code]


@dataclass(frozen=True)
class Sheet:
    questions: list[Question]
    hands: list[HandPuzzle]
    codes: list[CodePuzzle]


def make_sheet(choice: TopicChoice, number: int, decimal_mark: str) -> Sheet:
    rng = Random(f"{choice.topic.key} {choice.level} {number}")
    errors = errors_at(choice.at(), choice.topic.errors)
    return Sheet(
        [_question(*each, decimal_mark) for each in _problems(choice, QUESTIONS, rng)],
        _hands(choice, errors, decimal_mark, rng),
        [_code(rung, rng) for rung in CODE_RUNGS],
    )


def check_questions(check: Assignment) -> list[Question]:
    problems = check_problems(check.options["topic"], check.form)
    return [_question(*each, check.school_class.decimal_sign) for each in problems]


def topic_cards(choice: TopicChoice) -> tuple[list[Card], list[Card]]:
    """Number cards, and targets that they make."""
    problems = _problems(choice, PROBLEMS_IN_A_DECK, Random(1))
    cards = [card for problem, _answer in problems for card in problem.cards]
    return cards, [answer for _problem, answer in problems]


def _problems(choice: TopicChoice, count: int, rng: Random) -> list[tuple[Problem, Card]]:
    """No two are the same, and each of the level's errors gets its chance to show."""
    errors = cycle([None, *errors_at(choice.at(), choice.topic.errors)])
    found: dict[Problem, Card] = {}
    for error in islice(errors, MOST_TRIES):
        found.setdefault(*dealing.deal_question(choice.at(), error, rng))
        if len(found) == count:
            break
    return list(found.items())


def _question(problem: Problem, answer: Card, mark: str) -> Question:
    if problem.signs:
        return Question(written_sum(problem.match, mark), True, card_name(answer, mark))
    saved = questions.snapshot_of(problem.match, answer, mark, has_negatives=False)
    wording = questions.restore(saved, snapshots.EMPTY).wording()
    return Question(wording, False, card_name(answer, mark))


def _hands(choice: TopicChoice, errors: Sequence[str], mark: str, rng: Random) -> list[HandPuzzle]:
    found: dict[Problem, HandPuzzle] = {}
    for _ in range(MOST_TRIES):
        if dealt := dealing.deal_match(
            choice.at(), CARDS_IN_A_HAND, choice.topic.rules, errors, rng
        ):
            problem, target, hand = dealt
            answer = f"{written_sum(problem.match, mark)} = {card_name(target, mark)}"
            found[problem] = HandPuzzle(hand, target, answer)
        if len(found) == HANDS:
            break
    return list(found.values())


def _code(rung: int, rng: Random) -> CodePuzzle:
    view = CODES.view_of(CODES.make(Order(rung, {}), rng))
    clues = view.players[view.to_guess[0]].clues
    return CodePuzzle(view.palette, clues, list(codes_that_fit(view.palette, clues)))
