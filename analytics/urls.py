from collections.abc import Callable, Iterable

from django.http import HttpResponse
from django.urls import URLPattern, include, path, re_path

from analytics.grades import views as grades
from analytics.printing import views as printing
from analytics.views import by_grade, dashboards, exports, health, moves, replays

_FILE = "<slug:content>.<slug:extension>"


def _dashboard(view: Callable[..., HttpResponse], folder: str, name: str) -> list[URLPattern]:
    return [
        path("", view, {"template": f"analytics/{folder}/page.html"}, name=name),
        path(
            "figures/",
            view,
            {"template": f"analytics/{folder}/figures.html"},
            name=f"{name}-figures",
        ),
    ]


def _parts(parts: Iterable[str], name: str) -> list[URLPattern]:
    part = rf"^(?P<part>{'|'.join(parts)})/"
    page, figures = ({"template": f"analytics/parts/{each}.html"} for each in ("page", "figures"))
    return [
        re_path(f"{part}$", dashboards.report_part, page, name=f"{name}-part"),
        re_path(f"{part}figures/$", dashboards.report_part, figures, name=f"{name}-part-figures"),
    ]


_session = [
    *_dashboard(dashboards.session_report, "session", "report"),
    *_parts(dashboards.PARTS_OF_A_SESSION, "report"),
    path("moves/", moves.moves, name="class-moves"),
    path("talk/", replays.talk, name="talk"),
    path("kept-apart/", moves.moves_kept_apart, name="kept-apart"),
    path("students/<int:student_id>/", moves.moves, name="student-moves"),
    path(_FILE, exports.export, name="session-export"),
]
_class = [
    *_dashboard(dashboards.class_progress, "class", "class-progress"),
    *_parts(dashboards.PARTS, "class-progress"),
    path("moves/", moves.moves, name="class-history"),
    path("letters/", dashboards.letters, name="class-letters"),
    path(_FILE, exports.export, name="class-export"),
]
_assignment = [
    *_dashboard(dashboards.assignment_report, "assignment", "assignment-report"),
    path("moves/", moves.moves, name="assignment-moves"),
    path("students/<int:student_id>/", moves.moves, name="assignment-student-moves"),
]
_student = [
    *_dashboard(dashboards.student_progress, "student", "student-progress"),
    path("moves/", moves.moves, name="student-history"),
    path("letter/", dashboards.letters, name="student-letter"),
]

urlpatterns = [
    path("health/", health.page, name="health"),
    path("health.json", health.as_json, name="health-json"),
    path("play/practice/", include("analytics.practice.urls")),
    path("play/", include("analytics.coach.urls")),
    path("teach/school/progress/", by_grade.by_grade, name="by-grade"),
    path("teach/compare/", dashboards.compare_classes, name="compare-classes"),
    path("teach/sessions/<int:session_id>/report/", include(_session)),
    path("teach/classes/<int:class_id>/progress/", include(_class)),
    path("teach/classes/<int:class_id>/print/", printing.puzzle_sheet, name="print-sheet"),
    path("teach/classes/<int:class_id>/print/cards/", printing.cards, name="print-cards"),
    path("teach/assignments/<int:assignment_id>/report/", include(_assignment)),
    path("teach/checks/<int:check_id>/print/", printing.check_paper, name="print-check"),
    path("teach/classes/<int:class_id>/checks/", grades.check_results, name="check-results"),
    path("teach/classes/<int:class_id>/grades/", grades.grades, name="grades"),
    path("teach/classes/<int:class_id>/grades/<slug:layout>/", grades.export, name="grades-export"),
    path("teach/students/<int:student_id>/progress/", include(_student)),
    path("teach/seats/<int:seat_id>/moves/", moves.seat_moves, name="seat-moves"),
    path("teach/tables/<int:table_id>/replay/", replays.replay, name="replay"),
    path("teach/tables/<int:table_id>/discuss/", replays.discuss, name="discuss"),
    path(
        "teach/exercises/<int:exercise_id>/discuss/",
        replays.discuss_exercise,
        name="discuss-exercise",
    ),
]
