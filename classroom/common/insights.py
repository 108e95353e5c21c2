"""What the classroom needs to know from analysis, which registers itself here."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import datetime

from django.db.models import QuerySet

from classroom.models import ClassSession, Exercise, Student
from games.engine.api import JsonObject
from games.models import Move


@dataclass(frozen=True)
class Struggle:
    student_id: int
    text: str
    since: datetime
    # A post to this address shows the moves, secrets included.
    moves_url: str


@dataclass(frozen=True)
class Conclusions:
    """For an export: verdicts by the id of a move or exercise, and summaries by the session's."""

    moves: dict[int, JsonObject]
    exercises: dict[int, JsonObject]
    summaries: dict[int, JsonObject]
    # The same for a class that the student has left, without what rests on their later work.
    former_summaries: dict[int, JsonObject]


@dataclass(frozen=True)
class Provider:
    # The students whose latest decisions, in games still in play, are slips.
    struggles: Callable[[ClassSession], list[Struggle]]
    # For a game's key, a number for each student id that has any evidence. Greater is stronger.
    levels: Callable[[Sequence[int], str], dict[int, float]]
    conclusions: Callable[[Student, QuerySet[Move], QuerySet[Exercise]], Conclusions]


provider = Provider(
    struggles=lambda session: [],
    levels=lambda student_ids, game: {},
    conclusions=lambda student, moves, exercises: Conclusions({}, {}, {}, {}),
)


def register(given: Provider) -> None:
    global provider
    provider = given
