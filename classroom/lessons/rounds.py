"""Rounds: a class's teams all play at one time, and stop together."""

from typing import NamedTuple

from django.db.models import QuerySet

from classroom.models import AtBell, ClassSession, SessionTable
from games.clocks import seconds_until
from games.prepared import prepared


class Round(NamedTuple):
    number: int
    seconds_left: float


def takes_newcomers(session: ClassSession) -> bool:
    """Once a round is over, the class looks at the projector, and the teacher starts the next."""
    teams = _teams(session.pk)
    return not teams or any(each.table.ended_at is None for each in teams)


def for_new_team(session: ClassSession, seconds: float) -> Round:
    """The round that is being played, or else a new one of this length."""
    teams = _teams(session.pk)
    for each in teams:
        if each.round is not None and each.table.ended_at is None:
            return Round(each.round, seconds_until(each.table.due_at, each.table.paused_at))
    if session.at_bell == AtBell.END and session.seconds_to_bell is not None:
        seconds = min(seconds, session.seconds_to_bell)
    return Round(max((each.round or 0 for each in teams), default=0) + 1, seconds)


@prepared
def _teams(session_id: int) -> QuerySet[SessionTable]:
    teams = SessionTable.objects.filter(class_session=session_id).exclude(round=None)
    return teams.select_related("table")
