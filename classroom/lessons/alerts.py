"""Who needs the teacher now."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Literal

from django.db.models import F, Max, Q
from django.utils import timezone
from django.utils.translation import gettext as _

from classroom.common import attendance, insights
from classroom.common.attendance import Person
from classroom.models import ClassSession, ExtraTime, Seat
from games.models import MadeBy, Move

# A student stalls after this many times a usual turn, but never sooner than the shortest stall.
STALL_IN_TURNS = 3
SHORTEST_STALL = 45


@dataclass(frozen=True)
class Alert:
    kind: Literal["offline", "stalling", "timeout", "slips"]
    person: Person
    seat: Seat
    text: str
    moves_url: str = ""

    @property
    def holds_up_table(self) -> bool:
        return self.seat.number in self.seat.table.waiting_for


def alerts_in(session: ClassSession, people: Sequence[Person]) -> list[Alert]:
    """Those who hold up a whole table come first."""
    struggles = insights.provider.struggles(session)
    timeouts = _latest_timeouts(session)
    found: list[Alert] = []
    for person in people:
        seat = person.live_seat
        if seat is None or seat.cover or seat.table.pieces_left[seat.number] is None:
            continue
        if not person.solo_seat:
            found += _about_turns(person, seat, timeouts.get((seat.table_id, seat.number)))
        for each in struggles:
            if each.student_id == person.student.pk and _is_news(person, each.since):
                found.append(Alert("slips", person, seat, each.text, each.moves_url))
    return sorted(found, key=_urgency)


def _urgency(alert: Alert) -> int:
    if alert.kind == "slips":
        return 2
    return 0 if alert.holds_up_table else 1


def _about_turns(person: Person, seat: Seat, timed_out_at: datetime | None) -> Iterator[Alert]:
    table = seat.table
    waited = (table.paused_at or timezone.now()) - table.waiting_since
    if person.attendance and person.attendance.helped_at:
        waited = min(waited, timezone.now() - person.attendance.helped_at)
    if not person.is_online:
        text = _("disconnected") if person.sign_in else _("not signed in")
        yield Alert("offline", person, seat, text)
    elif seat.number in table.waiting_for and waited > _patience(person, seat):
        minutes = waited // timedelta(minutes=1)
        text = _("no move for over {seconds} s").format(seconds=SHORTEST_STALL)
        if minutes:
            text = _("no move for {minutes} min").format(minutes=minutes)
        yield Alert("stalling", person, seat, text)
    elif timed_out_at is not None and _is_news(person, timed_out_at):
        yield Alert("timeout", person, seat, _("ran out of time"))


def _patience(person: Person, seat: Seat) -> timedelta:
    usual = max(STALL_IN_TURNS * seat.table.rules.seconds_a_turn, SHORTEST_STALL)
    share = person.student.extra_time or ExtraTime.DOUBLE
    return timedelta(seconds=usual * share / 100)


def _is_news(person: Person, since: datetime) -> bool:
    helped_at = person.attendance.helped_at if person.attendance else None
    return helped_at is None or since > helped_at


def _latest_timeouts(session: ClassSession) -> dict[tuple[int, int | None], datetime]:
    """By table and seat, for the seats whose last move was the timer's."""
    moves = Move.objects.filter(table__in=attendance.live_tables_in(session))
    by_seat = moves.values_list("table", "seat").annotate(
        last=Max("made_at"), timeout=Max("made_at", filter=Q(made_by=MadeBy.TIMEOUT))
    )
    return {
        (table, seat): last for table, seat, last, _timeout in by_seat.filter(timeout=F("last"))
    }
