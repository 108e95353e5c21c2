"""A teacher's pages about a course: who is who, and which scores have been sent."""

from contextlib import suppress

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from classroom import access
from classroom.accounts.actions import unlink_platform_accounts
from classroom.assignments.progress import progress_in, works_in
from classroom.common.attendance import by_name
from classroom.common.errors import CannotDo
from classroom.integrations.lti.actions import scores, students, teachers
from classroom.models import Student
from classroom.pages.buttons import button, posted_id


def course(request: HttpRequest, course_id: int) -> HttpResponse:
    shown, me = access.course(request, course_id), access.teacher(request)
    current = shown.school_class.current_students
    context = {
        "course": shown,
        "school_class": shown.school_class,
        "platform": shown.deployment.platform,
        "unmatched": sorted(shown.unmatched.all(), key=lambda each: each.name.sort_key()),
        "unlinked": by_name(students.unlinked_students(shown), me),
        "spares": students.spare_entries(shown),
        "linked": by_name(current.filter(platform_accounts__deployment=shown.deployment), me),
        "links": shown.links.exclude(assignment=None).select_related("assignment").order_by("-pk"),
    }
    return render(request, "classroom/lti/course.html", context)


@button
def read_roster(request: HttpRequest, course_id: int) -> None:
    students.read_roster(access.course(request, course_id))
    messages.success(request, _("The class list is up to date."))


@button
def match(request: HttpRequest, course_id: int) -> None:
    shown = access.course(request, course_id)
    choices = {}
    for member in shown.unmatched.all():
        field = f"member-{member.pk}"
        if chosen := request.POST.get(field):
            choices[member.pk] = None if chosen == "new" else posted_id(request, field)
    students.match(shown, choices)


@button
def unlink_student(request: HttpRequest, course_id: int, student_id: int) -> None:
    shown = access.course(request, course_id)
    students.unlink(shown, get_object_or_404(shown.school_class.listed_students, pk=student_id))
    # The platform's name for them was not kept, and the teacher needs it to say who they are.
    with suppress(CannotDo):
        students.read_roster(shown)


@require_POST
def unlink_course(request: HttpRequest, course_id: int) -> HttpResponse:
    shown = access.course(request, course_id)
    if shown.school_class.owner_id != access.teacher(request).pk:
        raise Http404
    teachers.unlink_course(shown)
    messages.success(request, _("The course is unlinked. The class keeps its students and work."))
    return redirect("class-settings", shown.school_class_id)


@button
def unlink_own_account(request: HttpRequest) -> None:
    unlink_platform_accounts(access.teacher(request))


def sent_scores(request: HttpRequest, link_id: int) -> HttpResponse:
    link = access.course_link(request, link_id)
    assert link.assignment is not None
    deployment = link.course.deployment
    found = {each.work.student_id: each for each in progress_in(works_in([link.assignment]))}
    sent = {each.work_id: each for each in link.scores.all()}
    linked = set(deployment.accounts.values_list("student", flat=True))
    rows = []
    for student in by_name(Student.objects.filter(pk__in=found), access.teacher(request)):
        progress = found[student.pk]
        value, score = scores.score_to_send(progress), sent.get(progress.work.pk)
        # The worker has yet to notice a score that has just changed.
        is_stale = score and value is not None and score.value != value
        rows.append((student, student.pk in linked, value, None if is_stale else score))
    # The tally counts these too, and a student who has left is the likeliest to be refused.
    of_leavers = link.scores.exclude(work__in=[each.work.pk for each in found.values()])
    for score in of_leavers.select_related("work__student").order_by("pk"):
        rows.append((score.work.student, True, score.value, score))
    context = {
        "link": link,
        "school_class": link.course.school_class,
        "deployment": deployment,
        "platform": deployment.platform,
        "rows": rows,
    }
    return render(request, "classroom/lti/scores.html", context)


@button
def send_now(request: HttpRequest, link_id: int) -> None:
    scores.send_now(access.course_link(request, link_id))
    messages.success(request, _("Sumsleuth is trying now. Reload this page in a minute."))
