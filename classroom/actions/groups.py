"""A class session in which groups of students each play a preset of their own."""

from collections.abc import Sequence
from dataclasses import dataclass

from classroom import attendance, grouping, plans
from classroom.actions import seating, sessions
from classroom.actions.locks import locking
from classroom.models import ClassSession, SchoolClass
from classroom.plans import PlannedTable
from games.engine.api import AnyGame, Preset


@dataclass(frozen=True)
class Group:
    game: AnyGame
    preset: Preset
    student_ids: set[int]


def start_groups(
    school_class: SchoolClass, groups: Sequence[Group], last: ClassSession | None
) -> ClassSession:
    """The groups' tables become the seating plan. In an open session they are added to it."""
    with locking(school_class.pk):
        session = sessions.open_lesson_of(school_class)
        if session is None:
            largest = max(groups, key=lambda group: len(group.student_ids))
            session = sessions.choose_game(
                school_class, largest.game, largest.preset.options, **sessions.fit_of(last)
            )
            tables = []
        else:
            tables = _tables_of_the_rest(session, groups)
        seating.save_plan(session, tables + _tables_of(session, groups))
    return session


def _tables_of(session: ClassSession, groups: Sequence[Group]) -> list[PlannedTable]:
    people, clash = attendance.people(session), plans.clashes_in(session)
    tables = []
    for group in groups:
        members = [person for person in people if person.student.pk in group.student_ids]
        for table in grouping.kept_apart(grouping.in_runs(members, session.table_size), clash):
            tables.append(PlannedTable(table, (group.game.key, group.preset.options)))
    return tables


def _tables_of_the_rest(session: ClassSession, groups: Sequence[Group]) -> list[PlannedTable]:
    grouped = {student_id for group in groups for student_id in group.student_ids}
    rest = [each for each in attendance.people(session) if each.student.pk not in grouped]
    return [table for table in plans.saved_plan(session, rest) if table.people]
