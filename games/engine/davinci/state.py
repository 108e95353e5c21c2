"""The whole truth about a game of Da Vinci Code, secrets included."""

from collections.abc import Sequence
from typing import Literal

from games.engine.api import LOG_LENGTH, Status
from games.engine.davinci.events import Event
from games.engine.davinci.tiles import Tile, Value
from games.engine.seats import with_item
from games.engine.values import immutable, replace

# "guess": a call is due. "again": the last call was right, so the player may call or stop.
Phase = Literal["deal", "arrange", "draw", "guess", "again", "place", "reveal", "over"]


@immutable
class Slot:
    """A tile in a row."""

    # Counts the row's tiles in the order in which they arrived, so it gives nothing away.
    id: int
    tile: Tile
    face_up: bool = False
    misses: tuple[Value, ...] = ()


Row = tuple[Slot, ...]


@immutable
class State:
    top: int
    dashes: bool
    rows: tuple[Row, ...]
    cracked: tuple[int, ...]
    pile: tuple[Tile, ...] = ()
    phase: Phase = "deal"
    arranging: tuple[int, ...] = ()
    turn: int = 0
    drawn: Tile | None = None
    # The turn's last call was wrong, so the drawn tile will go in face up.
    missed: bool = False
    log: tuple[Event, ...] = ()
    events: int = 0

    @property
    def still_in(self) -> tuple[int, ...]:
        return tuple(seat for seat, row in enumerate(self.rows) if hidden_count(row))

    def with_row(self, seat: int, row: Row) -> "State":
        return replace(self, rows=with_item(self.rows, seat, row))

    def with_slot(self, seat: int, position: int, slot: Slot) -> "State":
        return self.with_row(seat, with_item(self.rows[seat], position, slot))

    def logged(self, event: Event) -> "State":
        return replace(self, log=(*self.log, event)[-LOG_LENGTH:], events=self.events + 1)


def opening_row(tiles: Sequence[Tile]) -> Row:
    return tuple(Slot(position, tile) for position, tile in enumerate(tiles))


def tiles_of(row: Row) -> list[Tile]:
    return [slot.tile for slot in row]


def hidden_count(row: Row) -> int:
    return len([slot for slot in row if not slot.face_up])


def status(state: State) -> Status:
    match state.phase:
        case "deal":
            return Status(needs_shuffle=True)
        case "arrange":
            return Status(waiting_for=state.arranging, setting_up=True)
        case "over":
            return Status(winner=state.still_in[0])
        case _:
            return Status(waiting_for=(state.turn,))


def scores(state: State) -> list[tuple[int, ...]]:
    # Whoever has a hidden tile is still in, so that needs no score of its own.
    return [(hidden_count(row), state.cracked[seat]) for seat, row in enumerate(state.rows)]


def pieces_left(state: State) -> list[int | None]:
    return [hidden_count(row) or None for row in state.rows]
