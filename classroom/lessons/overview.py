"""What a teacher may see of each table at a glance: public facts only."""

from dataclasses import dataclass

from django.db.models import QuerySet

from classroom.common import attendance
from classroom.lessons import presets, records
from classroom.models import ClassSession, Seat, SessionTable
from games.engine.phrases import Words
from games.models import Table


@dataclass(frozen=True)
class PlayerSummary:
    number: int
    name: str
    # None for a computer's own seat.
    seat: Seat | None
    is_to_move: bool
    # None for a player who is out.
    pieces_left: int | None
    # That number, with what it counts.
    pieces: Words
    place: int | None


@dataclass(frozen=True)
class TableSummary:
    number: int
    table: Table
    game: str
    players: list[PlayerSummary]

    @property
    def solo_player(self) -> str:
        return next((player.name for player in self.players if player.seat), "")


def table_summaries(session: ClassSession) -> list[TableSummary]:
    return _summaries(session.tables.filter(is_solo=False))


def solo_summaries(session: ClassSession, *, only_in_play: bool = False) -> list[TableSummary]:
    solo = session.tables.filter(is_solo=True)
    return _summaries(solo.filter(table__ended_at=None) if only_in_play else solo)


def _summaries(placed_tables: QuerySet[SessionTable]) -> list[TableSummary]:
    """Tables in play come first."""
    tables = placed_tables.select_related("table").order_by("number")
    with_players = tables.prefetch_related("table__seats__student", "table__seats__partner")
    summaries = [table_summary(placed) for placed in with_players]
    return sorted(summaries, key=lambda summary: summary.table.ended_at is not None)


def table_summary(placed: SessionTable) -> TableSummary:
    table = placed.table
    names = records.latest_names(table)
    players = [
        PlayerSummary(
            number=number,
            name=names[number],
            seat=seat,
            is_to_move=number in table.waiting_for,
            pieces_left=table.pieces_left[number],
            pieces=table.rules.pieces(table.pieces_left[number] or 0),
            place=table.standings[number] if table.standings else None,
        )
        for number, seat in enumerate(attendance.holders(table))
    ]
    return TableSummary(placed.number, table, presets.describe(table.rules, table.options), players)
