"""What analysis adds to the export of everything about a student."""

from django.db.models import QuerySet

from analytics.learning.catalog import PATTERNS, SKILLS
from analytics.learning.skills import Level, percent
from analytics.models import ExerciseReview, Review, Summary
from classroom.common.insights import Conclusions
from classroom.models import Exercise, Student
from games.engine.api import JsonObject
from games.models import Move


def conclusions(
    student: Student, moves: QuerySet[Move], exercises: QuerySet[Exercise]
) -> Conclusions:
    of_moves = Review.objects.filter(move__in=moves)
    of_exercises = ExerciseReview.objects.filter(exercise__in=exercises, is_pending=False)
    summaries = {each.class_session_id: _summary(each) for each in student.summaries.all()}
    mixed = Summary.objects.filter(student=student).resting_on_later_work_elsewhere()
    counts_only = {
        session_id: {"counts": counts, "levels": {}, "patterns": {}}
        for session_id, counts in mixed.values_list("class_session", "counts")
    }
    return Conclusions(
        moves={each.pk: _verdict(each) | {"facts": each.facts} for each in of_moves},
        exercises={each.pk: _verdict(each) for each in of_exercises},
        summaries=summaries,
        former_summaries=summaries | counts_only,
    )


def _verdict(review: Review | ExerciseReview) -> JsonObject:
    return {
        "action": str(review.action),
        "sentence": str(review.sentence),
        "note": str(review.note),
        "counts_as": {indicator: finding[0] for indicator, finding in review.evidence.items()},
    }


def _summary(summary: Summary) -> JsonObject:
    return {
        "counts": summary.counts,
        "levels": {key: _level(Level(SKILLS[key], *each)) for key, each in summary.levels.items()},
        "patterns": {
            key: {"title": str(PATTERNS[key].title), "shown": shown, "chances": chances}
            for key, (shown, chances) in summary.patterns.items()
        },
    }


def _level(level: Level) -> JsonObject:
    described = {"title": str(level.skill.title), "status": str(level.status.value)}
    # As on the pages, too little evidence gives no figure.
    shares = {"estimate": level.estimate, "low": level.low, "high": level.high}
    return described | {
        name: percent(share) if level.is_known else None for name, share in shares.items()
    }
