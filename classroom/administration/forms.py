from functools import cache
from typing import Any
from zoneinfo import available_timezones

from django import forms
from django.conf import settings
from django.db.models import QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from classroom.classes.forms import TidyField
from classroom.models import School, SchoolClass, Teacher
from classroom.privacy.actions import retention

LONGEST_RETENTION_DAYS = 3650
MOST_PLACES = 200


@cache
def _zones() -> list[tuple[str, str]]:
    return [(name, name.replace("_", " ")) for name in sorted(available_timezones())]


class SettingsForm(forms.Form):
    name = TidyField(
        label=gettext_lazy("The school’s name"),
        help_text=gettext_lazy("The login page and the privacy page show it."),
        max_length=120,
        required=False,
    )
    time_zone = forms.ChoiceField(
        label=gettext_lazy("The school’s time zone"),
        choices=_zones,
        help_text=gettext_lazy("It says when a day ends, for the assignments of every class."),
    )
    retention_days = forms.IntegerField(
        label=gettext_lazy("Days for which students’ work is kept"),
        help_text=gettext_lazy(
            "Leave it empty to keep everything. 400 days keeps a school year and the summer."
        ),
        min_value=1,
        max_value=LONGEST_RETENTION_DAYS,
        required=False,
    )

    def __init__(self, school: School, data: Any) -> None:
        days = school.retention_days
        initial = {"name": school.name, "time_zone": school.zone.key, "retention_days": days}
        super().__init__(data, initial=initial)
        self._school = school
        if settings.RETENTION_DAYS:
            self.fields["retention_days"].disabled = True
            self.fields["retention_days"].help_text = _("Whoever runs the server has set this.")

    def clean_retention_days(self) -> int | None:
        if settings.RETENTION_DAYS:
            return self._school.chosen_retention_days
        days: int | None = self.cleaned_data["retention_days"]
        if days and days != self._school.retention_days:
            self._confirm_losses(days)
        return days

    def _confirm_losses(self, days: int) -> None:
        losses = retention.losses_at(days)
        # The box is named for its period, so a tick for one period confirms no other.
        box = f"erases_after_{days}"
        if not any(losses) or box in self.data:
            return
        self.fields = self.fields | {
            box: forms.BooleanField(label=_("I understand that this cannot be undone"))
        }
        warning = _(
            "This erases old work for good, within minutes. Lessons and days of work at home: "
            "{lessons}. Assignments: {assignments}. Students: {students}. "
            "Tick the box to go on."
        )
        raise forms.ValidationError(warning.format(**losses._asdict()))


class InviteForm(forms.Form):
    places = forms.IntegerField(
        label=gettext_lazy("How many teachers may use it"),
        initial=1,
        min_value=1,
        max_value=MOST_PLACES,
    )


class RolesForm(forms.Form):
    is_administrator = forms.BooleanField(
        label=gettext_lazy("Administrator"),
        help_text=gettext_lazy("Looks after accounts and settings, and can download a backup."),
        required=False,
    )
    is_coach = forms.BooleanField(
        label=gettext_lazy("Math coach"),
        help_text=gettext_lazy("Sees how every class stands in each skill, with no names."),
        required=False,
    )


class HandOverForm(forms.Form):
    def __init__(
        self, classes: QuerySet[SchoolClass], teachers: QuerySet[Teacher], data: Any
    ) -> None:
        super().__init__(data)
        self.fields["classes"] = forms.ModelMultipleChoiceField(
            classes, error_messages={"required": _("Tick at least one class first.")}
        )
        self.fields["receiver"] = forms.ModelChoiceField(
            teachers, label=_("Hand the ticked classes to"), empty_label=_("Choose a teacher")
        )
