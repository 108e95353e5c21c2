"""What students' work on one assignment shows, apart from what else they did on those days."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from analytics.learning.catalog import SKILLS
from analytics.learning.evidence import Finding
from analytics.models import Summary
from analytics.reports.profiles import Lesson, Profile
from analytics.reports.scopes import Scope
from games.engine.api import JsonObject


def profiles_on(scope: Scope) -> list[Profile]:
    """Their counts are of the assignment alone, and their levels as of their last day on it."""
    evidence: dict[tuple[int, int], list[JsonObject]] = defaultdict(list)
    for reviews in (scope.reviews(), scope.exercise_reviews()):
        for student_id, session_id, found in reviews.values_list(
            "student", "class_session", "evidence"
        ):
            evidence[student_id, session_id].append(found)
    summaries = Summary.objects.filter(
        student__in=scope.students, class_session__in={session_id for _, session_id in evidence}
    )
    lessons: dict[int, list[Lesson]] = defaultdict(list)
    in_order = summaries.select_related("class_session").order_by("held_at", "class_session")
    for summary in in_order.defer("tracker"):
        if own := evidence.get((summary.student_id, summary.class_session_id)):
            earlier = lessons[summary.student_id]
            earlier.append(_part_of(summary, own, earlier[-1].levels if earlier else ()))
    return [Profile(scope.of(each), each, lessons[each.pk]) for each in scope.students]


def _part_of(
    summary: Summary, evidence: Sequence[JsonObject], tested_before: Iterable[str]
) -> Lesson:
    """It has levels only in the skills that the assignment has tested."""
    findings = defaultdict(list)
    for found in evidence:
        # A summary can be a moment behind its reviews.
        for key in found.keys() & summary.counts.keys():
            findings[key].append(Finding(*found[key]))
    counts = {key: Counter(each.outcome for each in own) for key, own in findings.items()}
    loads = {
        key: [sum(each.chance for each in own), sum(each.steps for each in own)]
        for key, own in findings.items()
        if key in SKILLS
    }
    levels = {key: summary.levels[key] for key in (*tested_before, *loads)}
    session = summary.class_session
    when = (session.pk, summary.held_at, session.is_home_practice)
    return Lesson(*when, counts, loads, levels, summary.patterns)
