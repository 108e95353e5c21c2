"""What the classroom needs to know from analysis, which registers itself here."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import datetime

from classroom.models import ClassSession


@dataclass(frozen=True)
class Struggle:
    student_id: int
    text: str
    since: datetime
    # A post to this address shows the moves, secrets included.
    moves_url: str


@dataclass(frozen=True)
class Provider:
    # The students whose latest decisions, in games still in play, are slips.
    struggles: Callable[[ClassSession], list[Struggle]]
    # For a game's key, a number for each student id that has any evidence. Greater is stronger.
    levels: Callable[[Sequence[int], str], dict[int, float]]


provider = Provider(struggles=lambda session: [], levels=lambda student_ids, game: {})


def register(given: Provider) -> None:
    global provider
    provider = given
