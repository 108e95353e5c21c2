"""How a command is told which student, class or teacher it is about."""

from argparse import ArgumentParser
from typing import Any

from django.core.management.base import CommandError

from classroom import access
from classroom.models import SchoolClass, Student, Teacher
from classroom.roster.names import tidy

Subject = Student | SchoolClass | Teacher


def add_subject_arguments(parser: ArgumentParser) -> None:
    parser.allow_abbrev = False
    one = parser.add_mutually_exclusive_group(required=True)
    one.add_argument("--student", metavar="NAME", help="a full name, a school id, or id:NUMBER")
    one.add_argument("--class", metavar="NAME", help="a class's name, or id:NUMBER")
    one.add_argument("--teacher", metavar="USERNAME")


def find_subject(options: dict[str, Any]) -> Subject:
    if options["student"] is not None:
        students = Student.objects.select_related("school_class__owner").order_by("pk")
        names = {each: [each.name.full, each.external_id] for each in students}
        return _only("student", options["student"], names)
    if options["class"] is not None:
        classes = SchoolClass.objects.select_related("owner").order_by("pk")
        return _only("class", options["class"], {each: [each.name] for each in classes})
    if teacher := access.teacher_by_username(options["teacher"]):
        return teacher
    raise CommandError(f'No teacher is named "{options["teacher"]}".')


def describe(subject: Subject) -> str:
    if isinstance(subject, Teacher):
        return f"the teacher {subject.username}"
    archived = "archived " if subject.archived_at else ""
    if isinstance(subject, SchoolClass):
        return f"the {archived}class {subject.name} of {subject.owner.username}"
    school_id = f" ({subject.external_id})" if subject.external_id else ""
    return (
        f"the {archived}student {subject.full_label}{school_id} in {describe(subject.school_class)}"
    )


def _only(kind: str, typed: str, names: dict[Any, list[str]]) -> Subject:
    wanted = tidy(typed).casefold()
    found: list[Subject] = [each for each in names if typed == f"id:{each.pk}"] or [
        each for each, own in names.items() if wanted and wanted in map(str.casefold, own)
    ]
    if not found:
        raise CommandError(f'No {kind} matches "{typed}".')
    if len(found) > 1:
        choices = [f"  --{kind} id:{each.pk}  is {describe(each)}" for each in found]
        raise CommandError("\n".join([f'Several match "{typed}". Choose one:', *choices]))
    return found[0]
