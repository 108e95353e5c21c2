"""Type what these cards make. No hand limits the answer, so any error can show."""

from dataclasses import replace
from random import Random
from typing import Any

from analytics.learning.patterns import Pattern
from analytics.practice.kinds.api import Kind, Order, Puzzle, Result
from analytics.practice.kinds.sources import Source, sources_for
from analytics.practice.kinds.sums import SUMS
from games.engine import mystic
from games.engine.api import JsonObject, Refusal, Verdict
from games.engine.arithmetic.errors import mistaken_answers
from games.engine.arithmetic.problems import Problem
from games.engine.mystic.events import WrongSum
from games.engine.mystic.questions import Question, snapshot_of
from games.engine.mystic.snapshots import restore
from games.engine.phrases import Words, phrase


def _make(order: Order, rng: Random) -> Puzzle:
    skill = order.skill if order.skill and order.skill.family else None
    for source in sources_for(order, skill):
        for problem in source.problems(rng):
            if skill is None or source.tests(skill, problem):
                return _puzzle(source, problem, rng)
    # A teacher's own deck may hold no problem at all.
    return _make(Order(order.rung, {}), rng)


def _probe(pattern: Pattern, order: Order, rng: Random) -> Puzzle | None:
    for source in (*sources_for(order), *sources_for(order, pattern.skill)):
        for problem in source.problems(rng):
            if mistaken_answers(pattern.key, problem):
                return _puzzle(source, problem, rng)
    return None


def _puzzle(source: Source, problem: Problem, rng: Random) -> Puzzle:
    answer = rng.choice(source.level.targets(problem))
    return Puzzle(
        snapshot_of(
            problem.match, answer, source.decimal_mark, has_negatives=source.level.has_negatives
        )
    )


def _read_answer(move: Any) -> JsonObject:
    if not isinstance(move, dict) or move.get("do") != "answer":
        raise Refusal("bad_move", phrase("That is not an answer to this question."))
    return {"do": "answer", "text": move.get("text")}


def _question(puzzle: Puzzle) -> Words:
    question = restore(puzzle.snapshot)
    assert isinstance(question, Question)
    return question.wording()


def _mark(puzzle: Puzzle, view: Question, answer: JsonObject, verdict: Verdict) -> Result:
    if verdict.facts["follows"]:
        return Result(True, verdict.sentence, view)
    # The board draws a picture of the right answer, beside the child's.
    wrong = WrongSum(0, view.problem, puzzle.snapshot["answer"], verdict.facts["answer"])
    return Result(False, verdict.sentence, replace(view, log=(wrong,), events=1))


def _solve(puzzle: Puzzle, view: Question) -> tuple[JsonObject, Words]:
    answer = puzzle.snapshot["answer"]
    sentence = phrase(
        "{sum} is {answer}.", sum=view.written(*view.problem), answer=view.written(answer)
    )
    return {"do": "answer", "text": str(answer)}, sentence


TYPED = Kind(
    key="typed",
    title=phrase("Type the answer"),
    rule=phrase("Any way of writing the right number will do."),
    game=mystic.GAME,
    move="answer",
    read_answer=_read_answer,
    top_rung=0,
    skills=SUMS.skills,
    mistakes=(),
    seats=lambda view: len(view.players),
    make=_make,
    probe=_probe,
    from_move=SUMS.from_move,
    question=_question,
    mark=_mark,
    solve=_solve,
)
