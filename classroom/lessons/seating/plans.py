"""Seating plans: who sits together, and what they play."""

import math
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from itertools import combinations
from statistics import median
from typing import Any, TypeVar

from django.db.models import Q, QuerySet

from classroom.common import insights
from classroom.common.attendance import Person
from classroom.models import ClassSession, SeatingMethod, Student
from games.engine.api import MAX_SEATS, MIN_SEATS, JsonObject
from games.models import Table
from games.prepared import prepared
from games.store import SECURE_RANDOM

# A game's key and its options. None stands for the session's.
OwnGame = tuple[str, JsonObject] | None

Player = TypeVar("Player")
Clash = Callable[[Player, Player], bool]


@dataclass(frozen=True)
class PlannedTable:
    people: list[Person]
    own_game: OwnGame = None

    def as_json(self) -> JsonObject:
        return {"students": [each.student.pk for each in self.people], "game": self.own_game}


def saved_plan(session: ClassSession, people: Sequence[Person]) -> list[PlannedTable]:
    """The teacher's plan, with only these people in it."""
    return [
        PlannedTable(
            [person for person in people if person.student.pk in table["students"]],
            tuple(table["game"]) if table["game"] else None,
        )
        for table in session.plan
    ]


def planned_with(session: ClassSession, person: Person) -> list[int]:
    """The ids of the students at this person's table in the plan, if the lesson follows it."""
    table = _planned_table(session, person)
    return list(table["students"]) if table else []


def seated_alone(session: ClassSession) -> set[int]:
    """The ids of the students who have a table to themselves, if the lesson follows the plan."""
    tables = session.plan if session.seating == SeatingMethod.PLAN else []
    return {each["students"][0] for each in tables if len(each["students"]) == 1}


def own_game_of(session: ClassSession, person: Person) -> OwnGame:
    table = _planned_table(session, person)
    return tuple(table["game"]) if table and table["game"] else None


def game_of(session: ClassSession, person: Person) -> tuple[str, JsonObject]:
    """What this person plays at their next table."""
    return own_game_of(session, person) or (session.game, session.options)


def by_game(session: ClassSession, people: Sequence[Person]) -> list[tuple[OwnGame, list[Person]]]:
    """Those who can share a table, because the plan gives them the same game."""
    groups: list[tuple[OwnGame, list[Person]]] = []
    for person in people:
        own_game = own_game_of(session, person)
        if members := next((members for game, members in groups if game == own_game), None):
            members.append(person)
        else:
            groups.append((own_game, [person]))
    return groups


def _planned_table(session: ClassSession, person: Person) -> JsonObject | None:
    """A pair goes by the student whose device it is."""
    if session.seating != SeatingMethod.PLAN:
        return None
    return next((each for each in session.plan if person.student.pk in each["students"]), None)


def clashes_in(session: ClassSession) -> Clash[Person]:
    pairs = set(_pairs_apart_in([session.school_class_id]))

    def clash(one: Person, other: Person) -> bool:
        return any((a, b) in pairs for a in one.student_ids for b in other.student_ids)

    return clash


@prepared
def _pairs_apart_in(class_ids: Collection[int]) -> QuerySet[Any, tuple[int, int]]:
    listed = Student.objects.in_classes(class_ids)
    apart = Student.kept_apart_from.through.objects.filter(from_student__in=listed)
    return apart.values_list("from_student", "to_student")


def pairs_kept_apart(
    session: ClassSession, people: Sequence[Person]
) -> list[tuple[Person, Person]]:
    clash = clashes_in(session)
    return [pair for pair in combinations(people, 2) if clash(*pair)]


def draw_up(session: ClassSession, people: Sequence[Person], method: str) -> list[PlannedTable]:
    """Tables for all these people, with no two together who are to be kept apart.

    Only the plan gives a table a game of its own.
    """
    clash = clashes_in(session)
    if method == SeatingMethod.PLAN:
        return _follow_plan(session, people, clash)
    order = SECURE_RANDOM.sample(people, len(people))
    if method != SeatingMethod.RANDOM:
        order = _strongest_first(order, session.game)
    divide = dealt_around if method == SeatingMethod.MIXED else in_runs
    tables = kept_apart(divide(order, session.table_size), clash)
    return [PlannedTable(table) for table in tables]


def at_random(session: ClassSession, people: Sequence[Person], game: OwnGame) -> list[PlannedTable]:
    tables = draw_up(session, people, SeatingMethod.RANDOM)
    return [PlannedTable(table.people, game) for table in tables]


def _strongest_first(people: list[Person], game: str) -> list[Person]:
    """A student with no evidence counts as middling."""
    levels = insights.provider.levels([person.student.pk for person in people], game)
    middle = median(levels.values()) if levels else 0
    return sorted(people, key=lambda person: -levels.get(person.student.pk, middle))


def _follow_plan(
    session: ClassSession, people: Sequence[Person], clash: Clash[Person]
) -> list[PlannedTable]:
    kept = []
    for table, saved in zip(saved_plan(session, people), session.plan, strict=True):
        is_left_alone = len(table.people) == 1 < len(saved["students"])
        if table.people and not is_left_alone and not first_clash(table.people, clash):
            kept.append(table)
    others = [person for person in people if not any(person in table.people for table in kept)]
    added = []
    for game, group in by_game(session, others):
        if len(group) > 1:
            added += at_random(session, group, game)
            continue
        tables = [each.people for each in kept if each.own_game == game and len(each.people) > 1]
        count = len(tables)
        squeeze_in(group[0], tables, clash)
        added += [PlannedTable(table, game) for table in tables[count:]]
    return kept + added


def clashes_at(person: Person, table: Table, number: int) -> bool:
    """Whether this person, in that seat, would sit with somebody whom they are kept apart from."""
    others = table.seats.filter(last_move=None).exclude(number=number)
    apart = Student.objects.filter(kept_apart_from__in=person.student_ids)
    return others.filter(Q(student__in=apart) | Q(partner__in=apart)).exists()


# Below, a player is any key, and ties keep the order given.


def table_sizes(players: int, largest: int = MAX_SEATS) -> list[int]:
    """As few tables as will do, evenly filled. One grows past `largest` to leave nobody alone."""
    tables = min(math.ceil(players / largest), max(players // MIN_SEATS, 1))
    return [len(range(table, players, tables)) for table in range(tables)]


def in_runs(players: Sequence[Player], largest: int) -> list[list[Player]]:
    """Neighbors in the list sit together."""
    rest = iter(players)
    return [[next(rest) for _ in range(size)] for size in table_sizes(len(players), largest)]


def dealt_around(players: Sequence[Player], largest: int) -> list[list[Player]]:
    """Neighbors in the list sit apart. Dealing back and forth keeps the tables even."""
    tables: list[list[Player]] = [[] for _ in table_sizes(len(players), largest)]
    for index, player in enumerate(players):
        lap, step = divmod(index, len(tables))
        tables[-1 - step if lap % 2 else step].append(player)
    return tables


def kept_apart(tables: Sequence[Sequence[Player]], clash: Clash[Player]) -> list[list[Player]]:
    """The same players with no clash at any table. Only where no swap helps is a table added."""
    mended = [list(table) for table in tables]
    for table in mended:
        while pair := first_clash(table, clash):
            if not any(_swap_away(player, table, mended, clash) for player in pair):
                table.remove(pair[1])
                squeeze_in(pair[1], mended, clash)
    for table in mended:
        if len(table) < MIN_SEATS:
            _find_company(table, mended, clash)
    return mended


def first_clash(table: Sequence[Player], clash: Clash[Player]) -> tuple[Player, Player] | None:
    return next((pair for pair in combinations(table, 2) if clash(*pair)), None)


def squeeze_in(player: Player, tables: list[list[Player]], clash: Clash[Player]) -> None:
    """Seat a player at the smallest table that can take them, or else at a new one."""
    for table in sorted(tables, key=len):
        if len(table) < MAX_SEATS and _fits(player, table, clash):
            table.append(player)
            return
    tables.append([player])


def _fits(player: Player, table: Sequence[Player], clash: Clash[Player]) -> bool:
    return not any(clash(player, other) for other in table)


def _without(table: Sequence[Player], player: Player) -> list[Player]:
    return [other for other in table if other != player]


def _swap_away(
    player: Player, home: list[Player], tables: list[list[Player]], clash: Clash[Player]
) -> bool:
    # The nearest tables first, since they are the closest in level.
    here = tables.index(home)
    for _, table in sorted(enumerate(tables), key=lambda entry: abs(entry[0] - here))[1:]:
        for other in table:
            fits_there = _fits(player, _without(table, other), clash)
            if fits_there and _fits(other, _without(home, player), clash):
                home[home.index(player)], table[table.index(other)] = other, player
                return True
    return False


def _find_company(lonely: list[Player], tables: list[list[Player]], clash: Clash[Player]) -> None:
    for table in sorted(tables, key=len, reverse=True):
        for player in table:
            if len(table) > MIN_SEATS and _fits(player, lonely, clash):
                table.remove(player)
                lonely.append(player)
                return
