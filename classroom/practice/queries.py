"""A student's hints and side guesses, as their play page shows them."""

from django.db.models import QuerySet

from classroom.common import attendance
from classroom.models import Exercise, ExerciseKind, Seat, Student
from games import store
from games.engine.api import Hint, JsonObject, Verdict


def hints_as_json(steps: tuple[Hint, ...]) -> list[JsonObject]:
    return [vars(each) | {"sentence": str(each.sentence)} for each in steps]


def verdict_as_json(verdict: Verdict) -> JsonObject:
    return {"follows": verdict.facts["follows"], "sentence": str(verdict.sentence)}


def help_given(student: Student, seat: Seat) -> JsonObject:
    """What their board was showing before a reload, worded again in their present language."""
    theirs = student.exercises.filter(seat=seat)
    hints = _hints_for_this_move(seat, theirs.filter(kind=ExerciseKind.HINT))
    side_guesses = theirs.filter(kind=ExerciseKind.SIDE_GUESS)
    # On the board, a hint takes the place of a side guess's answer.
    verdict = None if hints else _verdict_since_last_move(seat, side_guesses)
    return {
        "table": seat.table_id,
        "version": seat.table.version,
        "hints": [hints_as_json(steps) for steps in hints],
        "verdict": verdict_as_json(verdict) if verdict else None,
    }


def _hints_for_this_move(seat: Seat, taken: QuerySet[Exercise]) -> list[tuple[Hint, ...]]:
    """The steps taken, for each seat that they were about."""
    table = seat.table
    steps_taken: dict[int | None, int] = {}
    for hint in taken.filter(details__version=table.version).order_by("occasion"):
        _table, _version, target, step = hint.occasion.split(":")
        steps_taken[int(target) if target.isdigit() else None] = int(step)
    if not steps_taken:
        return []
    moves = [move for move in store.moves_of(table) if move.number <= table.version]
    view = store.history_of(table, moves).latest().view(seat.number)
    names = attendance.player_names(table)
    return [
        table.rules.exercises.hints(view, target, names)[:count]
        for target, count in steps_taken.items()
    ]


def _verdict_since_last_move(seat: Seat, side_guesses: QuerySet[Exercise]) -> Verdict | None:
    last = side_guesses.order_by("pk").last()
    if last is None or last.answer is None:
        return None
    if seat.table.moves.filter(seat=seat.number, number__gt=last.details["version"]).exists():
        return None
    exercises = seat.table.rules.exercises
    return exercises.judge(exercises.restore(last.snapshot), last.answer)
