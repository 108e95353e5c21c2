"""Which puzzle a student gets next: a new one, an old mistake, or a test of a suspected error."""

from dataclasses import dataclass
from random import Random
from typing import Literal

from django.db.models import Count, QuerySet, TextField
from django.db.models.fields.json import KT
from django.db.models.functions import Cast

from analytics.learning.catalog import PATTERNS
from analytics.learning.patterns import Pattern, is_suspected
from analytics.learning.skills import Skill
from analytics.learning.tracking import Tracker
from analytics.models import Review, Summary
from analytics.practice import mistakes
from analytics.practice.kinds.api import Kind, Order, Puzzle
from analytics.practice.kinds.ladder import rung_after
from classroom.lessons import levels, presets
from classroom.models import ClassSession, Exercise, Student
from classroom.practice.queries import puzzles_of
from games.engine.api import JsonObject, Needs
from games.engine.arithmetic.errors import errors_at
from games.engine.arithmetic.topics.choice import TopicChoice
from games.prepared import prepared

# "retry" is a mistake that the student picked, whose answer they may just have seen.
Source = Literal["new", "mistake", "probe", "retry"]
ROTA: tuple[Source, ...] = ("new", "probe", "mistake")
# Earlier results no longer say much about where the student stands.
RESULTS_REMEMBERED = 100


@dataclass(frozen=True)
class Choice:
    kind: Kind
    puzzle: Puzzle
    source: Source
    # The move that it comes from.
    move: int | None = None
    # The skill that was asked for.
    skill: Skill | None = None

    def details(self) -> JsonObject:
        return {
            "kind": self.kind.key,
            "source": self.source,
            "aim": self.puzzle.aim,
            "lure": self.puzzle.lure,
            "move": self.move,
            "skill": self.skill.key if self.skill else None,
        }


def choose(
    student: Student,
    session: ClassSession,
    kind: Kind,
    rng: Random,
    *,
    skill: Skill | None = None,
    is_shared: bool = False,
) -> Choice:
    """A pair's puzzles say nothing of either partner's own past."""
    latest = _latest_results(student.pk, kind.key, is_shared)
    results = [bool(is_right) for is_right in reversed(latest)]
    count = _count_done.first(student.pk, kind.key, is_shared) or 0
    summary = None if is_shared else _latest_summary.first(student.pk)
    level = summary.levels.get(kind.skills[0].key, [0])[0] if summary else 0
    options = presets.options_for(session, kind.game)
    topic = TopicChoice.in_options(options)
    needs = levels.needs_of(student, topic) if topic and not is_shared else Needs()
    order = Order(rung_after(results, level, kind.top_rung), options, skill, needs.level)

    turn = ROTA[count % len(ROTA)] if summary and skill is None else "new"
    if turn == "mistake" and kind.mistakes and (review := _unused_mistake(student, kind)):
        return Choice(*mistakes.as_puzzle(review), "mistake", move=review.pk)
    suspected = _suspected(summary, kind) if summary and turn != "new" else []
    if topic and skill is None and count % len(ROTA):
        # Only the errors of this topic, and only where the student's own level can show them.
        unknown = errors_at(topic.at(needs.level), needs.errors or topic.topic.errors)
        possible = [PATTERNS[key] for key in unknown if PATTERNS[key].skill in kind.skills]
        suspected = [each for each in suspected if each in possible] or possible
    if suspected and (puzzle := kind.probe(rng.choice(suspected), order, rng)):
        return Choice(kind, puzzle, "probe")
    return Choice(kind, kind.make(order, rng), "new", skill=skill)


def _done(student_id: int, kind: str, is_shared: bool) -> QuerySet[Exercise]:
    done = puzzles_of(student_id).filter(is_shared=is_shared).exclude(done_at=None)
    return done.alias(its_kind=Cast(KT("details__kind"), TextField())).filter(its_kind=kind)


@prepared
def _latest_results(student_id: int, kind: str, is_shared: bool) -> QuerySet[Exercise, bool | None]:
    first_tries = _done(student_id, kind, is_shared).exclude(details__source="retry")
    return first_tries.order_by("-pk").values_list("is_right", flat=True)[:RESULTS_REMEMBERED]


@prepared
def _count_done(student_id: int, kind: str, is_shared: bool) -> QuerySet[Exercise, int]:
    counted = _done(student_id, kind, is_shared).values("student").annotate(count=Count("pk"))
    return counted.values_list("count", flat=True)


@prepared
def _latest_summary(student_id: int) -> QuerySet[Summary]:
    return Summary.objects.filter(student=student_id).order_by("-held_at", "-class_session")[:1]


def _unused_mistake(student: Student, kind: Kind) -> Review | None:
    from_moves = student.exercises.filter(details__source__in=["mistake", "retry"])
    used = [each["move"] for each in from_moves.values_list("details", flat=True)]
    unused = mistakes.worth_retrying(student.reviews.exclude(pk__in=used), kind)
    # A card equal to the target would make it no puzzle.
    too_easy = student.reviews.filter(facts__shortest=1)
    return unused.exclude(pk__in=too_easy).order_by("pk").last()


def _suspected(summary: Summary, kind: Kind) -> list[Pattern]:
    chances = Tracker.from_json(summary.tracker).chances
    return [
        pattern
        for key, pattern in PATTERNS.items()
        if pattern.skill in kind.skills and is_suspected(chances.get(key, []))
    ]
