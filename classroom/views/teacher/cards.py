from collections.abc import Iterable

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import translation
from django.utils.translation import gettext as _

from classroom import access
from classroom.attendance import by_name
from classroom.models import SchoolClass, Student
from classroom.qr_codes import qr_code
from classroom.server import addresses


def login_cards(request: HttpRequest, class_id: int) -> HttpResponse:
    school_class = access.school_class(request, class_id)
    return _cards(request, school_class, school_class.current_students)


def login_card(request: HttpRequest, student_id: int) -> HttpResponse:
    student = access.own_student(request, student_id)
    school_class = student.school_class
    return _cards(request, school_class, school_class.current_students.filter(pk=student.pk))


def _cards(
    request: HttpRequest, school_class: SchoolClass, students: Iterable[Student]
) -> HttpResponse:
    site = addresses.student_url(request)
    in_order = by_name(students, access.teacher(request))
    context = {
        "school_class": school_class,
        "cards": [(student, _qr_code(site, student)) for student in in_order],
        "site": site,
        "is_fixed": bool(settings.PUBLIC_URL),
        "is_local_only": addresses.is_local(site),
    }
    return render(request, "classroom/teacher/login_cards.html", context)


def _qr_code(site: str, student: Student) -> str:
    with translation.override(student.reading_language):
        # After the "#", the code stays out of the logs of servers and proxies.
        return qr_code(f"{site}/#card={student.login_code}", _("QR code to sign in"))
