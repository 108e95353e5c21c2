"""A student's puzzles, and their hints and side guesses as their play page shows them."""

from collections.abc import Iterator
from datetime import datetime
from itertools import islice

from django.db.models import QuerySet

from classroom.common import attendance
from classroom.models import Exercise, ExerciseKind, Seat, Student
from games import store
from games.engine.api import Hint, JsonObject, Verdict
from games.engine.position import Position
from games.prepared import prepared


def puzzles_of(student_id: int) -> QuerySet[Exercise]:
    return Exercise.objects.filter(student=student_id, kind=ExerciseKind.PRACTICE)


@prepared
def open_puzzles(student_id: int) -> QuerySet[Exercise]:
    return puzzles_of(student_id).filter(done_at=None)


@prepared
def puzzles_solved(student_id: int, session_id: int) -> QuerySet[Exercise, int]:
    solved = puzzles_of(student_id).filter(class_session=session_id, is_right=True)
    return solved.values_list("pk", flat=True)


@prepared
def puzzles_done_since(student_id: int, start: datetime) -> QuerySet[Exercise, int]:
    return puzzles_of(student_id).filter(done_at__gt=start).values_list("pk", flat=True)


@prepared
def last_puzzle_number(student_id: int) -> QuerySet[Exercise, str]:
    """Not a count, since the oldest puzzles go with their lessons."""
    return puzzles_of(student_id).order_by("-pk").values_list("occasion", flat=True)[:1]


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
        "can_side_guess": _can_side_guess(seat, side_guesses),
    }


def positions(seat: Seat, version: int) -> Iterator[Position]:
    history = store.read_history(seat.table)
    yield history.opening()
    yield from (after for _before, _entry, after in islice(history.replay(), version))


def open_chance(seat: Seat, version: int) -> tuple[Position, str] | None:
    """The position, and the name of the turn that invited a side guess.

    A chance lasts until the student's own turn, so that a quick mover cannot snatch it away.
    """
    waiting_for: tuple[int, ...] = ()
    turn_began = 0
    since_own_turn: list[tuple[Position, int]] = []
    for position in positions(seat, version):
        if position.status.waiting_for != waiting_for:
            waiting_for, turn_began = position.status.waiting_for, position.version
        if seat.number in waiting_for or position.status.setting_up:
            since_own_turn.clear()
        else:
            since_own_turn.append((position, turn_began))
    for earlier, its_turn_began in reversed(since_own_turn):
        if position.game.exercises.invites_side_guess(earlier.view(seat.number)):
            return position, f"{seat.table_id}:{its_turn_began}"
    return None


def _can_side_guess(seat: Seat, side_guesses: QuerySet[Exercise]) -> bool:
    chance = open_chance(seat, seat.table.version)
    return chance is not None and not side_guesses.filter(occasion=chance[1]).exists()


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
