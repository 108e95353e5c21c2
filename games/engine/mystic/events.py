"""Entries of a table's log."""

from dataclasses import dataclass

from games.engine.api import Skipped
from games.engine.arithmetic import Card, Match, written_total
from games.engine.mystic.codes import Clue


@dataclass(frozen=True)
class RoundBegan:
    round: int
    seat: int
    kind: str = "round"


@dataclass(frozen=True)
class Played:
    seat: int
    card: Card
    kind: str = "played"


@dataclass(frozen=True)
class Matched:
    seat: int
    cards: Match
    # The target, as it was written.
    total: Card
    kind: str = "matched"


@dataclass(frozen=True)
class WrongSum:
    """A wrong match, for its player's eyes only."""

    seat: int
    cards: Match
    total: Card
    target: Card
    kind: str = "wrong_sum"

    @classmethod
    def of(cls, seat: int, match: Match, target: Card) -> "WrongSum":
        return cls(seat, match, written_total(match, target), target)


@dataclass(frozen=True)
class Missed:
    """All that the others learn of a wrong match."""

    seat: int
    kind: str = "missed"


@dataclass(frozen=True)
class EmptiedHand:
    seat: int
    kind: str = "emptied"


@dataclass(frozen=True)
class Guessed:
    seat: int
    target: int
    clue: Clue
    kind: str = "guessed"


Event = RoundBegan | Played | Matched | WrongSum | Missed | EmptiedHand | Guessed | Skipped
