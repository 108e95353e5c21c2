"""Tables for latecomers and for those who have finished, without the teacher."""

from collections.abc import Sequence
from datetime import timedelta

from django.utils import timezone

from classroom import attendance, grouping, plans
from classroom.actions import holders
from classroom.actions.changes import changing, locked, mark_changed
from classroom.actions.seating import start_table
from classroom.attendance import Person
from classroom.models import ClassSession, SeatingMethod, Student, Wish
from classroom.plans import PlannedTable
from games.models import Table

# How long a student waits for others to join them.
PATIENCE: dict[str, timedelta] = {
    Wish.FIRST_GAME: timedelta(seconds=8),
    Wish.REMATCH: timedelta(seconds=15),
    Wish.REGROUP: timedelta(seconds=25),
}


def wish_for(session: ClassSession, student: Student, wish: Wish) -> None:
    # Children tap again and again, and each change has every student's place read anew.
    if attendance.person(session, student).wish == wish:
        return
    with changing(session) as current:
        person = attendance.person(current, student)
        if person.live_seat is None and person.wish != wish:
            holders.set_wish(current, student, wish if person.seat else Wish.FIRST_GAME)


def grant_wishes(session: ClassSession) -> None:
    with locked(session) as current:
        _grant(current)


def _grant(current: ClassSession) -> None:
    if not current.offers_tables:
        return
    waiting = [
        each for each in attendance.people(current) if each.is_waiting and not each.solo_seat
    ]
    rematches, pool = _sort_wishes(current, waiting)
    for planned in rematches:
        start_table(current, planned)
    # More than one table's worth, or a table that asks for new players would get its old ones.
    is_pool_ready = len(pool) > current.table_size or _has_waited_enough(pool)
    if is_pool_ready and not (len(pool) == 1 and _take_computers_seat(current, pool[0])):
        for planned in plans.draw_up(current, pool, SeatingMethod.RANDOM):
            start_table(current, planned)
    if rematches or is_pool_ready:
        mark_changed(current.pk)


def _sort_wishes(
    session: ClassSession, waiting: Sequence[Person]
) -> tuple[list[PlannedTable], list[Person]]:
    """The rematches that can start, and everyone who will take any table."""
    pool = [person for person in waiting if person.wish in (Wish.FIRST_GAME, Wish.REGROUP)]
    rematches = []
    clash = plans.clashes_in(session)
    for table in {each.seat.table for each in waiting if each.seat and each.wish == Wish.REMATCH}:
        company = [each for each in waiting if each.seat and each.seat.table == table]
        keen = [each for each in company if each.wish == Wish.REMATCH]
        if not all(each.wish for each in company) and not _has_waited_enough(keen):
            continue
        own_game = (table.game, table.options) if table.in_session.has_own_game else None
        can_stay = len(keen) > 1 or own_game is not None or table.seats.count() == 1
        if can_stay and not grouping.first_clash(keen, clash):
            rematches.append(PlannedTable(keen, own_game))
        else:
            pool += keen
    return rematches, pool


def _has_waited_enough(people: Sequence[Person]) -> bool:
    now = timezone.now()
    return any(
        each.attendance
        and each.attendance.wished_at
        and now - each.attendance.wished_at >= PATIENCE[each.wish]
        for each in people
    )


def _take_computers_seat(session: ClassSession, person: Person) -> bool:
    # The newest game has the most left to play. A game of a table's own was meant for others.
    tables = attendance.live_tables_in(session).filter(
        in_session__has_own_game=False, in_session__is_solo=False
    )
    for table in tables.prefetch_related("seats").order_by("-pk"):
        for number in range(table.seat_count):
            if _is_free_for(person, table, number):
                return holders.hand_over(session, table.pk, number, person)
    return False


def _is_free_for(person: Person, table: Table, number: int) -> bool:
    if attendance.holders(table)[number] is not None or table.pieces_left[number] is None:
        return False
    if holders.has_seen_other_seat(person, table.pk, number):
        return False
    return not plans.clashes_at(person, table, number)
