"""Which puzzle a student gets next: a new one, an old mistake, or a test of a suspected error."""

from dataclasses import dataclass
from random import Random
from typing import Literal

from analytics.learning.catalog import PATTERNS
from analytics.learning.patterns import Pattern, is_suspected
from analytics.learning.skills import Skill
from analytics.learning.tracking import Tracker
from analytics.models import Review, Summary
from analytics.practice import mistakes
from analytics.practice.kinds.api import Kind, Order, Puzzle
from analytics.practice.kinds.ladder import rung_after
from classroom.lessons import presets
from classroom.models import ClassSession, ExerciseKind, Student
from games.engine.api import JsonObject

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
    done = student.exercises.filter(
        kind=ExerciseKind.PRACTICE, details__kind=kind.key, is_shared=is_shared
    ).exclude(done_at=None)
    latest = done.exclude(details__source="retry").order_by("-pk")[:RESULTS_REMEMBERED]
    results = [bool(each) for each in latest.values_list("is_right", flat=True)][::-1]
    summaries = Summary.objects.filter(student=student).order_by("held_at", "class_session")
    summary = None if is_shared else summaries.last()
    level = summary.levels.get(kind.skills[0].key, [0])[0] if summary else 0
    options = presets.options_for(session, kind.game)
    order = Order(rung_after(results, level, kind.top_rung), options, skill)

    turn = ROTA[done.count() % len(ROTA)] if summary and skill is None else "new"
    if turn == "mistake" and (review := _unused_mistake(student, kind)):
        return Choice(*mistakes.as_puzzle(review), "mistake", move=review.pk)
    suspected = _suspected(summary, kind) if summary and turn != "new" else []
    if suspected and (puzzle := kind.probe(rng.choice(suspected), order, rng)):
        return Choice(kind, puzzle, "probe")
    return Choice(kind, kind.make(order, rng), "new", skill=skill)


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
