"""Who needs the teacher now."""

from collections.abc import Iterator
from datetime import datetime, timedelta
from typing import Literal, NamedTuple

from django.utils import timezone
from django.utils.text import slugify
from django.utils.translation import gettext as _

from classroom.lessons.board.overview import Holder, TableSummary
from classroom.lessons.board.rooms import Member, Room
from classroom.models import ExtraTime
from games.clocks import seconds_until
from games.engine.catalog import GAMES

# A student stalls after this many times a usual turn, but never sooner than the shortest stall.
STALL_IN_TURNS = 3
SHORTEST_STALL = 45

Kind = Literal["offline", "stalling", "timeout", "slips"]


class Alert(NamedTuple):
    kind: Kind
    text: str
    student_id: int
    name: str
    table_id: int
    table_number: int
    seat_id: int
    seat_number: int
    holds_up_table: bool
    is_in_team: bool

    @property
    def element_id(self) -> str:
        return f"alert-{self.kind}-{self.student_id}-{slugify(self.text)}"


def alerts_in(room: Room) -> list[Alert]:
    """Those who hold up a whole table come first."""
    now = timezone.now()
    found = []
    for member, table, holder in room.seated:
        for kind, text in _troubles(room, member, table, holder, now):
            alert = Alert(
                kind=kind,
                text=text,
                student_id=member.id,
                name=member.name,
                table_id=table.id,
                table_number=table.number,
                seat_id=holder.seat_id,
                seat_number=holder.number,
                holds_up_table=kind != "slips" and holder.number in table.to_move,
                is_in_team=table.is_team,
            )
            found.append(alert)
    return sorted(found, key=lambda alert: (alert.kind == "slips", not alert.holds_up_table))


def _troubles(
    room: Room, member: Member, table: TableSummary, holder: Holder, now: datetime
) -> Iterator[tuple[Kind, str]]:
    if holder.cover or table.turn.pieces_left[holder.number] is None:
        return
    seat = (table.id, holder.number)
    if not table.is_solo:
        if not member.is_online:
            yield "offline", _("disconnected") if member.is_signed_in else _("not signed in")
        elif stall := _stall(member, table, holder.number, now):
            yield "stalling", stall
        elif seat in room.timeouts and _is_news(member, room.timeouts[seat]):
            yield "timeout", _("ran out of time")
    for struggle in room.struggles.get(seat, ()):
        if struggle.first_move >= holder.first_move and _is_news(member, struggle.since):
            yield "slips", str(struggle.text)


def _stall(member: Member, table: TableSummary, seat: int, now: datetime) -> str:
    turn = table.turn
    if seat not in turn.waiting_for:
        return ""
    waited = (turn.paused_at or now) - turn.waiting_since
    if table.is_team:
        left = seconds_until(turn.due_at, turn.paused_at)
        waited = timedelta(seconds=turn.clock_at_moves[seat] - left)
    if member.helped_at:
        waited = min(waited, now - member.helped_at)
    usual = max(STALL_IN_TURNS * GAMES[table.game].seconds_a_turn, SHORTEST_STALL)
    if waited.total_seconds() <= usual * (member.extra_time or ExtraTime.DOUBLE) / 100:
        return ""
    if minutes := waited // timedelta(minutes=1):
        return _("no move for {minutes} min").format(minutes=minutes)
    return _("no move for over {seconds} s").format(seconds=SHORTEST_STALL)


def _is_news(member: Member, since: datetime) -> bool:
    return member.helped_at is None or since > member.helped_at
