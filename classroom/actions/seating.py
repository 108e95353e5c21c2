"""Starting games."""

from collections.abc import Sequence

from django.utils import timezone

from classroom import attendance, plans
from classroom.actions import holders
from classroom.actions.changes import changing
from classroom.attendance import Person
from classroom.models import ClassSession, SeatingMethod
from classroom.plans import PlannedTable
from games import controls, store
from games.engine.api import MIN_SEATS
from games.engine.catalog import GAMES


def seat_students(session: ClassSession) -> None:
    """Start games for all who are online and not playing."""
    with changing(session) as current:
        waiting = [person for person in attendance.people(current) if person.is_waiting]
        holders.end_solo_games(waiting)
        for planned in plans.draw_up(current, waiting, current.seating):
            start_table(current, planned)
            current.first_seated_at = current.first_seated_at or timezone.now()


def save_plan(session: ClassSession, tables: Sequence[PlannedTable]) -> None:
    with changing(session) as current:
        current.plan = [table.as_json() for table in tables]
        current.seating = SeatingMethod.PLAN


def start_table(locked_session: ClassSession, planned: PlannedTable) -> None:
    session = locked_session
    # None stands for a computer player.
    players: list[Person | None] = [*planned.people, *[None] * (MIN_SEATS - len(planned.people))]
    store.SECURE_RANDOM.shuffle(players)
    game, options = planned.own_game or (session.game, session.options)
    table = store.create_table(
        GAMES[game], options, len(players), computer_level=session.computer_level
    )
    session.tables.create(
        table=table,
        number=(attendance.last_table_number(session, is_solo=False) or 0) + 1,
        has_own_game=planned.own_game is not None,
    )
    for number, player in enumerate(players):
        if player is not None:
            holders.give_seat(session, table, number, player)
    holders.update_players(session, table.pk)
    if session.paused_at is not None:
        controls.pause(attendance.tables_in(session))
