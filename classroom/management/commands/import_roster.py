import json
from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from classroom.actions.class_lists import apply_changes, changes_for, create_class_from
from classroom.actions.errors import CannotDo
from classroom.forms.classes import ClassNameForm
from classroom.models import SchoolClass, Teacher
from classroom.roster import reading
from classroom.roster.columns import Use
from classroom.roster.entries import Entry
from classroom.roster.errors import BadRoster, Unclear
from classroom.roster.limits import LARGEST_FILE
from classroom.roster.matching import Change, Kind, summary
from classroom.roster.tables import Table
from classroom.serving import startup


class Command(BaseCommand):
    help = "Read a class list, and print it or import it into a class."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.allow_abbrev = False
        add = parser.add_argument
        add("file", metavar="FILE", help="text, CSV, TSV, xlsx or a OneRoster zip")
        add("--class", metavar="NAME", help="the class, which is made if there is none")
        add("--teacher", metavar="USERNAME", help="whose class, if there are several teachers")
        add("--dry-run", action="store_true", help="change nothing")
        add("--json", action="store_true", help="print the list's students as JSON")
        add("--sheet", default="", metavar="NAME", help="which sheet of a workbook")
        add("--group", default="", metavar="NAME", help="which of the file's classes")
        add(
            "--column",
            action="append",
            type=_column_use,
            metavar="LETTER=USE",
            help=f"what a column holds, once for each: {', '.join(Use)}",
        )
        add("--skip-first-row", action="store_true", help="the first row holds unknown headings")

    def handle(self, *args: Any, **options: Any) -> None:
        if options["class"] is None and not options["dry_run"]:
            raise CommandError("Name the class with --class, or only read the file with --dry-run.")
        try:
            class_list = _read(options)
        except BadRoster as error:
            raise CommandError(str(error)) from error
        for row in class_list.left_out:
            self._remark(f"Row {row.row} is left out, {row.reason}: {row.text}".rstrip(": "))
        for note in class_list.notes:
            self._remark(note)

        if options["class"] is None:
            lines = [_describe(entry) for entry in class_list.entries]
        else:
            lines = self._import(class_list.entries, options)
        if options["json"]:
            lines = [json.dumps([_as_json(entry) for entry in class_list.entries])]
        self.stdout.write("\n".join(lines))

    def _import(self, entries: Sequence[Entry], options: dict[str, Any]) -> list[str]:
        form = ClassNameForm({"name": options["class"]})
        if not form.is_valid():
            raise CommandError(f"--class: {form.errors['name'][0]}")
        name = form.cleaned_data["name"]
        startup.migrate()
        school_class = _find_class(name, options["teacher"])
        changes = []
        for change in changes_for(school_class, entries):
            if change.doubt:
                self._remark(f"Not done: {_describe_change(change)}. {change.doubt}")
            elif change.kind is not Kind.KEEP:
                changes.append(change)
        lines = [_describe_change(change) for change in changes]
        if options["dry_run"]:
            return [*lines, "This was a dry run, so nothing changed."]
        try:
            if school_class is None:
                create_class_from(_find_teacher(options["teacher"]), name, changes)
            else:
                apply_changes(school_class, changes)
        except CannotDo as error:
            raise CommandError(str(error)) from error
        return [*lines, f"{name}{'' if school_class else ' (a new class)'}: {summary(changes)}."]

    def _remark(self, text: str) -> None:
        # Not in the color of an error.
        self.stderr.write(text, style_func=str)


def _column_use(text: str) -> tuple[str, Use]:
    letter, _, use = text.partition("=")
    if use not in list(Use):
        raise ArgumentTypeError(f"write it as B=given, with one of {', '.join(Use)}")
    return letter.upper(), Use(use)


def _read(options: dict[str, Any]) -> reading.ClassList:
    try:
        with Path(options["file"]).open("rb") as file:
            tables = reading.tables_in_file(file.read(LARGEST_FILE + 1))
    except OSError as error:
        raise BadRoster(f"{options['file']} cannot be opened: {error.strerror}.") from error
    try:
        table = reading.choose_table(tables, options["sheet"])
    except Unclear as error:
        raise BadRoster(f"{error} Name one with --sheet.") from error
    if options["group"] and options["group"] not in table.groups:
        raise BadRoster(f"The file has no such group. It has: {', '.join(table.groups) or 'none'}.")
    uses = dict(options["column"]) if options["column"] else None
    if set(uses or ()) - {column.letter for column in table.columns}:
        raise BadRoster(f"That column holds no names or ids. {_column_help(table)}")
    answers = reading.Answers(uses, options["skip_first_row"], options["group"])
    try:
        return reading.read_list(table, answers)
    except Unclear as error:
        raise BadRoster(f"{error} {_column_help(table)}") from error


def _column_help(table: Table) -> str:
    lines = ["Say what each column holds, as in --column A=given --column B=family."]
    for column, examples in table.examples():
        lines.append(f"  {column.letter}: {' | '.join([column.heading, *examples]).strip(' |')}")
    return "\n".join(lines)


def _find_teacher(username: str | None) -> Teacher:
    teachers = Teacher.objects.filter(username=username) if username else Teacher.objects.all()
    if len(teachers) == 1:
        return teachers[0]
    if username:
        raise CommandError(f"No teacher has the username {username}.")
    if not teachers:
        raise CommandError("There is no teacher yet. Start the server and make an account first.")
    raise CommandError("There are several teachers. Say whose class it is with --teacher.")


def _find_class(name: str, username: str | None) -> SchoolClass | None:
    named = _find_teacher(username).classes.filter(name__iexact=name)
    if len(named) > 1:
        raise CommandError(f"Several classes are called {name}. Import on the class's own page.")
    return named.first()


def _describe(entry: Entry) -> str:
    return f"{entry.name.full} ({entry.external_id})" if entry.external_id else entry.name.full


def _describe_change(change: Change) -> str:
    before = [change.member.label] if change.member else []
    after = [_describe(change.entry)] if change.entry else []
    return f"{change.kind} {' -> '.join(before + after)}"


def _as_json(entry: Entry) -> dict[str, str | None]:
    name = entry.name
    return {"given": name.given, "family": name.family, "external_id": entry.external_id or None}
