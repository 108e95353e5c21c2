"""Getting the demo school ready, and the links into it."""

from django.core import signing
from django.core.management import call_command
from django.urls import reverse

from classroom import demo_school
from classroom.models import Student, Teacher

USERNAME = "demo"
SALT = "demo-teacher"


def prepare() -> None:
    teacher = Teacher.objects.filter(username=USERNAME).first()
    if teacher is None:
        teacher = Teacher(username=USERNAME)
        teacher.set_unusable_password()
        teacher.save()
    school_class = teacher.classes.order_by("pk").first()
    if school_class is None:
        print("Simulated students are playing six weeks of lessons. This happens only once.")
        school_class = demo_school.make_demo_class(teacher)
        call_command("rebuild_reports", verbosity=0)
    demo_school.open_demo_lesson(school_class)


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
