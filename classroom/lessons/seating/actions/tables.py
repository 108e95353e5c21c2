"""Starting games: at the teacher's word, or by themselves for students who ask for a seat."""

from collections.abc import Sequence
from datetime import timedelta

from django.db.models import QuerySet
from django.utils import timezone

from classroom.common import attendance
from classroom.common.attendance import Person
from classroom.common.locks import changing, locked, locked_open, mark_changed
from classroom.lessons import levels, presets, rounds
from classroom.lessons.seating import plans
from classroom.lessons.seating.actions import seats
from classroom.lessons.seating.plans import OwnGame, PlannedTable
from classroom.models import ClassSession, SchoolClass, SeatingMethod, SeatRequest, Student
from games import controls, store
from games.engine.api import MAX_SEATS, MIN_SEATS
from games.engine.catalog import GAMES
from games.models import Table

# How long a student waits for others to join them.
PATIENCE: dict[str, timedelta] = {
    SeatRequest.FIRST_GAME: timedelta(seconds=8),
    SeatRequest.REMATCH: timedelta(seconds=15),
    SeatRequest.REGROUP: timedelta(seconds=25),
}


def seat_students(session: ClassSession) -> None:
    """Start games for all who are online and not playing."""
    with changing(session) as current:
        waiting = [person for person in attendance.people(current) if person.is_waiting]
        seats.end_solo_games(waiting)
        current.class_game_step = None
        if not current.is_in_tournament:
            current.tournament = ""
        for planned in plans.draw_up(current, waiting, current.seating):
            start_table(current, planned)
            current.first_seated_at = current.first_seated_at or timezone.now()


def save_plan(session: ClassSession, tables: Sequence[PlannedTable]) -> None:
    with changing(session) as current:
        current.plan = [_in_class(table, current.school_class).as_json() for table in tables]
        current.seating = SeatingMethod.PLAN


def _in_class(table: PlannedTable, school_class: SchoolClass) -> PlannedTable:
    if table.own_game is None:
        return table
    game, options = table.own_game
    return PlannedTable(table.people, (game, presets.in_class(GAMES[game], options, school_class)))


def start_table(
    locked_session: ClassSession, planned: PlannedTable, tournament_round: int | None = None
) -> None:
    session = locked_session
    game, options = planned.own_game or (session.game, session.options)
    team_play = GAMES[game].team_play
    its_round = team_play and rounds.for_new_team(session, team_play.seconds(options))
    # None stands for a computer player, or for room in a team.
    spare = (MAX_SEATS if team_play else MIN_SEATS) - len(planned.people)
    players: list[Person | None] = [*planned.people, *[None] * spare]
    if not team_play:
        store.SECURE_RANDOM.shuffle(players)
    table = store.create_table(
        GAMES[game],
        options,
        len(players),
        computer_seats=[seat for seat, each in enumerate(players) if not (each or team_play)],
        turn_seconds=[
            seats.turn_seconds(session, each.student, each.partner) if each else None
            for each in players
        ],
        computer_level=session.computer_level,
        needs=levels.needs_by_seat(
            options, [(each.student, each.partner) if each else () for each in players]
        ),
        team_seconds=its_round.seconds_left if its_round else None,
    )
    session.tables.create(
        table=table,
        number=(attendance.last_table_number(session, is_solo=False) or 0) + 1,
        has_own_game=planned.own_game is not None,
        round=its_round.number if its_round else None,
        tournament_round=tournament_round,
    )
    seats.give_seats(session, table, {seat: each for seat, each in enumerate(players) if each})
    if session.paused_at is not None:
        controls.pause(attendance.tables_in(session))


def request_seat(session: ClassSession, student: Student, seat_request: SeatRequest) -> None:
    with locked_open(session) as current:
        person = attendance.person(current, student)
        if person.live_seat is None and person.seat_request != seat_request:
            seats.set_seat_request(
                current, student, seat_request if person.seat else SeatRequest.FIRST_GAME
            )
            mark_changed(current.pk, only_for=[person.sign_in])


def grant_seat_requests(session: ClassSession) -> None:
    # Most requests wait for many seconds, and on SQLite the lock would hold up every move.
    if not any(_ready_to_seat(session)):
        return
    with locked(session) as current:
        rematches, groups = _ready_to_seat(current)
        for planned in rematches:
            start_table(current, planned)
        for own_game, group in groups:
            _seat_group(current, group, own_game)
        if groups:
            mark_changed(current.pk)
        elif rematches:
            seated = [person.sign_in for planned in rematches for person in planned.people]
            mark_changed(current.pk, only_for=seated)


def _ready_to_seat(
    session: ClassSession,
) -> tuple[list[PlannedTable], list[tuple[OwnGame, list[Person]]]]:
    """The rematches that can start now, and the groups who have the same game and can be seated."""
    if not session.offers_tables:
        return [], []
    rematches, pool = _sort_requests(session, attendance.people_between_games(session))
    pool += [
        person for each in rematches if _is_team(session, each.own_game) for person in each.people
    ]
    groups = [each for each in plans.by_game(session, pool) if _can_be_seated(session, *each)]
    return [each for each in rematches if not _is_team(session, each.own_game)], groups


def _is_team(session: ClassSession, own_game: OwnGame) -> bool:
    return GAMES[own_game[0] if own_game else session.game].team_play is not None


def _can_be_seated(session: ClassSession, own_game: OwnGame, group: list[Person]) -> bool:
    if _is_team(session, own_game):
        return rounds.takes_newcomers(session)
    # More than one table's worth, or a table that asks for new players would get its old ones.
    return len(group) > session.table_size or _has_waited_enough(group)


def _sort_requests(
    session: ClassSession, waiting: Sequence[Person]
) -> tuple[list[PlannedTable], list[Person]]:
    """The rematches that can start, and everyone who will take any table of their game."""
    any_table = (SeatRequest.FIRST_GAME, SeatRequest.REGROUP)
    pool = [person for person in waiting if person.seat_request in any_table]
    for_rematch = [person for person in waiting if person.seat_request == SeatRequest.REMATCH]
    rematches = []
    for table in {person.seat.table for person in for_rematch if person.seat}:
        company = [each for each in waiting if each.seat and each.seat.table == table]
        keen = [each for each in company if each.seat_request == SeatRequest.REMATCH]
        if not all(each.seat_request for each in company) and not _has_waited_enough(keen):
            continue
        for planned in _rematches_at(session, table, keen):
            # Without the plan, only a rematch keeps a table's own game.
            would_lose_game = planned.own_game != plans.own_game_of(session, planned.people[0])
            can_stay = len(planned.people) > 1 or table.seats.count() == 1 or would_lose_game
            if can_stay and not plans.first_clash(planned.people, plans.clashes_in(session)):
                rematches.append(planned)
            else:
                pool += planned.people
    return rematches, pool


def _rematches_at(session: ClassSession, table: Table, keen: list[Person]) -> list[PlannedTable]:
    """More than one if a swap or a new plan has left students of several groups at the table."""
    if session.seating == SeatingMethod.PLAN:
        return [PlannedTable(group, game) for game, group in plans.by_game(session, keen)]
    own_game = (table.game, table.options) if table.in_session.has_own_game else None
    return [PlannedTable(keen, own_game)]


def _seat_group(session: ClassSession, group: list[Person], own_game: OwnGame) -> None:
    """These people all play the same game."""
    if _is_team(session, own_game):
        for person in group:
            _put_in_team(session, person, own_game)
        return
    rest = [each for each in group if not _join_planned_table(session, each, own_game)]
    if len(rest) == 1 and _join_any_table(session, rest[0], own_game):
        return
    if session.seating == SeatingMethod.PLAN and not any(map(_wants_new_players, rest)):
        tables = plans.draw_up(session, rest, SeatingMethod.PLAN)
    else:
        tables = plans.at_random(session, rest, own_game)
    for planned in tables:
        start_table(session, planned)


def _put_in_team(session: ClassSession, person: Person, own_game: OwnGame) -> None:
    """Nobody waits for company, since others can join a team at any time."""
    join = _join_planned_table if plans.planned_with(session, person) else _join_any_table
    if not join(session, person, own_game):
        start_table(session, PlannedTable([person], own_game))


def _wants_new_players(person: Person) -> bool:
    """Not a latecomer, nor one who has only passed the time with a solo game."""
    was_solo = person.seat is not None and person.seat.table.in_session.is_solo
    return person.seat_request == SeatRequest.REGROUP and not was_solo


def _has_waited_enough(people: Sequence[Person]) -> bool:
    now = timezone.now()
    return any(
        each.attendance
        and each.attendance.wished_at
        and now - each.attendance.wished_at >= PATIENCE[each.seat_request]
        for each in people
    )


def _join_planned_table(session: ClassSession, person: Person, own_game: OwnGame) -> bool:
    mates = set(plans.planned_with(session, person)) - person.student_ids
    if not mates or _wants_new_players(person):
        return False
    tables = _tables_playing(session, own_game)
    with_mates = tables.filter(seats__student__in=mates, seats__last_move=None).distinct()
    return _take_free_seat(session, person, with_mates)


def _join_any_table(session: ClassSession, person: Person, own_game: OwnGame) -> bool:
    """A student whom the plan seats alone is meant to play the computer."""
    alone = plans.seated_alone(session)
    if person.student.pk in alone and not _wants_new_players(person):
        return False
    tables = _tables_playing(session, own_game).exclude(seats__student__in=alone)
    return _take_free_seat(session, person, tables)


def _tables_playing(session: ClassSession, own_game: OwnGame) -> QuerySet[Table]:
    tables = attendance.live_tables_in(session).filter(in_session__is_solo=False)
    if own_game is None:
        is_team = _is_team(session, own_game)
        return tables.filter(in_session__has_own_game=False, in_session__round__isnull=not is_team)
    same = [each.pk for each in tables if (each.game, each.options) == own_game]
    return tables.filter(pk__in=same, in_session__has_own_game=True)


def _take_free_seat(session: ClassSession, person: Person, tables: QuerySet[Table]) -> bool:
    # The newest game has the most left to play. Teams all have the same, so the smallest is first.
    found = list(tables.order_by("-pk"))
    held = attendance.holders_at(found)
    found.sort(key=lambda table: -held[table.pk].count(None) if table.is_team else 0)
    for table in found:
        for number in range(table.seat_count):
            if held[table.pk][number] is None and _is_free_for(person, table, number):
                return seats.hand_over(session, table.pk, number, person)
    return False


def _is_free_for(person: Person, table: Table, number: int) -> bool:
    if table.pieces_left[number] is None:
        return False
    if seats.has_seen_other_seat(person, table.pk, number):
        return False
    return not plans.clashes_at(person, table, number)
