"""A class session in which groups of students each play a preset of their own."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.db import transaction

from classroom import attendance, grouping, plans
from classroom.actions import seating, sessions
from classroom.models import ClassSession, SchoolClass
from classroom.plans import PlannedTable
from games.engine.api import AnyGame, Preset


@dataclass(frozen=True)
class Group:
    game: AnyGame
    preset: Preset
    student_ids: set[int]


@transaction.atomic
def start_groups(
    school_class: SchoolClass, groups: Sequence[Group], last: ClassSession | None
) -> ClassSession:
    """The groups' tables become the seating plan. In an open session they are added to it."""
    session = sessions.open_lesson_of(school_class)
    is_new = session is None
    if session is None:
        settings = sessions.fit_of(last)
        largest = max(groups, key=lambda group: len(group.student_ids))
        session = sessions.choose_game(
            school_class, largest.game, largest.preset.options, **settings
        )
    people = attendance.people(session)
    grouped = {student_id for group in groups for student_id in group.student_ids}
    others = [person for person in people if person.student.pk not in grouped]
    tables = [] if is_new else [each for each in plans.saved_plan(session, others) if each.people]
    clash = plans.clashes_in(session)
    for group in groups:
        members = [person for person in people if person.student.pk in group.student_ids]
        for table in grouping.kept_apart(grouping.in_runs(members, session.table_size), clash):
            tables.append(PlannedTable(table, (group.game.key, group.preset.options)))
    seating.save_plan(session, tables)
    return session
