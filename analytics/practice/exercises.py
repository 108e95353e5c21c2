"""Reading a puzzle back from the log of exercises."""

from analytics.practice.kinds.api import Kind, Puzzle, Result
from analytics.practice.kinds.catalog import KINDS
from classroom.models import Exercise
from games.engine.api import JsonObject, Refusal
from games.engine.phrases import phrase


def puzzle_in(exercise: Exercise) -> tuple[Kind, Puzzle]:
    details = exercise.details
    return KINDS[details["kind"]], Puzzle(exercise.snapshot, details["aim"], details["lure"])


def marked(exercise: Exercise, answer: JsonObject) -> Result:
    """Raises a refusal for a move that is no answer to it."""
    kind, puzzle = puzzle_in(exercise)
    if answer["do"] != kind.move:
        raise Refusal("bad_move", phrase("That is not an answer to this question."))
    view = kind.view_of(puzzle)
    return kind.mark(puzzle, view, answer, kind.game.exercises.judge(view, answer))
