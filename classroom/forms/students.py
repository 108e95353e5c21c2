from typing import Any

from django import forms
from django.db.models import QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from classroom.attendance import by_name
from classroom.models import ExtraTime, Language, SchoolClass, Student, Teacher
from classroom.roster.cells import has_note
from classroom.roster.names import LONGEST_NAME, Name, tidy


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
    language = forms.ChoiceField(
        label=gettext_lazy("Language"),
        choices=[("", gettext_lazy("The same as the class")), *Language.choices],
        required=False,
        help_text=gettext_lazy("The student can also switch it, at the top of their page."),
    )
    kept_apart_from = forms.TypedMultipleChoiceField(
        coerce=int, required=False, widget=forms.CheckboxSelectMultiple
    )

    def __init__(self, student: Student, teacher: Teacher, data: Any) -> None:
        initial = {
            "given": student.given,
            "family": student.family,
            "external_id": student.external_id,
            "extra_time": student.extra_time,
            "language": student.language,
            "kept_apart_from": [other.pk for other in student.kept_apart_from.all()],
        }
        super().__init__(data, initial=initial)
        classmates = student.school_class.current_students.exclude(pk=student.pk)
        self._classmates = by_name(classmates, teacher)
        field = self.fields["kept_apart_from"]
        assert isinstance(field, forms.ChoiceField)
        field.choices = [(other.pk, other.full_label) for other in self._classmates]

    def clean_language(self) -> Any:
        return (
            self.cleaned_data["language"] if "language" in self.data else self.initial["language"]
        )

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


class TickedStudentsForm(forms.Form):
    """Some of a class's students, and where to move them."""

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
