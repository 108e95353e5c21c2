"""The preview's form. It carries the list from page to page, so the server keeps none of it."""

import hashlib
from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from typing import Any

from django import forms
from django.core import signing
from django.http import QueryDict
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from classroom.actions.classes import MOST_STUDENTS
from classroom.actions.errors import CannotDo
from classroom.roster.columns import Use
from classroom.roster.matching import Change, Kind
from classroom.roster.reading import Answers
from classroom.roster.tables import Column, LeftOut, Person, Table

_SALT = "class list"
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


@dataclass(frozen=True)
class Draft:
    tables: Sequence[Table]
    # The name of the class to make, if the list is not for one that exists.
    new_class: str = ""
    # Whether these are more students, and not the whole class.
    only_adds: bool = False

    def packed(self) -> str:
        return signing.dumps(asdict(self), salt=_SALT, compress=True)

    @classmethod
    def unpack(cls, packed: str) -> "Draft | None":
        try:
            fields = signing.loads(packed, salt=_SALT)
        except signing.BadSignature:
            return None
        return cls(**fields | {"tables": [_table(**table) for table in fields["tables"]]})


def _table(columns: list[Any], people: list[Any], left_out: list[Any], **rest: Any) -> Table:
    return Table(
        columns=[Column(each["letter"], each["heading"], Use(each["use"])) for each in columns],
        people=[Person(**each) for each in people],
        left_out=[LeftOut(**each) for each in left_out],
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


@dataclass(frozen=True)
class Line:
    change: Change
    is_ticked: bool
    # The key of the unlisted student whom the teacher says this new one is.
    same_as: str


class Ticks:
    """The changes that a preview offers, and those of them that the teacher wants."""

    def __init__(self, changes: Sequence[Change], posted: QueryDict) -> None:
        self._changes = changes
        self._posted = posted
        self.fingerprint = hashlib.sha256(repr(changes).encode()).hexdigest()
        # If not, the class or the reading has changed since the page was sent.
        self.were_seen = posted.get("shown") == self.fingerprint
        self.is_too_long = sum(change.kind is Kind.ADD for change in changes) > MOST_STUDENTS

    def by_kind(self) -> dict[str, list[Line]]:
        return {kind.value: self._lines(kind) for kind in Kind}

    def has_changes(self) -> bool:
        return any(change.kind is not Kind.KEEP for change in self._changes)

    def wanted(self) -> list[Change]:
        unlisted = {line.change.key: line for line in self._lines(Kind.ARCHIVE)}
        wanted = []
        for line in [*self._lines(Kind.ADD), *self._lines(Kind.RENAME), *self._lines(Kind.RESTORE)]:
            if line.is_ticked and line.same_as:
                if line.same_as not in unlisted:
                    raise CannotDo(
                        _("Two rows are marked as the same student. Change one of them.")
                    )
                member = unlisted.pop(line.same_as).change.member
                wanted.append(replace(line.change, kind=Kind.RENAME, member=member))
            elif line.is_ticked:
                wanted.append(line.change)
        return wanted + [line.change for line in unlisted.values() if line.is_ticked]

    def _lines(self, kind: Kind) -> list[Line]:
        changes = [change for change in self._changes if change.kind is kind]
        if not self.were_seen:
            return [Line(each, not (each.doubt or self.is_too_long), "") for each in changes]
        ticked = set(self._posted.getlist("ticked"))
        return [
            Line(each, each.key in ticked, self._posted.get(f"same-{each.key}", ""))
            for each in changes
        ]
