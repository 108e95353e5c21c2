"""A lesson's settings. A field that is left out keeps its default."""

from collections.abc import Iterable
from typing import Any

from django import forms

from classroom.models import AtBell, ClassSession, SeatingMethod
from games.engine.api import MAX_SEATS, MIN_SEATS

SHORTEST_LESSON = 5
LONGEST_LESSON = 240


def _number_choice(
    label: str, choices: Iterable[tuple[int | str, str]], help_text: str = ""
) -> forms.Field:
    return forms.TypedChoiceField(
        label=label,
        choices=choices,
        coerce=int,
        empty_value=None,
        required=False,
        help_text=help_text,
    )


def _either(label: str, yes: str, no: str) -> forms.Field:
    return forms.TypedChoiceField(
        label=label,
        choices=[("True", yes), ("False", no)],
        coerce=lambda value: value == "True",
        empty_value=None,
        required=False,
    )


def _minutes(label: str, least: int) -> forms.Field:
    return forms.IntegerField(
        label=label,
        min_value=least,
        max_value=LONGEST_LESSON,
        required=False,
        help_text="From now. Leave it empty for no bell.",
    )


class SettingsBase(forms.Form):
    @property
    def settings(self) -> dict[str, Any]:
        return {
            name: ClassSession._meta.get_field(name).get_default() if value in (None, "") else value  # type: ignore[union-attr]
            for name, value in self.cleaned_data.items()
        }


class FitForm(SettingsBase):
    """What decides which preset suits the lesson."""

    minutes = _minutes("Minutes until the bell", SHORTEST_LESSON)
    age = _number_choice("Students’ age", [("", "Any"), *((age, str(age)) for age in range(8, 15))])
    table_size = _number_choice(
        "Players at a table", [(size, str(size)) for size in range(MIN_SEATS, MAX_SEATS + 1)]
    )


class RoomForm(SettingsBase):
    seating = forms.ChoiceField(
        label="Who sits together",
        choices=SeatingMethod.choices,
        required=False,
        help_text="Levels come from earlier games. Those kept apart never share a table.",
    )
    turn_seconds = _number_choice(
        "Turn timer",
        [
            ("", "Off"),
            *((seconds, f"{seconds} seconds a move") for seconds in (15, 30, 45, 60, 90, 120)),
        ],
        "When time is up the turn is skipped, which does not count against the student.",
    )
    seats_itself = _either(
        "Latecomers and finished tables", "Get a new game by themselves", "Wait for me"
    )
    at_bell = forms.ChoiceField(label="At the bell", choices=AtBell.choices, required=False)
    shows_standings = _either("Standings on the projector", "Show them", "Do not show them")


class BellForm(forms.Form):
    minutes = _minutes("Minutes until the bell", 1)
