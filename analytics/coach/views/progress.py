from datetime import timedelta

from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.timesince import timesince
from django.utils.translation import gettext as _

from analytics.coach.progress import progress_of
from analytics.reports.games_played import played
from classroom import access
from classroom.common import attendance
from classroom.common.errors import CannotDo
from classroom.models import SignIn
from classroom.pages.student_requests import activity, for_student
from games.models import Table

MOST_GAMES_LISTED = 5


@for_student
def my_progress(request: HttpRequest, current: SignIn) -> HttpResponse:
    if attendance.person(current.class_session, current.student).partner:
        raise CannotDo(_("Your progress is just for you. Look when you have a device to yourself."))
    ended = Table.objects.filter(pk__in=played(access.own_ended_seats(current)).values("table"))
    last_games = ended.order_by("-ended_at", "-pk")[:MOST_GAMES_LISTED]
    context = {
        "game": current.class_session.rules,
        "progress": progress_of(current.student),
        "games_played": ended.count(),
        "last_games": [(each, _time_since(each)) for each in last_games],
    }
    return activity(request, "analytics/coach/progress.html", context)


def _time_since(table: Table) -> str:
    """Not a date, as a student's device does not tell its time zone."""
    assert table.ended_at is not None
    if timezone.now() - table.ended_at < timedelta(minutes=1):
        return _("just now")
    return _("%(span)s ago") % {"span": timesince(table.ended_at, depth=1)}
