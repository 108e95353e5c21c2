"""The teacher's steps through a class game, and the students' votes."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import asdict

from django.utils.translation import gettext as _

from classroom.class_game import queries
from classroom.class_game.queries import Moment
from classroom.common import attendance
from classroom.common.errors import CannotDo
from classroom.common.locks import changing, locked_open, locking_sign_in, reread, save_change
from classroom.lessons import presets
from classroom.lessons.demo_table import CLASS_SEAT, COMPUTER_SEAT
from classroom.lessons.seating.actions import seats
from classroom.models import ClassGame, ClassSession, Exercise, ExerciseKind, SignIn, Stage
from classroom.signals import exercise_done
from games.engine.api import AnyGame, JsonObject
from games.engine.history import Entry
from games.engine.position import Position, known_fields
from games.store import SECURE_RANDOM

MOST_SUGGESTIONS = 6


def start(session: ClassSession, game: AnyGame) -> None:
    """A second click finds the first question asked, and changes nothing."""
    with changing(session) as current:
        in_play = queries.game_in_play(current)
        if in_play and not Moment(in_play).position.has_ended:
            return
        options = presets.options_for(current, game)
        position = Position.begin(game, options, game.fewest_seats)
        shuffle = position.shuffle(SECURE_RANDOM)
        stored = ClassGame(
            class_session=current, game=game.key, options=options, first_shuffle=shuffle
        )
        _play_to_next_question(stored, position.dealt(shuffle))
        stored.save()
        _gather_class(current)


def resume(session: ClassSession) -> None:
    with changing(session) as current:
        if current.class_game_step is None and queries.latest_game(current):
            _gather_class(current)


def stop(session: ClassSession) -> None:
    with changing(session) as current:
        current.class_game_step = None


def _gather_class(session: ClassSession) -> None:
    seats.end_all_games(session)
    session.tournament = ""
    # A revision is never used twice, so no page takes a new game's step for an old one's.
    session.class_game_step = session.revision


@contextmanager
def _at_step(session: ClassSession, step: int) -> Iterator[Moment | None]:
    """None if the game has gone past that step, as it has for the second of two clicks."""
    with locked_open(session) as current:
        stored = queries.game_in_play(current) if current.class_game_step == step else None
        if stored is None:
            yield None
            return
        before = stored.stage, stored.occasion
        yield Moment(stored)
        stored.save()
        if (stored.stage, stored.occasion) != before:
            current.class_game_step = current.revision
            save_change(current)


def go_on(session: ClassSession, step: int, hands: Mapping[int, int]) -> None:
    """To the next stage. If the class has made no choice, the computer makes it for them."""
    with _at_step(session, step) as now:
        if now is None:
            return
        stored = now.stored
        _count_hands(stored, hands)
        if stored.stage == Stage.THINKING:
            stored.stage = Stage.SPREAD
        elif stored.stage == Stage.SPREAD:
            stored.stage = Stage.REVEALED
        elif stored.stage == Stage.REVEALED:
            _play(stored, now.position, CLASS_SEAT, _move_for_class(now.position))
        else:
            _play_to_next_question(stored, now.position)


def enter_move(
    session: ClassSession, step: int, move: JsonObject, hands: Mapping[int, int]
) -> None:
    """Until the referee has spoken, an answer is only put up for a show of hands."""
    with _at_step(session, step) as now:
        if now is None:
            return
        stored = now.stored
        _count_hands(stored, hands)
        if stored.stage != Stage.REVEALED and now.is_answer(move):
            _suggest(now, now.read_answer(move)[0])
        else:
            _play(stored, now.position, CLASS_SEAT, known_fields(stored.rules, move))


def _suggest(now: Moment, move: JsonObject) -> None:
    suggestions = now.stored.suggestions
    if any(now.name_of(each["move"]) == now.name_of(move) for each in suggestions):
        return
    if len(suggestions) >= MOST_SUGGESTIONS:
        raise CannotDo(
            _("There is room for {most} suggestions at a time.").format(most=MOST_SUGGESTIONS)
        )
    suggestions.append({"move": move, "hands": 0})


def _count_hands(stored: ClassGame, hands: Mapping[int, int]) -> None:
    for number, suggestion in enumerate(stored.suggestions):
        suggestion["hands"] = hands.get(number, suggestion["hands"])


def _play_to_next_question(stored: ClassGame, position: Position) -> None:
    """The computer takes its turns, and makes the class's moves that need no discussion."""
    while not position.has_ended and queries.poll_at(position) is None:
        if COMPUTER_SEAT in position.status.waiting_for:
            level = stored.class_session.computer_level
            move = stored.rules.computer_move(position.view(COMPUTER_SEAT), SECURE_RANDOM, level)
            position = _play(stored, position, COMPUTER_SEAT, move)
        else:
            position = _play(stored, position, CLASS_SEAT, _move_for_class(position))
    stored.stage = Stage.PLAYED if position.has_ended else Stage.THINKING


def _move_for_class(position: Position) -> JsonObject:
    return position.game.computer_move(position.view(CLASS_SEAT), SECURE_RANDOM, "expert")


def _play(stored: ClassGame, position: Position, seat: int, move: JsonObject) -> Position:
    after = position.after(seat, move)
    entry = Entry(seat, move, after.shuffle(SECURE_RANDOM))
    stored.entries.append(asdict(entry))
    stored.stage, stored.suggestions = Stage.PLAYED, []
    return after.dealt(entry.shuffle)


def vote(current: SignIn, step: int, sent: JsonObject | None, *, is_sure: bool) -> None:
    """None passes. The first vote stands, and one that comes too late is left out."""
    stored = queries.game_in_play(current.class_session)
    if stored is None or stored.stage != Stage.THINKING:
        return
    now = Moment(stored)
    if now.poll is None or current.class_session.class_game_step != step:
        return
    move, verdict = (None, None) if sent is None else now.read_answer(sent)
    with locking_sign_in(current):
        session = reread(current.class_session)
        if session.class_game_step != step or now.votes.filter(student=current.student).exists():
            return
        made = Exercise.objects.create(
            student=current.student,
            class_session=session,
            kind=ExerciseKind.VOTE,
            game=stored.game,
            occasion=stored.occasion,
            is_shared=attendance.person(session, current.student).partner is not None,
            snapshot=now.exercises.snapshot(now.view, now.poll.aim),
            details={"is_sure": is_sure},
            answer=move,
            is_right=verdict.facts["follows"] if verdict else None,
        )
        exercise_done.send(Exercise, exercise=made)
