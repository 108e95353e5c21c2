"""How quickly each dashboard opens with a school year's data, and with ten times that."""

import time
from pathlib import Path
from statistics import median
from typing import Any

from django.db import connection, transaction
from django.db.models import Max, Model
from django.urls import reverse

from analytics.models import ExerciseReview, Progress, Review, Summary
from analytics.views.dashboards import PARTS
from bench.busy_year import play_a_year
from classroom.models import (
    AssignedWork,
    Assignment,
    ClassSession,
    Exercise,
    SchoolClass,
    Seat,
    SessionTable,
    Student,
    Teacher,
)
from clients.pages import Visitor
from clients.server import Server
from clients.teacher import PASSWORD
from games.models import Move, Table

CLASSES_A_SCHOOL = 5
OPENINGS = 11
OF_A_CLASS = ("assignments", "grades", "check-results")
CLONED: tuple[type[Model], ...] = (
    SchoolClass,
    Student,
    Assignment,
    AssignedWork,
    ClassSession,
    Table,
    SessionTable,
    Seat,
    Move,
    Progress,
    Review,
    Exercise,
    ExerciseReview,
    Summary,
)


def run(home: Path) -> dict[str, Any]:
    teacher = Teacher(username="bench")
    teacher.set_password(PASSWORD)
    teacher.save()
    school_class = play_a_year(teacher)
    pages = _pages(school_class)
    highest = {model: model._default_manager.aggregate(top=Max("pk"))["top"] for model in CLONED}
    figures: dict[str, Any] = {"summaries_a_class": Summary.objects.count()}
    colleague = Teacher.objects.create(username="colleague")
    for name, copies in [
        ("year", range(1, CLASSES_A_SCHOOL)),
        ("tenfold", range(CLASSES_A_SCHOOL, 10 * CLASSES_A_SCHOOL)),
    ]:
        for copy in copies:
            _clone(highest, copy)
        # A larger school has more teachers, and not more classes for each.
        SchoolClass.objects.filter(pk__gt=CLASSES_A_SCHOOL).update(owner=colleague)
        figures[f"{name}_students"] = Student.objects.count()
        figures[f"{name}_reviews"] = Review.objects.count()
        figures[f"{name}_ms"] = _time_pages(home, pages)
    year, tenfold = figures["year_ms"], figures["tenfold_ms"]
    return figures | {
        "slowest_ms": max(year.values()),
        "worst_slowdown": round(max(tenfold[page] / year[page] for page in year), 2),
    }


def _pages(school_class: SchoolClass) -> dict[str, str]:
    lessons = school_class.sessions.lessons()
    session = lessons.filter(game="teams").latest("pk")
    table = lessons.filter(game="mystic").latest("pk").tables.latest("pk").table
    homework = school_class.assignments.latest("pk")
    parts = {part: reverse("class-progress-part", args=[school_class.pk, part]) for part in PARTS}
    return {
        "session": reverse("report", args=[session.pk]),
        "session_skills": reverse("report-part", args=[session.pk, "skills"]),
        "class": reverse("class-progress", args=[school_class.pk]),
        **parts,
        "student": reverse("student-progress", args=[school_class.students.earliest("pk").pk]),
        "replay": f"{reverse('replay', args=[table.pk])}?move={table.version}",
        "letters": reverse("class-letters", args=[school_class.pk]),
        "compare": reverse("compare-classes"),
        "home": reverse("classes"),
        "today": reverse("class", args=[school_class.pk]),
        **{name: reverse(name, args=[school_class.pk]) for name in OF_A_CLASS},
        **{name: reverse(name, args=[homework.pk]) for name in ("assignment", "assignment-report")},
    }


@transaction.atomic
def _clone(highest: dict[type[Model], int], copy: int) -> None:
    """Every row of the first class again, with its ids moved past those of the last copy."""
    for model in CLONED:
        fields = model._meta.concrete_fields
        values = []
        for field in fields:
            owner: Any = field.related_model or (model if field.primary_key else None)
            if owner in highest:
                values.append(f'"{field.column}" + {copy * highest[owner]}')
            else:
                values.append(
                    f'"{field.column}" || {copy + 100}' if field.unique else f'"{field.column}"'
                )
        table, columns = model._meta.db_table, ", ".join(f'"{each.column}"' for each in fields)
        with connection.cursor() as cursor:
            cursor.execute(
                f"INSERT INTO {table} ({columns}) SELECT {', '.join(values)} FROM {table} "
                f'WHERE "{model._meta.pk.column}" <= {highest[model]}'
            )


def _time_pages(home: Path, pages: dict[str, str]) -> dict[str, float]:
    with Server(home) as server:
        teacher = Visitor(server.url)
        teacher.submit(reverse("login"), {"username": "bench", "password": PASSWORD})
        times: dict[str, list[float]] = {name: [] for name in pages}
        for _ in range(OPENINGS):
            for name, url in pages.items():
                started = time.perf_counter()
                teacher.http.get(url, follow_redirects=False).raise_for_status()
                times[name].append(1000 * (time.perf_counter() - started))
    return {name: round(median(each), 1) for name, each in times.items()}
