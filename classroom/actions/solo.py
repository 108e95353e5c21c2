"""Games that a student begins alone, against the computer."""

from datetime import timedelta

from django.utils import timezone
from django.utils.translation import gettext as _

from classroom import attendance, plans, presets
from classroom.actions import holders
from classroom.actions.changes import changing
from classroom.actions.errors import CannotDo
from classroom.attendance import Person
from classroom.models import ClassSession, Student
from games import store
from games.engine.api import MIN_SEATS, AnyGame

MOST_A_DAY = 20
# Solo games are numbered apart, so that the tables in the room stay 1, 2, 3.
NUMBERS = range(1001, 32_768)


def start(session: ClassSession, student: Student, game: AnyGame, level: str) -> None:
    """A second click finds the game begun, and changes nothing."""
    with changing(session) as current:
        person = attendance.person(current, student)
        if person.solo_seat:
            return
        last = attendance.last_table_number(current, is_solo=True)
        number = last + 1 if last else NUMBERS.start
        check_may_start(current, person)
        if number not in NUMBERS or _begun_today(student) >= MOST_A_DAY:
            raise CannotDo(_("That is enough games against the computer for today."))
        next_game, options = plans.game_of(current, person)
        if game.key != next_game:
            options = presets.options_for(current, game)
        table = store.create_table(game, options, MIN_SEATS, computer_level=level)
        current.tables.create(table=table, number=number, is_solo=True)
        holders.give_seat(current, table, store.SECURE_RANDOM.randrange(MIN_SEATS), person)
        holders.update_players(current, table.pk)


def leave(session: ClassSession, student: Student) -> None:
    with changing(session) as current:
        holders.end_solo_games([attendance.person(current, student)])


def check_may_start(session: ClassSession, person: Person) -> None:
    if not session.allows_solo_games:
        raise CannotDo(_("Your teacher has switched off games against the computer."))
    if session.paused_at is not None:
        raise CannotDo(_("The lesson is paused."))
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
