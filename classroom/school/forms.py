from functools import cache
from zoneinfo import available_timezones

from django import forms
from django.utils.translation import gettext_lazy


@cache
def _zones() -> list[tuple[str, str]]:
    return [(name, name.replace("_", " ")) for name in sorted(available_timezones())]


class TimeZoneForm(forms.Form):
    time_zone = forms.ChoiceField(
        label=gettext_lazy("The school’s time zone"),
        choices=_zones,
        help_text=gettext_lazy("It says when a day ends, for the assignments of every class."),
    )
