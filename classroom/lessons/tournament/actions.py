"""Starting a tournament's rounds, and finishing it."""

from django.utils import timezone
from django.utils.translation import gettext as _

from classroom.common import attendance
from classroom.common.attendance import Person
from classroom.common.errors import CannotDo
from classroom.common.locks import changing, locked, save_change
from classroom.lessons import presets
from classroom.lessons.seating import plans
from classroom.lessons.seating.actions import seats, tables
from classroom.lessons.tournament import standings
from classroom.models import ClassSession, Tournament
from games.engine.api import AnyGame
from games.store import SECURE_RANDOM


def start_round(session: ClassSession, number: int, game: AnyGame) -> None:
    """Games in play end as they stand. A second click finds that round begun, and does nothing."""
    with changing(session) as current:
        if number != current.tournament_round + 1:
            return
        online = [person for person in attendance.people(current) if person.is_online]
        if not online:
            raise CannotDo(_("Nobody is online, so the round cannot start."))
        seats.end_all_games(current)
        current.tournament, current.tournament_round = Tournament.PLAYING, number
        current.class_game_step = None
        current.first_seated_at = current.first_seated_at or timezone.now()
        own_game = game.key, presets.quickest_options(current, game)
        for people in _next_tables(current, online):
            tables.start_table(current, plans.PlannedTable(people, own_game), number)


def _next_tables(session: ClassSession, people: list[Person]) -> list[list[Person]]:
    results = standings.results_in(session)
    order = SECURE_RANDOM.sample(people, len(people))
    order.sort(key=lambda person: -results.points[person.student.pk])

    def have_met(one: Person, other: Person) -> bool:
        return other.student.pk in results.opponents[one.student.pk]

    return standings.pair_off(order, have_met, plans.clashes_in(session))


def finish(session: ClassSession, *, with_podium: bool) -> None:
    """It works after the bell too, since the bell often ends the last round."""
    with locked(session) as current:
        if current.is_in_tournament:
            seats.end_all_games(current)
        current.tournament = Tournament.PODIUM if with_podium and current.tournament_round else ""
        save_change(current)
