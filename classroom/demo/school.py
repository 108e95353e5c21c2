"""A made-up school, whose simulated students play real games through the real engines."""

from dataclasses import replace
from datetime import timedelta
from itertools import groupby
from random import Random
from typing import NamedTuple

from django.core import signing
from django.core.management import call_command
from django.db import transaction
from django.db.models import CharField, F
from django.db.models.functions import Cast
from django.urls import reverse
from django.utils import timezone

from classroom.classes.actions.lists import create_class
from classroom.demo.homework import give_check, give_homework
from classroom.demo.simulated import hold_lesson
from classroom.lessons.actions.set_up import change_settings, choose_game, remember_grade
from classroom.lessons.presets import every_preset
from classroom.models import ClassSession, SchoolClass, Student, Teacher
from classroom.roster.names import split_name
from classroom.units.steps import READY_UNITS
from games.simulation.children import Child, Habit

USERNAME = "demo"
SALT = "demo-teacher"

NAMES = (
    "Ada Byrne, Ben Okafor, Cleo Marsh, Dev Patel, Eli Stone, Fatima Khan, Gus Berg, Hana Sato, "
    "Ivan Petrov, Jada King, Kofi Mensah, Lena Vogel, Mateo Ruiz, Nia Brown, Omar Aziz, "
    "Priya Nair, Quinn Ford, Rosa Díaz, Sam Lee, Sam Ortiz, Tariq Ali, Uma Rao, Wen Li, Zoë Fox"
)
# Two lessons a week.
WEEKS = (
    ("mystic:short", "davinci:small"),
    ("mystic:short", "davinci:printed"),
    *[("mystic:integers", "davinci:printed"), ("mystic:hundred", "davinci:printed")] * 2,
)
LESSONS = [lesson for week in WEEKS for lesson in week]
# By a student's place in the list.
HABITS = {1: "signs", 4: "order", 9: "counting_on", 12: "carrying", 16: "order", 20: "signs"}
ABSENT = 0.04


class YoungerClass(NamedTuple):
    grade: int
    names: str
    # Each a topic and a level.
    lessons: tuple[tuple[str, int], ...]
    habits: dict[int, str]


YOUNGER_CLASSES = (
    YoungerClass(
        3,
        "Amir Cole, Bea Novak, Cal Reid, Dina Haas, Emi Mori, Finn Daly, Gia Russo, Hugo Lind, Isa "
        "Vega",
        (("sums", 4), ("times_tables", 2), ("times_tables", 3), ("times_tables", 3)),
        {1: "table_neighbor", 4: "smaller_from_larger", 7: "table_neighbor"},
    ),
    YoungerClass(
        5,
        "Jo Park, Kai Moss, Lia Costa, Max Webb, Noor Shah, Otis Gray, Pia Roth, Raj Das, Sol "
        "Reyes",
        (("adding_decimals", 3), ("adding_decimals", 3), *[("unlike_denominators", 1)] * 2),
        {1: "across", 4: "misaligned", 7: "across"},
    ),
)


def prepare() -> None:
    teacher = Teacher.objects.filter(username=USERNAME).first()
    if teacher is None:
        teacher = Teacher(username=USERNAME, is_administrator=True, is_coach=True)
        teacher.set_unusable_password()
        teacher.save()
    school_class = teacher.classes.order_by("pk").first()
    if school_class is None:
        print("Simulated students are playing six weeks of lessons. This happens only once.")
        with transaction.atomic():
            school_class = make_demo_class(teacher)
            for each in YOUNGER_CLASSES:
                make_younger_class(teacher, each)
        call_command("rebuild_reports", verbosity=0)
    open_demo_lesson(school_class)


def greeting(site: str) -> list[str]:
    teacher = Teacher.objects.get(username=USERNAME)
    enter = reverse("enter-demo", args=[signing.dumps(teacher.pk, salt=SALT)])
    lines = [
        "",
        "This is the demo school. It has its own data folder.",
        f"  Be its teacher: {site}{enter}",
    ]
    if (
        student := Student.objects.filter(school_class__owner=teacher, archived_at=None)
        .order_by("pk")
        .first()
    ):
        lines.append(f"  Play as {student.label}:    {site}/#card={student.login_code}")
    return lines


@transaction.atomic
def make_demo_class(teacher: Teacher) -> SchoolClass:
    rng = Random(1)
    school_class, children = _enroll(teacher, 7, NAMES, HABITS, rng)
    for number, preset_key in enumerate(LESSONS):
        began = timezone.now() - timedelta(days=7 * (len(LESSONS) - number) // 2, hours=1)
        present = {student: child for student, child in children.items() if rng.random() > ABSENT}
        hold_lesson(school_class, preset_key, present, began, rng, rounds=2)
        # A third of the class gets better, so that there is progress to find.
        for child in list(children.values())[::3]:
            child.logic += (1 - child.logic) * 0.2
            child.accuracy += (1 - child.accuracy) * 0.15
    return school_class


def make_younger_class(teacher: Teacher, plan: YoungerClass) -> SchoolClass:
    rng = Random(plan.grade)
    school_class, children = _enroll(teacher, plan.grade, plan.names, plan.habits, rng)
    lessons = []
    for number, (topic, level) in enumerate(plan.lessons):
        began = timezone.now() - timedelta(weeks=len(plan.lessons) - number, hours=3)
        lessons.append(
            hold_lesson(school_class, f"mystic:{topic}", children, began, rng, level=level)
        )
    _add_checks_and_homework(lessons, children, plan.grade, rng)
    return school_class


def _add_checks_and_homework(
    lessons: list[ClassSession], children: dict[Student, Child], grade: int, rng: Random
) -> None:
    """Each topic begins with a check, and the class is two lessons into the last one's unit."""
    untaught = {
        each: replace(child, accuracy=child.accuracy - 0.3) for each, child in children.items()
    }
    for topic, on_topic in groupby(lessons, key=lambda each: each.options["topic"]):
        first, *later = on_topic
        give_check(first, "A", untaught, rng)
        if later and later[-1] is not lessons[-1]:
            give_check(later[-1], "B", children, rng)
        unit = next(each for each in READY_UNITS if (each.grade, each.topic.key) == (grade, topic))
    all_but_two = dict(list(children.items())[:-2])
    give_homework(lessons[-1], 10, 3, all_but_two, rng)
    lessons[-1].school_class.units.create(
        topic_key=unit.topic.key, lessons=unit.lessons, steps_done=3, begun_at=first.started_at
    )


def _enroll(
    teacher: Teacher, grade: int, names: str, habits: dict[int, str], rng: Random
) -> tuple[SchoolClass, dict[Student, Child]]:
    listed = [split_name(name) for name in names.split(", ")]
    school_class = create_class(teacher, f"Grade {grade}", listed)
    remember_grade(school_class, grade)
    school_class.students.update(external_id=Cast(F("pk") + 1000, CharField()))
    in_order = enumerate(school_class.students.order_by("pk"))
    return school_class, {each: _child(index, habits.get(index), rng) for index, each in in_order}


def _child(index: int, habit: str | None, rng: Random) -> Child:
    if habit:
        return Child(0.9, 0.92, rng.uniform(0.5, 0.95), Habit.on_half_of(habit, 400, rng))
    if index % 3 == 0:
        return Child(rng.uniform(0.2, 0.5), rng.uniform(0.45, 0.7), rng.uniform(0.4, 0.9))
    return Child(rng.uniform(0.45, 1), rng.uniform(0.7, 0.99), rng.uniform(0.4, 0.95))


def open_demo_lesson(school_class: SchoolClass) -> None:
    """A session under way, in which whoever joins gets a table without the teacher."""
    game, preset = every_preset()["davinci:printed"]
    if not ClassSession.objects.open().lessons().filter(school_class=school_class).exists():
        session = choose_game(school_class, game, preset.options, table_size=3)
        change_settings(session, {"first_seated_at": timezone.now()})
