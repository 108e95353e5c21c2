from typing import Any

from django import forms
from django.utils import timezone
from django.utils.translation import get_language, gettext_lazy
from django.utils.translation import gettext as _

from classroom.models import SchoolClassQuerySet
from classroom.reader_process import read_tables
from classroom.roster import reading
from classroom.roster.errors import BadRoster
from classroom.roster.limits import FILE_TOO_LARGE, LARGEST_FILE
from classroom.roster.names import Name, tidy
from classroom.roster.tables import Table
from games.engine.phrases import isolated

LONGEST_PASTE = 200_000


class ClassNameForm(forms.Form):
    """Questions a name that one of the teacher's `other_classes` has."""

    name = forms.CharField(label=gettext_lazy("Class name"), max_length=80)
    repeats_name = forms.BooleanField(
        label=gettext_lazy("Use this name for both classes"), required=False
    )

    def __init__(self, *args: Any, other_classes: SchoolClassQuerySet, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        name = tidy(self.data.get("name", ""))
        is_new_name = name and name != self.initial.get("name")
        self.namesake = other_classes.named_like(name) if is_new_name else None
        if self.namesake is None:
            del self.fields["repeats_name"]

    def clean_name(self) -> str:
        if name := tidy(self.cleaned_data["name"]):
            return name
        raise forms.ValidationError(_("Give the class a name."))

    def clean(self) -> None:
        # A browser empties a file field when the form comes back, so a file's preview asks.
        if self.namesake and not self.cleaned_data.get("repeats_name") and not self.files:
            question = _(
                "You already have a class named {name}. Choose another name, or tick the box."
            )
            self.add_error("name", question.format(name=isolated(self.namesake.name)))


class NamesForm(forms.Form):
    """Its fields clean to the tables that they hold."""

    names = forms.CharField(
        label=gettext_lazy("Students"),
        help_text=gettext_lazy(
            "One name on each line, as “Mia Lopez” or “Lopez, Mia”. First names will do."
        ),
        max_length=LONGEST_PASTE,
        strip=False,
        widget=forms.Textarea(attrs={"rows": 6, "spellcheck": "false"}),
    )

    def clean_names(self) -> list[Table]:
        text = self.cleaned_data["names"]
        if not tidy(text) and not self.fields["names"].required:
            return []
        return _tables_in(text)

    @property
    def tables(self) -> list[Table]:
        return [*self.cleaned_data["names"], *self.cleaned_data.get("file", [])]

    def plain_names(self) -> list[Name] | None:
        """The typed names, unless the teacher should first see how they were read."""
        if self.cleaned_data.get("file"):
            return None
        return reading.plain_names(self.tables[0]) if self.tables else []


class ListForm(NamesForm):
    file = forms.FileField(
        label=gettext_lazy("Or upload your school’s list"),
        help_text=gettext_lazy(
            "A spreadsheet, CSV, text or OneRoster file. Only names and school ids are kept."
        ),
        required=False,
        allow_empty_file=True,
        widget=forms.FileInput(
            attrs={"data-largest": LARGEST_FILE, "data-too-large": FILE_TOO_LARGE}
        ),
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["names"].required = False

    def clean_file(self) -> list[Table]:
        file = self.cleaned_data["file"]
        if file is None:
            return []
        if self.cleaned_data.get("names"):
            raise forms.ValidationError(_("Give either names or a file, not both."))
        return _tables_in(file.read(LARGEST_FILE + 1))


class ClassForm(ClassNameForm, ListForm):
    field_order = ["name", "repeats_name", "names", "file"]


def _tables_in(content: bytes | str) -> list[Table]:
    try:
        return read_tables(content, timezone.localdate().isoformat(), get_language() or "en")
    except BadRoster as error:
        raise forms.ValidationError(str(error)) from error
