"""What a teacher may see of each table at a glance: public facts only, fit to project."""

from dataclasses import dataclass

from classroom.attendance import player_names
from classroom.models import ClassSession
from games.models import Table


@dataclass(frozen=True)
class PlayerSummary:
    name: str
    is_to_move: bool
    place: int | None


@dataclass(frozen=True)
class TableSummary:
    number: int
    table: Table
    players: list[PlayerSummary]


def table_summaries(session: ClassSession) -> list[TableSummary]:
    """Tables in play come first."""
    tables = session.tables.select_related("table").prefetch_related("table__seats__student")
    summaries = [
        TableSummary(placed.number, placed.table, _players(placed.table))
        for placed in tables.order_by("number")
    ]
    return sorted(summaries, key=lambda summary: summary.table.ended_at is not None)


def _players(table: Table) -> list[PlayerSummary]:
    players = [
        PlayerSummary(
            name=name,
            is_to_move=seat in table.waiting_for,
            place=table.standings[seat] if table.standings else None,
        )
        for seat, name in enumerate(player_names(table))
    ]
    return sorted(players, key=lambda player: player.place or 0)
