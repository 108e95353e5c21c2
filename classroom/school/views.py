from django.contrib import messages
from django.http import HttpRequest
from django.utils.translation import gettext as _

from classroom.common.errors import CannotDo
from classroom.pages.buttons import button
from classroom.school import actions
from classroom.school.forms import TimeZoneForm


@button
def set_time_zone(request: HttpRequest) -> None:
    form = TimeZoneForm(request.POST)
    if not form.is_valid():
        raise CannotDo(_("Choose a time zone from the list."))
    actions.set_time_zone(form.cleaned_data["time_zone"])
    messages.success(request, _("The school’s time zone is saved."))
