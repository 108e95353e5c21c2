"""The preview's form. It carries the list from page to page, so the server keeps none of it."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from django import forms
from django.core import signing
from django.http import QueryDict
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from classroom.classes.actions.lists import MOST_STUDENTS
from classroom.classes.forms import problem_with
from classroom.common.errors import CannotDo
from classroom.roster.columns import Use
from classroom.roster.matching import Change, Kind, Member, compare
from classroom.roster.names import Name, tidy
from classroom.roster.reading import Answers
from classroom.roster.tables import OLD_ENCODINGS, Column, Person, Reason, Table

_SALT = "class list rows"
_USES = {
    Use.NONE: gettext_lazy("Ignore it"),
    Use.GIVEN: gettext_lazy("First name"),
    Use.FAMILY: gettext_lazy("Last name"),
    Use.FULL: gettext_lazy("Whole name"),
    Use.FAMILY_FIRST: gettext_lazy("Whole name, last name first"),
    Use.ID: gettext_lazy("School id"),
    Use.SECOND_FAMILY: gettext_lazy("Second last name"),
    Use.PREFERRED_GIVEN: gettext_lazy("Preferred first name"),
    Use.PREFERRED_FAMILY: gettext_lazy("Preferred last name"),
}
# Django takes 1,000 fields in a request, and a row that can be edited has up to four.
MOST_EDITABLE_ROWS = 220
_MOST_ROWS_TO_PAIR_BY_HAND = 120


@dataclass(frozen=True)
class Draft:
    tables: Sequence[Table]
    # The name of the class to make, if the list is not for one that exists.
    new_class: str = ""
    # Whether these are more students, and not the whole class.
    only_adds: bool = False

    def packed(self) -> str:
        tables = [_fields(table) for table in self.tables]
        return signing.dumps(vars(self) | {"tables": tables}, salt=_SALT, compress=True)

    @classmethod
    def unpack(cls, packed: str) -> "Draft | None":
        try:
            fields = signing.loads(packed, salt=_SALT)
        except signing.BadSignature:
            return None
        return cls(**fields | {"tables": [_table(**table) for table in fields["tables"]]})

    def sheets_beside(self, table: Table) -> list[Table]:
        return [each for each in self.tables if each.encoding == table.encoding]

    def encodings_of(self, table: Table) -> list[tuple[str, Table]]:
        """The same table as each old encoding reads it, under that encoding's everyday name."""
        readings = {each.encoding: each for each in self.tables if each.name == table.name}
        return [(name, readings[key]) for key, name in OLD_ENCODINGS.items() if key in readings]


def _fields(table: Table) -> dict[str, Any]:
    columns = [vars(column) for column in table.columns]
    return vars(table) | {"columns": columns, "people": [vars(each) for each in table.people]}


def _table(columns: list[Any], people: list[Any], **rest: Any) -> Table:
    return Table(
        columns=[Column(**each | {"use": Use(each["use"])}) for each in columns],
        people=[
            Person(**each | {"reason": each["reason"] and Reason(each["reason"])})
            for each in people
        ],
        **rest,
    )


class ColumnsForm(forms.Form):
    """Which column is which. Until the teacher has seen it, it is unbound."""

    def __init__(self, table: Table, posted: QueryDict, prefix: str) -> None:
        is_answered = f"{prefix}-{table.columns[0].letter}" in posted
        super().__init__(posted if is_answered else None, prefix=prefix)
        self._table = table
        for column in table.columns:
            self.fields[column.letter] = forms.ChoiceField(
                label=column.heading or _("Column {letter}").format(letter=column.letter),
                choices=list(_USES.items()),
                initial=column.use,
            )
        if table.question and not table.has_headings:
            self.fields["skip_first_row"] = forms.BooleanField(required=False)
        if len(table.groups) > 1:
            choices = [("", _("All of them")), *((group, group) for group in table.groups)]
            self.fields["group"] = forms.ChoiceField(choices=choices, required=False)

    def columns(self) -> list[tuple[forms.BoundField, list[str]]]:
        return [(self[column.letter], examples) for column, examples in self._table.examples()]

    def used_columns(self) -> list[forms.BoundField]:
        return [field for field, _examples in self.columns() if field.value() != Use.NONE]

    def answers(self) -> Answers:
        if not self.is_valid():
            return Answers()
        said = self.cleaned_data
        uses = {column.letter: Use(said[column.letter]) for column in self._table.columns}
        return Answers(uses, said.get("skip_first_row", False), said.get("group", ""))


@dataclass
class Line:
    change: Change
    is_ticked: bool
    # As the teacher has left it.
    name: Name
    # The student whom the teacher says this is: a change's key, or "new".
    same_as: str = ""
    problem: str = ""

    @property
    def section(self) -> str:
        entry = self.change.entry
        if entry is None or not self.change.doubt:
            return self.change.kind.value
        return "left_out" if entry.reason and entry.reason.is_certain else "check"


class Ticks:
    """The changes that a preview offers, and what the teacher has made of them."""

    def __init__(
        self, changes: Sequence[Change], members: Sequence[Member], posted: QueryDict
    ) -> None:
        self._members = members
        self.fingerprint = hashlib.sha256(repr(changes).encode()).hexdigest()
        # If not, the class or the reading has changed since the page was sent.
        self.were_seen = posted.get("shown") == self.fingerprint
        sure = [change for change in changes if not change.doubt]
        self.is_too_long = sum(change.kind is Kind.ADD for change in sure) > MOST_STUDENTS
        self.is_editable = sum(bool(change.entry) for change in changes) <= MOST_EDITABLE_ROWS
        self._ticked = set(posted.getlist("ticked"))
        self._lines = [self._line(change, posted) for change in changes]
        self.sections: dict[str, list[Line]] = {}
        for line in self._lines:
            self.sections.setdefault(line.section, []).append(line)
        self.has_changes = bool(self.sections.keys() - {"keep", "left_out"})

    def has_problems(self) -> bool:
        return any(line.problem for line in self._lines)

    def unlisted(self) -> list[Member]:
        """The students whom a new name may belong to."""
        changes = [line.change for line in self._lines if line.change.kind is not Kind.KEEP]
        if len(changes) > _MOST_ROWS_TO_PAIR_BY_HAND:
            return []
        return [change.member for change in changes if change.member and not change.entry]

    def wanted(self) -> list[Change]:
        if self.has_problems():
            raise CannotDo(_("Nothing is saved yet. Correct the rows that are marked."))
        paired = {line.change.member for line in self._lines if line.change.entry}
        free = {each.key: each for each in self._members if each not in paired}
        wanted, to_match = [], []
        for line in self._lines:
            change = line.change
            if change.entry is None or not line.is_ticked:
                continue
            entry = replace(change.entry, name=line.name, reason=None)
            if change.member:
                is_edited = change.kind is Kind.KEEP and entry.name != change.member.name
                wanted.append(
                    Change(Kind.RENAME if is_edited else change.kind, entry, change.member)
                )
            elif line.same_as not in ("", "new"):
                if line.same_as not in free:
                    raise CannotDo(
                        _("Two rows are marked as the same student. Change one of them.")
                    )
                member = free.pop(line.same_as)
                wanted.append(
                    Change(Kind.RESTORE if member.is_archived else Kind.RENAME, entry, member)
                )
            elif entry != change.entry and not line.same_as:
                to_match.append(entry)
            else:
                wanted.append(change)
        # A corrected name, or a row that was left out, may be a student whom the class has.
        wanted += [each for each in compare(list(free.values()), to_match) if each.entry]
        listed = {change.member for change in wanted}
        leaving = [line.change for line in self.sections.get(Kind.ARCHIVE, []) if line.is_ticked]
        return wanted + [change for change in leaving if change.member not in listed]

    def _line(self, change: Change, posted: QueryDict) -> Line:
        name = change.entry.name if change.entry else Name("")
        if not self.were_seen:
            return Line(change, not (change.doubt or self.is_too_long), name)
        key = change.key
        typed = Name(
            tidy(posted.get(f"given-{key}", name.given)),
            tidy(posted.get(f"family-{key}", name.family)),
        )
        is_ticked = change.kind is Kind.KEEP or key in self._ticked
        line = Line(change, is_ticked, typed, posted.get(f"same-{key}", ""))
        if change.candidates:
            # Saying who it is takes the row in.
            line.is_ticked |= bool(line.same_as)
            if line.is_ticked and not line.same_as:
                line.problem = _("Say who this is, or untick the row.")
        if change.entry and line.is_ticked and (typed != name or change.entry.reason):
            line.problem = line.problem or problem_with(typed)
        return line
