"""Side guesses and hints. Neither changes a table's version."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from django.utils.translation import gettext as _

from classroom import attendance
from classroom.actions.errors import CannotDo
from classroom.actions.locks import locking_sign_in
from classroom.models import Exercise, ExerciseKind, Seat, SignIn
from classroom.signals import exercise_done
from games import controls, store
from games.engine.api import JsonObject, Verdict
from games.engine.exercises import HINT_STEPS, Hint
from games.engine.phrases import joined
from games.engine.position import Position, known_fields

HINT_AID = "hint"


def side_guess(current: SignIn, table_id: int, version: int, move: JsonObject) -> Verdict:
    """Judged at the version that the student saw. A second in a turn gets the first's verdict."""
    if not current.class_session.allows_side_guesses:
        raise CannotDo(_("Your teacher has turned side guesses off."))
    seat = _seat_in_play(current, table_id, version)
    game = seat.table.rules
    position, turn = _open_chance(seat, version)
    view = position.view(seat.number)
    move = known_fields(game, move)
    if move["do"] != "guess":
        raise CannotDo(_("A side guess must be a guess."))
    verdict = game.exercises.judge(view, move)
    fields = {
        "snapshot": game.exercises.snapshot(view, move),
        "details": {"version": version, "knowledge": game.exercises.knowledge(view, move)},
        "answer": move,
        "is_right": verdict.facts["follows"],
    }
    with locking_sign_in(current):
        occasion = f"{table_id}:{turn}"
        made, is_new = _record(current, seat, ExerciseKind.SIDE_GUESS, occasion, **fields)
    if is_new or made.answer is None or made.answer == move:
        return verdict
    first = game.exercises.judge(game.exercises.restore(made.snapshot), made.answer)
    reminder = _("You have had your side guess for this turn.")
    return replace(first, sentence=joined(reminder, first.sentence))


def hints(
    current: SignIn, table_id: int, version: int, step: int, target: int | None
) -> tuple[Hint, ...]:
    """The steps up to this one. The rest of the turn's moves are stored as aided."""
    if not current.class_session.allows_hints:
        raise CannotDo(_("Your teacher has turned hints off."))
    seat = _seat_in_play(current, table_id, version)
    *_earlier, position = _positions(seat, version)
    is_to_move = seat.number in position.status.waiting_for and not position.status.setting_up
    names = attendance.player_names(seat.table)
    view = position.view(seat.number)
    steps = position.game.exercises.hints(view, target, names) if is_to_move else ()
    if not steps or not 1 <= step <= HINT_STEPS:
        raise CannotDo(_("There is no hint for this moment."))
    with locking_sign_in(current):
        if not controls.note_aid(table_id, version, HINT_AID):
            raise CannotDo(_("The table has changed. Look again before you move."))
        details = {"version": version, "step": step}
        occasion = f"{table_id}:{version}:{steps[0].target}:{step}"
        _record(current, seat, ExerciseKind.HINT, occasion, details=details)
    return steps[:step]


def _seat_in_play(current: SignIn, table_id: int, version: int) -> Seat:
    seat = attendance.person(current.class_session, current.student).live_seat
    if seat is None or seat.table_id != table_id or seat.cover:
        raise CannotDo(_("You are not playing at that table."))
    if seat.table.paused_at is not None:
        raise CannotDo(_("The game is paused."))
    if not seat.first_move - 1 <= version <= seat.table.version:
        raise CannotDo(_("The table has changed. Look again before you move."))
    return seat


def _positions(seat: Seat, version: int) -> Iterator[Position]:
    history = store.history_of(seat.table, store.moves_of(seat.table))
    yield history.opening()
    yield from (after for _before, _entry, after in islice(history.replay(), version))


def _open_chance(seat: Seat, version: int) -> tuple[Position, int]:
    """The position, and the version at which the turn began that invited a side guess.

    A chance lasts until the student's own turn, so that a quick mover cannot snatch it away.
    """
    waiting_for: tuple[int, ...] = ()
    turn_began = 0
    invited = None
    for position in _positions(seat, version):
        if position.status.waiting_for != waiting_for:
            waiting_for, turn_began = position.status.waiting_for, position.version
        if seat.number in waiting_for or position.status.setting_up:
            invited = None
        elif position.game.exercises.invites_side_guess(position.view(seat.number)):
            invited = turn_began
    if invited is None:
        raise CannotDo(_("Now is not the time for a side guess."))
    return position, invited


def _record(
    current: SignIn, seat: Seat, kind: ExerciseKind, occasion: str, **fields: object
) -> tuple[Exercise, bool]:
    where = {"class_session": current.class_session, "seat": seat, "game": seat.table.game}
    made, is_new = Exercise.objects.get_or_create(
        student=current.student, kind=kind, occasion=occasion, defaults=where | fields
    )
    if is_new:
        exercise_done.send(Exercise, exercise=made)
    return made, is_new
