from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from classroom.management.subjects import Subject, add_subject_arguments, describe, find_subject
from classroom.models import SchoolClass, Student
from classroom.privacy.actions import erasing, traces
from classroom.server import startup


class Command(BaseCommand):
    help = "Erase a student, a class or a teacher for good. It is safe during play."

    def add_arguments(self, parser: ArgumentParser) -> None:
        add_subject_arguments(parser)
        parser.add_argument("--yes", action="store_true", help="do not ask for confirmation")

    def handle(self, *args: Any, **options: Any) -> None:
        startup.migrate()
        subject = find_subject(options)
        self.stdout.write(f"This erases {describe(subject)}, and cannot be undone.")
        self.stdout.write("\n".join(_consequences(subject)))
        if not (options["yes"] or _is_confirmed()):
            raise CommandError("Nothing was erased. Type erase when asked, or pass --yes.")
        if isinstance(subject, Student):
            erasing.erase_student(subject)
        elif isinstance(subject, SchoolClass):
            erasing.erase_class(subject)
        else:
            erasing.erase_teacher(subject)
        self.stdout.write("Erased. Backups and exports that were made before keep what they had.")
        if not traces.is_finished():
            self.stdout.write(
                "The database file is in use, so a worker will rewrite it once it is quiet."
            )


def _consequences(subject: Subject) -> list[str]:
    if isinstance(subject, Student):
        return ['Games with classmates stay, with "A former student" in the seat.']
    if isinstance(subject, SchoolClass):
        return [f"With it go {_contents(subject)}."]
    owned = [
        f"{school_class.name} passes to {heir.username}."
        if heir
        else f"{school_class.name} is erased too, with {_contents(school_class)}."
        for school_class, heir in erasing.heirs_of(subject).items()
    ]
    return owned or ["They own no class."]


def _contents(school_class: SchoolClass) -> str:
    lessons = school_class.sessions.lessons().count()
    students = school_class.students.filter(other_classes=None).count()
    return f"its students ({students}) and its lessons ({lessons})"


def _is_confirmed() -> bool:
    try:
        return input("Type erase to go on: ").strip().lower() == "erase"
    except (EOFError, KeyboardInterrupt):
        return False
