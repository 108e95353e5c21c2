"""Entries of a table's log. All of them are public."""

from dataclasses import dataclass

from games.engine.api import Skipped
from games.engine.davinci.tiles import Value


@dataclass(frozen=True)
class Drew:
    seat: int
    color: str
    kind: str = "drew"


@dataclass(frozen=True)
class Called:
    seat: int
    target: int
    position: int
    color: str
    value: Value
    correct: bool
    kind: str = "called"


@dataclass(frozen=True)
class Stopped:
    seat: int
    kind: str = "stopped"


@dataclass(frozen=True)
class Showed:
    """A player turned up a tile of their own, after a wrong call."""

    seat: int
    color: str
    value: Value
    kind: str = "showed"


@dataclass(frozen=True)
class WentOut:
    seat: int
    kind: str = "out"


Event = Drew | Called | Stopped | Showed | WentOut | Skipped
