"""Past lessons played by simulated children, for the demo and the benchmarks."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from random import Random

from classroom.classes.actions.lists import create_class
from classroom.lessons.actions.set_up import new_join_code
from classroom.lessons.presets import every_preset
from classroom.lessons.seating import plans
from classroom.models import ClassSession, SchoolClass, Student, Teacher
from classroom.roster.names import Name
from games.engine.api import JsonObject
from games.engine.history import History
from games.simulation import playing
from games.simulation.children import Child


def enroll(teacher: Teacher, children: list[Child]) -> tuple[SchoolClass, dict[Student, Child]]:
    names = [Name(f"Student{number}") for number in range(len(children))]
    school_class = create_class(teacher, "Simulated", names)
    return school_class, dict(zip(school_class.students.order_by("pk"), children, strict=True))


def hold_lesson(
    school_class: SchoolClass,
    preset_key: str,
    children: dict[Student, Child],
    began: datetime,
    rng: Random,
    rounds: int = 1,
    level: int | None = None,
) -> ClassSession:
    """An ended class session, in which the students played at random tables of three."""
    game, preset = every_preset()[preset_key]
    options = preset.options | {"level": level} if level else preset.options
    session = past_session(school_class, game.key, options, began)
    for _ in range(rounds):
        for students in plans.in_runs(
            rng.sample(list(children), len(children)), session.table_size
        ):
            history = playing.play(game, options, [children[each] for each in students], rng)
            add_game(session, history, students)
    return session


def past_session(
    school_class: SchoolClass, game: str, options: JsonObject, began: datetime
) -> ClassSession:
    return school_class.sessions.create(
        join_code=new_join_code(),
        game=game,
        options=options,
        table_size=3,
        started_at=began,
        ended_at=began + timedelta(minutes=45),
    )


def add_game(session: ClassSession, history: History, students: Sequence[Student]) -> None:
    table = playing.store_game(history, session.started_at)
    session.tables.create(table=table, number=session.tables.count() + 1)
    for number, student in enumerate(students):
        table.seats.create(number=number, student=student, credited_to=student)
