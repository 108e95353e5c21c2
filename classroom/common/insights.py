"""What the classroom needs to know from analysis, which registers itself here."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from datetime import datetime

from django.db.models import QuerySet

from classroom.models import Exercise, SchoolClass, Student
from games.engine.api import JsonObject, Needs
from games.engine.arithmetic.topics.choice import TopicChoice
from games.engine.phrases import Words
from games.models import Move


@dataclass(frozen=True)
class Struggle:
    """A seat whose latest decisions are slips, or sums that were passed up."""

    table_id: int
    seat: int
    text: Words
    # The number and the time of the first of them.
    first_move: int
    since: datetime


@dataclass(frozen=True)
class FirstTries:
    right: int
    made: int


@dataclass(frozen=True)
class ReportState:
    # It changes whenever one of the class's reports may have.
    stamp: str
    is_in_play: bool


@dataclass(frozen=True)
class TopNeed:
    """What a class most needs teaching, and the labels of those who need it."""

    title: Words
    names: list[str]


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
    # At the tables with these ids. It is asked every second, for a whole school.
    struggles: Callable[[Collection[int]], list[Struggle]]
    # For those of these tables that have been reviewed.
    first_tries: Callable[[Collection[int]], dict[int, FirstTries]]
    # For each of these ids of classes.
    report_states: Callable[[Collection[int]], dict[int, ReportState]]
    # For a game's key, a number for each student id that has any evidence. Greater is stronger.
    levels: Callable[[Sequence[int], str], dict[int, float]]
    # What to deal each of these students in that topic, if the reports know them.
    needs: Callable[[Sequence[int], TopicChoice], dict[int, Needs]]
    conclusions: Callable[[Student, QuerySet[Move], QuerySet[Exercise]], Conclusions]
    # By the class's id, for each class in which somebody needs help.
    needs_help: Callable[[Sequence[SchoolClass]], dict[int, TopNeed]]


provider = Provider(
    struggles=lambda table_ids: [],
    first_tries=lambda table_ids: {},
    report_states=lambda class_ids: dict.fromkeys(class_ids, ReportState("", False)),
    levels=lambda student_ids, game: {},
    needs=lambda student_ids, topic: {},
    conclusions=lambda student, moves, exercises: Conclusions({}, {}, {}, {}),
    needs_help=lambda classes: {},
)


def register(given: Provider) -> None:
    global provider
    provider = given
