"""The rows of each export, from the same reports as the pages.

Programs read them, so they are to be made with English active. Only prose is in `language`.
"""

from collections.abc import Iterator

from django.utils import timezone

from analytics.exports.files import Row
from analytics.learning import exercises
from analytics.learning.catalog import LAST_COLUMNS
from analytics.learning.evidence import Indicator, Measure
from analytics.learning.skills import Skill, percent
from analytics.models import ExerciseReview, Review
from analytics.reports.decisions import IS_SAFE_TO_SHOW, Judged, exercises_in_order, in_order
from analytics.reports.profiles import Profile, SkillReport, profiles_in, skills_among
from analytics.reports.scopes import Scope
from analytics.reports.tallies import tally
from classroom.models import Student
from games.engine.catalog import GAMES

_WHO = ["School id", "Student"]
# These come last, so that a program that counts columns from the left finds the others in place.
_NAME_PARTS = ["First name", "Last name"]


def summary_rows(scope: Scope) -> Iterator[Row]:
    profiles = profiles_in(scope)
    skills = skills_among(profiles)
    offered = [each for subject in scope.subjects.values() for each in subject.measures]
    # Summaries do not count exercises by game.
    offered += [] if scope.game else exercises.MEASURES
    measures = [each for each in offered if tally(each, scope, profiles).total]
    yield [
        *_WHO,
        "Patterns to check",
        *(heading for skill in skills for heading in _skill_headings(skill)),
        *(heading for measure in measures for heading in _measure_headings(measure)),
        *_NAME_PARTS,
    ]
    for profile in profiles:
        yield [
            *_who(profile.student, scope),
            "; ".join(str(each.pattern.title) for each in profile.patterns) or None,
            *(
                cell
                for skill in skills
                for cell in _skill_cells(skill, profile.skills.get(skill.key))
            ),
            *(cell for measure in measures for cell in _measure_cells(measure, profile)),
            *_name_parts(profile.student),
        ]


def decision_rows(scope: Scope, language: str | None) -> Iterator[Row]:
    """Of ended games only, since a verdict gives away cards or tiles."""
    indicators: list[Indicator] = []
    for subject in scope.subjects.values():
        indicators += [*subject.measures, *subject.skills, *subject.patterns]
    indicators = [each for each in (*indicators, *exercises.MEASURES) if each not in LAST_COLUMNS]
    # These come last too, and only if the class has met them.
    met = {key for counts in scope.summaries().values_list("counts", flat=True) for key in counts}
    last = [each for each in LAST_COLUMNS if each.key in met]
    where = ["Date", "Game", "Table", "Move"]
    titles = [str(indicator.title) for indicator in indicators]
    yield [
        *_WHO,
        *where,
        "Decision",
        "Verdict",
        "Note",
        *titles,
        *_NAME_PARTS,
        *(str(each.title) for each in last),
        "Where",
    ]
    for review in in_order(scope.reviews().exclude(move__table__ended_at=None)).iterator():
        table = review.move.table
        place: Row = [table.rules.title, table.in_session.number, review.move.number]
        yield [*_decision_row(review, scope, place, indicators, language), *_ending(review, last)]
    for each in exercises_in_order(scope.exercise_reviews().filter(IS_SAFE_TO_SHOW)).iterator():
        seat = each.exercise.seat
        place = [
            GAMES[each.exercise.game].title,
            seat.table.in_session.number if seat else None,
            None,
        ]
        yield [*_decision_row(each, scope, place, indicators, language), *_ending(each, last)]


def _decision_row(
    review: Review | ExerciseReview,
    scope: Scope,
    place: Row,
    indicators: list[Indicator],
    language: str | None,
) -> Row:
    assert review.student is not None
    assert review.class_session is not None
    return [
        *_who(review.student, scope),
        timezone.localdate(review.class_session.started_at),
        *place,
        review.action.in_language(language),
        review.sentence.in_language(language) or None,
        review.note.in_language(language) or None,
        *_outcomes(review, indicators),
        *_name_parts(review.student),
    ]


def _ending(review: Review | ExerciseReview, indicators: list[Indicator]) -> Row:
    assert review.class_session is not None
    where = "at home" if review.class_session.is_home_practice else "in class"
    return [*_outcomes(review, indicators), where]


def _outcomes(review: Review | ExerciseReview, indicators: list[Indicator]) -> Row:
    outcomes = (Judged(review).outcome_on(indicator) for indicator in indicators)
    return [str(outcome.label) if outcome else None for outcome in outcomes]


def _who(student: Student, scope: Scope) -> Row:
    school_id = "" if student.pk in scope.moved_away else student.external_id
    return [school_id or None, student.full_label]


def _name_parts(student: Student) -> Row:
    return [student.given, student.family or None]


def _skill_headings(skill: Skill) -> list[str]:
    parts = ["status", "estimate %", "low %", "high %", skill.outcomes[0].label, "decisions"]
    if skill.is_graded:
        parts.append("difficulty")
    return [f"{skill.title}: {part}" for part in parts]


def _skill_cells(skill: Skill, report: SkillReport | None) -> Row:
    if report is None:
        return [None] * len(_skill_headings(skill))
    level = report.level
    # As on the pages, too little evidence gives no figure.
    shares = [
        percent(each) if level.is_known else None
        for each in (level.estimate, level.low, level.high)
    ]
    effort = report.effort
    difficulty = [round(effort.difficulty, 1)] if skill.is_graded else []
    return [level.status.value, *shares, effort.passed, effort.tested, *difficulty]


def _measure_headings(measure: Measure) -> list[str]:
    counts = [f"{measure.title}: {outcome.label}" for outcome in measure.outcomes]
    return [f"{measure.title}: %", *counts] if measure.accuracy_of else counts


def _measure_cells(measure: Measure, profile: Profile) -> Row:
    counted = tally(measure, profile.scope, [profile])
    counts = [count if counted.total else None for count in counted.counts.values()]
    return [counted.percent, *counts] if measure.accuracy_of else counts
