"""Setting assignments and checks, and what a teacher changes afterward."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import date
from typing import Any

from django.utils import timezone
from django.utils.translation import gettext as _

from classroom.common.errors import CannotDo
from classroom.common.locks import check_not_archived, locking, mark_changed, reread
from classroom.models import (
    AssignedWork,
    Assignment,
    ClassSession,
    Exercise,
    School,
    SchoolClass,
    Scoring,
    Student,
    Task,
    codes,
)
from classroom.models.assignments import is_still_in_class
from games.engine.arithmetic.topics.checks import PROBLEMS_IN_A_CHECK
from games.engine.phrases import isolated

LINK_CODE_LENGTH = 10
MOST_ASSIGNMENTS = 500


def new_link_code() -> str:
    taken = Assignment.objects.all()
    return codes.new_code(LINK_CODE_LENGTH, lambda code: taken.filter(link_code=code).exists())


def check_fields(topic_key: str, form: str) -> dict[str, Any]:
    return {
        "task": Task.CHECK,
        "amount": PROBLEMS_IN_A_CHECK,
        "options": {"topic": topic_key},
        "form": form,
        "scoring": Scoring.ACCURACY,
    }


def assign(
    who: Mapping[SchoolClass, Sequence[Student]], link_code: str, **fields: Any
) -> list[Assignment]:
    """A class with no students named gets it whole. The same link code sets nothing twice."""
    with locking(*(each.pk for each in who)):
        return [
            each.assignments.filter(link_code=link_code).first()
            or _assign_in(reread(each), chosen, link_code=link_code, **fields)
            for each, chosen in who.items()
        ]


def _assign_in(locked_class: SchoolClass, chosen: Sequence[Student], **fields: Any) -> Assignment:
    check_not_archived(locked_class)
    if locked_class.assignments.count() >= MOST_ASSIGNMENTS:
        reason = _("A class can have at most {most} assignments. Delete some of {name}’s first.")
        raise CannotDo(reason.format(most=MOST_ASSIGNMENTS, name=isolated(locked_class.name)))
    assignment = locked_class.assignments.create(is_for_whole_class=not chosen, **fields)
    students = locked_class.current_students
    if chosen:
        students = students.filter(pk__in=[each.pk for each in chosen])
    _give_to(assignment, students)
    _tell_open_pages(locked_class.pk)
    return assignment


def give_to_newcomers(locked_class: SchoolClass) -> None:
    """What is not yet due goes to those who have joined the class since it was set."""
    _bring_along(locked_class)
    not_yet_due = locked_class.assignments.filter(due_on__gte=School.current().today)
    for assignment in not_yet_due.filter(is_for_whole_class=True):
        without = locked_class.current_students.exclude(assigned_work__assignment=assignment)
        _give_to(assignment, without)


def _bring_along(locked_class: SchoolClass) -> None:
    """A student who moves goes on with what was set for both classes at once."""
    here = {each.link_code: each for each in locked_class.assignments.all()}
    elsewhere = AssignedWork.objects.filter(
        student__in=locked_class.listed_students, assignment__link_code__in=here
    ).exclude(is_still_in_class())
    for work in elsewhere.select_related("assignment"):
        same = here[work.assignment.link_code]
        if not same.works.filter(student=work.student_id).exists():
            work.assignment = same
            work.save()


def _give_to(assignment: Assignment, students: Iterable[Student]) -> None:
    works = [AssignedWork(assignment=assignment, student=each) for each in students]
    for work in works:
        work.set_due(assignment.due_on)
    AssignedWork.objects.bulk_create(works)


def change(assignment: Assignment, *, title: str, scoring: str, due_on: date) -> None:
    """A student keeps an extension that goes past the new date."""
    with locking(assignment.school_class_id):
        current = reread(assignment)
        works = list(current.works.all())
        for work in works:
            is_extended = work.due_on > current.due_on
            work.set_due(max(work.due_on, due_on) if is_extended else due_on)
        AssignedWork.objects.bulk_update(works, ["due_on", "closes_on"])
        current.title, current.scoring, current.due_on = title, scoring, due_on
        current.save()
        give_to_newcomers(current.school_class)
        _tell_open_pages(current.school_class_id)


def extend(assignment: Assignment, student_ids: Sequence[int], due_on: date) -> None:
    with locking(assignment.school_class_id):
        works = list(reread(assignment).works.filter(student__in=student_ids))
        for work in works:
            work.set_due(due_on)
            work.is_excused = False
        AssignedWork.objects.bulk_update(works, ["due_on", "closes_on", "is_excused"])
        _tell_open_pages(assignment.school_class_id)


def excuse(assignment: Assignment, student_ids: Sequence[int], *, is_excused: bool) -> None:
    with locking(assignment.school_class_id):
        reread(assignment).works.filter(student__in=student_ids).update(is_excused=is_excused)
        _tell_open_pages(assignment.school_class_id)


def enter_paper_scores(check: Assignment, scores: Mapping[int, int | None]) -> None:
    """By the student's id. None takes a score back. A check that was finished on a screen stays."""
    with locking(check.school_class_id):
        for work in reread(check).works.filter(student__in=scores):
            score = scores[work.student_id]
            if work.is_finished_on_screen:
                continue
            on_screen = work.exercises.exclude(done_at=None)
            work.is_on_paper = score is not None
            work.answers = check.amount if work.is_on_paper else on_screen.count()
            work.right_answers = on_screen.filter(is_right=True).count() if score is None else score
            work.last_answer_at = (work.last_answer_at or timezone.now()) if work.answers else None
            work.save()
        _tell_open_pages(check.school_class_id)


def delete(assignment: Assignment) -> None:
    """The answers and games stay in the reports."""
    with locking(assignment.school_class_id):
        Exercise.objects.filter(work__assignment=assignment, done_at=None).delete()
        Assignment.objects.filter(pk=assignment.pk).delete()
        _tell_open_pages(assignment.school_class_id)


def _tell_open_pages(class_id: int) -> None:
    for session in ClassSession.objects.open().filter(school_class=class_id):
        mark_changed(session.pk)
