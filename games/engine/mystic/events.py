"""Entries of a table's log."""

from dataclasses import dataclass

from games.engine.api import Skipped
from games.engine.mystic.cards import Card, Match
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
    total: int
    kind: str = "matched"


@dataclass(frozen=True)
class WrongSum:
    """A wrong match, for its player's eyes only."""

    seat: int
    cards: Match
    total: int
    target: int
    kind: str = "wrong_sum"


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
