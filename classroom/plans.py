"""Seating plans: who sits together, and what they play."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations
from statistics import median

from django.db.models import Q

from classroom import grouping, insights
from classroom.attendance import Person
from classroom.models import ClassSession, SeatingMethod, Student
from games.engine.api import JsonObject
from games.models import Table
from games.store import SECURE_RANDOM


@dataclass(frozen=True)
class PlannedTable:
    people: list[Person]
    # A game's key and its options. None stands for the session's.
    own_game: tuple[str, JsonObject] | None = None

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


def clashes_in(session: ClassSession) -> grouping.Clash[Person]:
    apart = Student.kept_apart_from.through.objects
    in_class = apart.filter(from_student__school_class=session.school_class_id)
    pairs = set(in_class.values_list("from_student", "to_student"))

    def clash(one: Person, other: Person) -> bool:
        return any((a, b) in pairs for a in one.student_ids for b in other.student_ids)

    return clash


def pairs_kept_apart(
    session: ClassSession, people: Sequence[Person]
) -> list[tuple[Person, Person]]:
    clash = clashes_in(session)
    return [pair for pair in combinations(people, 2) if clash(*pair)]


def draw_up(session: ClassSession, people: Sequence[Person], method: str) -> list[PlannedTable]:
    """Tables for all these people, with no two together who are to be kept apart."""
    clash = clashes_in(session)
    if method == SeatingMethod.PLAN:
        return _follow_plan(session, people, clash)
    order = SECURE_RANDOM.sample(people, len(people))
    if method != SeatingMethod.RANDOM:
        order = _strongest_first(order, session.game)
    divide = grouping.dealt_around if method == SeatingMethod.MIXED else grouping.in_runs
    tables = grouping.kept_apart(divide(order, session.table_size), clash)
    return [PlannedTable(table) for table in tables]


def _strongest_first(people: list[Person], game: str) -> list[Person]:
    """A student with no evidence counts as middling."""
    levels = insights.provider.levels([person.student.pk for person in people], game)
    middle = median(levels.values()) if levels else 0
    return sorted(people, key=lambda person: -levels.get(person.student.pk, middle))


def _follow_plan(
    session: ClassSession, people: Sequence[Person], clash: grouping.Clash[Person]
) -> list[PlannedTable]:
    kept = []
    for table, saved in zip(saved_plan(session, people), session.plan, strict=True):
        is_left_alone = len(table.people) == 1 < len(saved["students"]) and not table.own_game
        if table.people and not is_left_alone and not grouping.first_clash(table.people, clash):
            kept.append(table)
    others = [person for person in people if not any(person in table.people for table in kept)]
    if len(others) == 1:
        open_to_all = [table for table in kept if not table.own_game and len(table.people) > 1]
        tables = [table.people for table in open_to_all]
        grouping.squeeze_in(others[0], tables, clash)
        return kept + [PlannedTable(table) for table in tables[len(open_to_all) :]]
    return kept + draw_up(session, others, SeatingMethod.RANDOM)


def clashes_at(person: Person, table: Table, number: int) -> bool:
    """Whether this person, in that seat, would sit with somebody whom they are kept apart from."""
    others = table.seats.filter(last_move=None).exclude(number=number)
    apart = Student.objects.filter(kept_apart_from__in=person.student_ids)
    return others.filter(Q(student__in=apart) | Q(partner__in=apart)).exists()
