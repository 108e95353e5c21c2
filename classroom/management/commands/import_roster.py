import json
from argparse import ArgumentParser, ArgumentTypeError
from dataclasses import replace
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from django.utils import timezone

from classroom.classes.forms import ClassNameForm
from classroom.classes.importing.actions import apply_changes, changes_for, create_class_from
from classroom.classes.importing.reader_process import read_tables
from classroom.common.errors import CannotDo
from classroom.models import SchoolClass, Teacher
from classroom.roster import reading
from classroom.roster.columns import Use
from classroom.roster.entries import Entry
from classroom.roster.errors import BadRoster, Unclear
from classroom.roster.limits import LARGEST_FILE
from classroom.roster.matching import Change, Kind, summary
from classroom.roster.tables import OLD_ENCODINGS, Reason, Table
from classroom.server import startup
from games.record_files import encoding_argument


class Command(BaseCommand):
    help = "Read a class list, and print it or import it into a class."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.allow_abbrev = False
        add = parser.add_argument
        add("file", metavar="FILE", help="text, CSV, TSV, xlsx, xls, ods, HTML or a OneRoster zip")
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
        add(
            "--encoding",
            default="",
            type=encoding_argument,
            metavar="NAME",
            help=f"how a text file is encoded, such as {', '.join(OLD_ENCODINGS)}",
        )
        add(
            "--include-row",
            action="append",
            default=[],
            type=_rows,
            metavar="ROWS",
            help="take in a row that would be left out, or several, as in 7 or 2-31",
        )

    def handle(self, *args: Any, **options: Any) -> None:
        if options["class"] is None and not options["dry_run"]:
            raise CommandError("Name the class with --class, or only read the file with --dry-run.")
        try:
            class_list = self._read(options)
        except BadRoster as error:
            raise CommandError(str(error)) from error
        for entry in class_list.entries:
            if entry.reason:
                left_out = f"Row {entry.row} is left out, {entry.reason.words}: {entry.name.full}"
                self._remark(left_out.rstrip(": "))
        for note in class_list.notes:
            self._remark(note)
        if not class_list.students:
            raise CommandError("The list has no students. Take a row in with --include-row.")

        if options["class"] is None:
            lines = [_describe(entry) for entry in class_list.students]
        else:
            lines = self._import(class_list, options)
        if options["json"]:
            lines = [json.dumps([_as_json(entry) for entry in class_list.students])]
        self.stdout.write("\n".join(lines))

    def _read(self, options: dict[str, Any]) -> reading.ClassList:
        table = _table(options)
        if table.encoding and not options["encoding"]:
            others = " or ".join(each for each in OLD_ENCODINGS if each != table.encoding)
            self._remark(
                f"The file is not Unicode, and was read as {OLD_ENCODINGS[table.encoding]} text "
                f"({table.encoding}). If the accents are wrong, try --encoding with {others}."
            )
        class_list = _class_list(table, options)
        entries = []
        for entry in class_list.entries:
            # Most long names are only names, and a script has nobody to tick them.
            if is_long := entry.reason is Reason.LONG_NAME:
                doubt = Reason.LONG_NAME.words
                self._remark(f"Row {entry.row} is taken in, but {doubt}: {entry.name.full}")
            is_taken = is_long or _is_included(entry, options)
            entries.append(replace(entry, reason=None) if is_taken else entry)
        return replace(class_list, entries=entries)

    def _import(self, class_list: reading.ClassList, options: dict[str, Any]) -> list[str]:
        form = ClassNameForm({"name": options["class"]}, other_classes=SchoolClass.objects.none())
        if not form.is_valid():
            raise CommandError(f"--class: {form.errors['name'][0]}")
        name = form.cleaned_data["name"]
        startup.migrate()
        teacher = _find_teacher(options["teacher"])
        school_class = _find_class(name, teacher)
        changes = []
        for change in changes_for(school_class, class_list, teacher.classes.all()):
            if change.kind is Kind.KEEP or (change.entry and change.entry.reason):
                continue
            is_included = change.entry and _is_included(change.entry, options)
            if change.doubt and (change.candidates or not is_included):
                row = f", in row {change.entry.row}" if change.entry else ""
                self._remark(f"Not done: {_describe_change(change)}{row}. {change.doubt}")
            else:
                changes.append(change)
        lines = [_describe_change(change) for change in changes]
        if options["dry_run"]:
            return [*lines, "This was a dry run, so nothing changed."]
        try:
            if school_class is None:
                create_class_from(teacher, name, changes)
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


def _rows(text: str) -> range:
    first, _, last = text.partition("-")
    if not (first.isdecimal() and (last or first).isdecimal()):
        raise ArgumentTypeError("write it as 7 or 2-31")
    return range(int(first), int(last or first) + 1)


def _is_included(entry: Entry, options: dict[str, Any]) -> bool:
    """A line of two names gives both, and not also the one name that it could have been."""
    can_be = entry.name.given and entry.reason not in (Reason.OR_ONE_NAME, Reason.LISTED_TWICE)
    return bool(can_be) and any(entry.row in rows for rows in options["include_row"])


def _table(options: dict[str, Any]) -> Table:
    try:
        with Path(options["file"]).open("rb") as file:
            data = file.read(LARGEST_FILE + 1)
    except OSError as error:
        raise BadRoster(f"{options['file']} cannot be opened: {error.strerror}.") from error
    tables = read_tables(data, timezone.localdate().isoformat(), "en", options["encoding"])
    try:
        return reading.choose_table(tables, options["sheet"])
    except Unclear as error:
        raise BadRoster(f"{error} Name one with --sheet.") from error


def _class_list(table: Table, options: dict[str, Any]) -> reading.ClassList:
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
    teachers = Teacher.objects.accounts()
    if username:
        teachers = teachers.filter(username=username)
    if len(teachers) == 1:
        return teachers[0]
    if username:
        raise CommandError(f"No teacher has the username {username}.")
    if not teachers:
        raise CommandError("There is no teacher yet. Start the server and make an account first.")
    raise CommandError("There are several teachers. Say whose class it is with --teacher.")


def _find_class(name: str, teacher: Teacher) -> SchoolClass | None:
    current = SchoolClass.objects.current().filter(owner=teacher)
    named = [each for each in current if each.name.casefold() == name.casefold()]
    if len(named) > 1:
        raise CommandError(f"Several classes are called {name}. Import on the class's own page.")
    return named[0] if named else None


def _describe(entry: Entry) -> str:
    return f"{entry.name.full} ({entry.external_id})" if entry.external_id else entry.name.full


def _describe_change(change: Change) -> str:
    before = [change.member.label] if change.member else []
    after = [_describe(change.entry)] if change.entry else []
    return f"{change.kind} {' -> '.join(before + after)}"


def _as_json(entry: Entry) -> dict[str, str | None]:
    name = entry.name
    return {"given": name.given, "family": name.family, "external_id": entry.external_id or None}
