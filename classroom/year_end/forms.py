import re
from typing import Any

from django import forms
from django.db.models import QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from classroom.classes.forms import TidyField
from classroom.models import SchoolClass, Teacher
from classroom.year_end.actions import Ending, next_grade

ARCHIVE, MOVE_UP = "archive", "move_up"


class EndingForm(forms.Form):
    """One class's row. Only an administrator has `teachers` to choose from."""

    choice = forms.ChoiceField(
        label=gettext_lazy("What happens to it"),
        choices=[
            ("", gettext_lazy("Leave it as it is")),
            (MOVE_UP, gettext_lazy("Move its students up")),
            (ARCHIVE, gettext_lazy("Archive it")),
        ],
        required=False,
    )
    next_name = TidyField(label=gettext_lazy("Next year’s name"), max_length=80, required=False)

    def __init__(
        self, school_class: SchoolClass, teachers: QuerySet[Teacher] | None, choice: str, data: Any
    ) -> None:
        initial = {
            "choice": choice,
            "next_name": _next_name(school_class),
            "next_owner": school_class.owner_id,
        }
        super().__init__(data, initial=initial, prefix=f"class-{school_class.pk}")
        self.school_class = school_class
        if teachers is not None:
            self.fields["next_owner"] = forms.ModelChoiceField(
                teachers,
                label=_("Next year’s teacher"),
                empty_label=_("Choose a teacher"),
                required=False,
            )

    def clean(self) -> None:
        choice = self.cleaned_data.get("choice")
        if choice and self.school_class.sessions.open().lessons().exists():
            self.add_error("choice", _("This class is in a lesson. End the lesson first."))
        if choice != MOVE_UP:
            return
        if self.cleaned_data.get("next_name") == "":
            self.add_error("next_name", _("Give the class a name."))
        if self.cleaned_data.get("next_owner", "not asked") is None:
            self.add_error("next_owner", _("Choose a teacher"))

    @property
    def ending(self) -> Ending | None:
        said = self.cleaned_data
        if said["choice"] == MOVE_UP:
            return Ending(self.school_class, said["next_name"], said.get("next_owner"))
        return Ending(self.school_class) if said["choice"] else None


def _next_name(school_class: SchoolClass) -> str:
    """After 5B comes 6B, but Room 5 in grade 3 gives no clue."""
    grade = rf"(?<![0-9]){school_class.grade}(?![0-9])"
    renamed = re.sub(grade, str(next_grade(school_class)), school_class.name, count=1)
    return "" if renamed == school_class.name else renamed
