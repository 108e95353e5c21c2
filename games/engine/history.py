"""A table as it is stored: its set-up, its shuffles and its moves."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from games.engine.api import AnyGame, JsonObject
from games.engine.position import Position


@dataclass(frozen=True)
class Entry:
    seat: int | None
    move: JsonObject
    # The shuffle that followed this move, if it called for one.
    shuffle: Any = None

    def follow(self, position: Position) -> Position:
        return position.after(self.seat, self.move).dealt(self.shuffle)


@dataclass(frozen=True)
class History:
    game: AnyGame
    options: JsonObject
    seats: int
    first_shuffle: Any
    entries: Sequence[Entry] = ()

    def opening(self) -> Position:
        return Position.begin(self.game, self.options, self.seats).dealt(self.first_shuffle)

    def replay(self) -> Iterator[tuple[Position, Entry, Position]]:
        """Each entry, between the positions before and after it."""
        before = self.opening()
        for entry in self.entries:
            after = entry.follow(before)
            yield before, entry, after
            before = after

    def latest(self) -> Position:
        position = self.opening()
        for entry in self.entries:
            position = entry.follow(position)
        return position
