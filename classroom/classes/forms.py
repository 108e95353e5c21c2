from typing import Any

from django import forms
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import get_language, gettext_lazy
from django.utils.translation import gettext as _

from classroom.classes.importing.reader_process import read_tables
from classroom.common.attendance import by_name
from classroom.lessons.forms import either, grade_field
from classroom.models import (
    DecimalMark,
    ExtraTime,
    Language,
    LevelShift,
    SchoolClass,
    SchoolClassQuerySet,
    Student,
    Teacher,
)
from classroom.roster import reading
from classroom.roster.cells import has_note
from classroom.roster.errors import BadRoster
from classroom.roster.limits import FILE_TOO_LARGE, LARGEST_FILE
from classroom.roster.names import LONGEST_CLASS_NAME, LONGEST_NAME, Name, tidy
from classroom.roster.tables import Table
from games.engine.phrases import isolated

LONGEST_PASTE = 200_000
LIST_FILE_INPUT = forms.FileInput({"data-largest": LARGEST_FILE, "data-too-large": FILE_TOO_LARGE})


class ClassNameForm(forms.Form):
    """Questions a name that one of the teacher's `other_classes` has."""

    name = forms.CharField(label=gettext_lazy("Class name"), max_length=LONGEST_CLASS_NAME)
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
        widget=LIST_FILE_INPUT,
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


def problem_with(name: Name) -> str:
    """Why a name that a teacher typed cannot be saved, if it cannot."""
    if not any(map(str.isalnum, name.given)):
        return _("Give a first name.")
    if len(name.full) > LONGEST_NAME:
        return _("A name can have at most {most} characters.").format(most=LONGEST_NAME)
    if has_note(name.full):
        return _("Give only the name, with no note or address. Classmates will see it.")
    return ""


class TidyField(forms.CharField):
    def to_python(self, value: Any) -> str:
        return tidy(super().to_python(value) or "")


class StudentForm(forms.Form):
    given = TidyField(label=gettext_lazy("First name"), max_length=LONGEST_NAME)
    family = TidyField(label=gettext_lazy("Last name"), max_length=LONGEST_NAME, required=False)
    external_id = TidyField(
        label=gettext_lazy("School id"),
        help_text=gettext_lazy(
            "Optional. A class list finds this student by it, even under a new name."
        ),
        max_length=LONGEST_NAME,
        required=False,
    )
    extra_time = forms.TypedChoiceField(
        label=gettext_lazy("Extra time"),
        help_text=gettext_lazy("For lessons with a turn timer."),
        choices=ExtraTime.choices,
        coerce=int,
    )
    level_shift = forms.TypedChoiceField(
        label=gettext_lazy("Level"),
        help_text=gettext_lazy("For games and puzzles with a topic. No student is shown it."),
        choices=[("", gettext_lazy("Leave it to the reports")), *LevelShift.choices],
        coerce=int,
        empty_value=None,
        required=False,
    )
    language = forms.ChoiceField(
        label=gettext_lazy("Language"),
        choices=[("", gettext_lazy("The same as the class")), *Language.choices],
        required=False,
        help_text=gettext_lazy("The student can also switch it, at the top of their page."),
    )
    kept_apart_from = forms.TypedMultipleChoiceField(
        coerce=int, required=False, widget=forms.CheckboxSelectMultiple
    )

    def __init__(
        self, student: Student, school_class: SchoolClass, teacher: Teacher, data: Any
    ) -> None:
        initial = {
            "given": student.given,
            "family": student.family,
            "external_id": student.external_id,
            "extra_time": student.extra_time,
            "level_shift": student.level_shift,
            "language": student.language,
            "kept_apart_from": [other.pk for other in student.kept_apart_from.all()],
        }
        super().__init__(data, initial=initial)
        classmates = school_class.current_students.exclude(pk=student.pk)
        self._classmates = by_name(classmates, teacher)
        field = self.fields["kept_apart_from"]
        assert isinstance(field, forms.ChoiceField)
        field.choices = [(other.pk, other.full_label) for other in self._classmates]

    def clean_language(self) -> Any:
        return _unless_left_out(self, "language")

    def clean_level_shift(self) -> Any:
        return _unless_left_out(self, "level_shift")

    def clean_kept_apart_from(self) -> list[Student]:
        chosen = self.cleaned_data["kept_apart_from"]
        return [other for other in self._classmates if other.pk in chosen]

    def clean(self) -> None:
        is_renamed = {"given", "family"} & set(self.changed_data)
        if is_renamed and "given" in self.cleaned_data and (problem := problem_with(self.name)):
            raise forms.ValidationError(problem)

    @property
    def name(self) -> Name:
        return Name(self.cleaned_data["given"], self.cleaned_data.get("family", ""))


def _unless_left_out(form: forms.Form, name: str) -> Any:
    return form.cleaned_data[name] if name in form.data else form.initial[name]


class TickedStudentsForm(forms.Form):
    """Some of a class's students, and the class to move or add them to."""

    def __init__(
        self, school_class: SchoolClass, classes: QuerySet[SchoolClass], data: Any
    ) -> None:
        super().__init__(data)
        self.fields["student"] = forms.ModelMultipleChoiceField(
            school_class.current_students.order_by("namesake", "pk"),
            error_messages={
                "required": _("Tick at least one student first."),
                "invalid_choice": _("One of those students is no longer in this class."),
            },
        )
        self.fields["target"] = forms.ModelChoiceField(
            classes.exclude(pk=school_class.pk), required=False
        )


class ClassSettingsForm(ClassNameForm):
    grade = grade_field()
    language = forms.ChoiceField(
        label=gettext_lazy("Language"),
        choices=Language.choices,
        required=False,
        help_text=gettext_lazy(
            "For students’ pages, the projector and login cards. "
            "Any student can switch their own, and you can set it on their page."
        ),
    )
    decimal_mark = forms.ChoiceField(
        label=gettext_lazy("Decimal mark"),
        choices=[("", gettext_lazy("The language’s own")), *DecimalMark.choices],
        required=False,
        help_text=gettext_lazy("For the cards, from the next lesson on."),
    )
    allows_home_practice = either(
        gettext_lazy("Practice between lessons"),
        gettext_lazy("Cards also work between lessons"),
        gettext_lazy("Cards work only in a lesson, or while homework is open"),
        gettext_lazy(
            "For puzzles and games against the computer, wherever this server can be reached."
        ),
    )

    def clean_decimal_mark(self) -> Any:
        return _unless_left_out(self, "decimal_mark")
