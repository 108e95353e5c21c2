"""Side guesses, hints, puzzles, and games that a student begins alone against the computer."""

from dataclasses import replace
from datetime import timedelta

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from classroom.common import attendance
from classroom.common.attendance import Person
from classroom.common.errors import CannotDo
from classroom.common.locks import changing, locking, locking_sign_in, read, reread
from classroom.lessons import levels, presets
from classroom.lessons.seating import plans
from classroom.lessons.seating.actions import seats
from classroom.models import (
    AssignedWork,
    ClassSession,
    Exercise,
    ExerciseKind,
    Seat,
    SignIn,
    Student,
)
from classroom.practice import queries
from classroom.signals import exercise_done
from games import controls, store
from games.engine.api import HINT_STEPS, AnyGame, Hint, JsonObject, Verdict
from games.engine.phrases import joined
from games.engine.position import known_fields
from games.prepared import prepared

HINT_AID = "hint"
MOST_PUZZLES_A_DAY = 300
MOST_SOLO_GAMES_A_DAY = 20
# Solo games are numbered apart, so that the tables in the room stay 1, 2, 3.
SOLO_NUMBERS = range(1001, 32_768)


def side_guess(current: SignIn, table_id: int, version: int, move: JsonObject) -> Verdict:
    """Judged at the version that the student saw. A second in a turn gets the first's verdict."""
    if not current.class_session.allows_side_guesses:
        raise CannotDo(_("Your teacher has turned side guesses off."))
    seat = _seat_in_play(current, table_id, version)
    game = seat.table.rules
    chance = queries.open_chance(seat, version)
    if chance is None:
        raise CannotDo(_("Now is not the time for a side guess."))
    position, occasion = chance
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
    *_earlier, position = queries.positions(seat, version)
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
    seat = attendance.seat_of(current.class_session, current.student)
    if seat is None or seat.table_id != table_id or seat.table.ended_at or seat.cover:
        raise CannotDo(_("You are not playing at that table."))
    if seat.table.paused_at is not None:
        raise CannotDo(_("The game is paused."))
    if not seat.first_move - 1 <= version <= seat.table.version:
        raise CannotDo(_("The table has changed. Look again before you move."))
    return seat


def _record(
    current: SignIn, seat: Seat, kind: ExerciseKind, occasion: str, **fields: object
) -> tuple[Exercise, bool]:
    """The class must be locked."""
    if earlier := _exercise.first(current.student_id, kind, occasion):
        return earlier, False
    made = Exercise.objects.create(
        student=current.student,
        kind=kind,
        occasion=occasion,
        class_session=current.class_session,
        seat=seat,
        game=seat.table.game,
        **fields,
    )
    exercise_done.send(Exercise, exercise=made)
    return made, True


@prepared
def _exercise(student_id: int, kind: str, occasion: str) -> QuerySet[Exercise]:
    return Exercise.objects.filter(student=student_id, kind=kind, occasion=occasion)


def set_puzzle(
    current: SignIn, game: str, snapshot: JsonObject, details: JsonObject, *, is_shared: bool
) -> Exercise:
    """It takes the place of one that was left open."""
    day_ago = timezone.now() - timedelta(days=1)
    with locking_sign_in(current):
        if len(queries.puzzles_done_since(current.student_id, day_ago)) >= MOST_PUZZLES_A_DAY:
            raise CannotDo(_("That is plenty of puzzles for one day. Come back tomorrow!"))
        for left_open in queries.open_puzzles(current.student_id):
            left_open.delete()
        last = queries.last_puzzle_number.first(current.student_id)
        return current.student.exercises.create(
            class_session=current.class_session,
            kind=ExerciseKind.PRACTICE,
            game=game,
            occasion=str(int(last or 0) + 1),
            is_shared=is_shared,
            snapshot=snapshot,
            details=details,
            done_at=None,
        )


def answer_puzzle(puzzle: Exercise, answer: JsonObject | None, *, is_right: bool) -> None:
    """None gives it up. The first answer stands."""
    given = {"answer": answer} if answer else {}
    with locking(read(ClassSession, puzzle.class_session_id).school_class_id):
        if reread(puzzle).done_at is None:
            found = Exercise.objects.filter(pk=puzzle.pk)
            found.update(**given, is_right=is_right, done_at=timezone.now())
            exercise_done.send(Exercise, exercise=puzzle)


def start_solo_game(
    session: ClassSession,
    student: Student,
    game: AnyGame,
    level: str,
    work: AssignedWork | None = None,
    options: JsonObject | None = None,
) -> None:
    """A second click finds the game begun, and changes nothing. An assignment gives the options."""
    with changing(session) as current:
        person = attendance.person(current, student)
        if person.solo_seat:
            return
        last = attendance.last_table_number(current, is_solo=True)
        number = last + 1 if last else SOLO_NUMBERS.start
        check_may_play_solo(current, person)
        if number not in SOLO_NUMBERS or _begun_today(student) >= MOST_SOLO_GAMES_A_DAY:
            raise CannotDo(_("That is enough games against the computer for today."))
        if options is None:
            next_game, planned = plans.game_of(current, person)
            options = planned if game.key == next_game else presets.options_for(current, game)
        if work is not None:
            work = reread(work)
            work.was_at_home |= current.is_home_practice
            work.save()
        own_seat = store.SECURE_RANDOM.randrange(game.fewest_seats)
        sharing: list[tuple[Student | None, ...]] = [()] * game.fewest_seats
        sharing[own_seat] = student, person.partner
        needs = levels.needs_by_seat(options, sharing)
        table = store.create_table(game, options, len(sharing), computer_level=level, needs=needs)
        current.tables.create(table=table, number=number, is_solo=True, work=work)
        seats.give_seats(current, table, {own_seat: person})
        seats.update_players(current, table.pk)


def leave_solo_game(session: ClassSession, student: Student) -> None:
    with changing(session) as current:
        seats.end_solo_games([attendance.person(current, student)])


def check_may_play_solo(session: ClassSession, person: Person) -> None:
    if not session.allows_solo_games:
        raise CannotDo(_("Your teacher has switched off games against the computer."))
    if session.paused_at is not None:
        raise CannotDo(_("The lesson is paused."))
    if session.class_game_step is not None:
        raise CannotDo(_("The whole class is playing the computer now."))
    if session.is_near_bell:
        raise CannotDo(_("There is no time for a new game today."))
    if person.sign_in is None:
        raise CannotDo(_("You are not signed in."))
    if person.live_seat:
        raise CannotDo(_("Wait until the game at your table has ended."))


def _begun_today(student: Student) -> int:
    since = timezone.now() - timedelta(days=1)
    theirs = student.seats.filter(table__in_session__is_solo=True, table__created_at__gt=since)
    return theirs.values("table").distinct().count()
