from typing import Any

from django import forms
from django.utils.translation import gettext as _

from classroom.models import SchoolClass, Unit
from classroom.units.steps import activity_choices
from games.engine.api import JsonObject

MOST_LESSONS = 12
SPARE_ROWS = 2


class LessonsForm(forms.Form):
    """A row for each lesson, and spare ones. A row with no activity is left out."""

    def __init__(self, unit: Unit, other_classes: list[SchoolClass], data: Any) -> None:
        super().__init__(data)
        self._others = {each.pk: each for each in other_classes}
        self._numbers = range(1, min(len(unit.lessons) + SPARE_ROWS, MOST_LESSONS) + 1)
        levels = [
            (number, f"{number}. {level.summary}")
            for number, level in enumerate(unit.topic.levels, start=1)
        ]
        spare = {"activity": "", "level": unit.lessons[-1]["level"]}
        for number, lesson in zip(self._numbers, unit.lessons + [spare] * SPARE_ROWS, strict=False):
            self.fields[f"activity-{number}"] = forms.ChoiceField(
                label=_("Lesson {number}").format(number=number),
                choices=[*activity_choices(), ("", _("No lesson"))],
                initial=lesson["activity"],
                required=False,
            )
            self.fields[f"level-{number}"] = forms.TypedChoiceField(
                label=_("Level of lesson {number}").format(number=number),
                choices=levels,
                coerce=int,
                initial=lesson["level"],
            )
        self.fields["classes"] = forms.TypedMultipleChoiceField(
            choices=[(pk, each.name) for pk, each in self._others.items()],
            coerce=int,
            required=False,
            widget=forms.CheckboxSelectMultiple,
        )

    @property
    def rows(self) -> list[tuple[forms.BoundField, forms.BoundField]]:
        return [(self[f"activity-{each}"], self[f"level-{each}"]) for each in self._numbers]

    @property
    def lessons(self) -> list[JsonObject]:
        said = self.cleaned_data
        return [
            {"activity": said[f"activity-{number}"], "level": said[f"level-{number}"]}
            for number in self._numbers
            if said[f"activity-{number}"]
        ]

    @property
    def other_classes(self) -> list[SchoolClass]:
        return [self._others[pk] for pk in self.cleaned_data["classes"]]

    def clean(self) -> dict[str, Any]:
        if self.errors:
            raise forms.ValidationError(_("Somebody has changed this unit. Check it again."))
        if not self.lessons:
            raise forms.ValidationError(_("A unit needs at least one lesson."))
        return self.cleaned_data
