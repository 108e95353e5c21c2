"""Turning side guesses, practice, hints and votes into evidence. All of it is safe to do twice."""

from collections.abc import Sequence
from typing import Any

from django.db.models import QuerySet

from analytics.crediting import mark_stale
from analytics.learning.catalog import MEASURES, PATTERNS, SKILLS, assess
from analytics.learning.evidence import RIGHT, RULED_OUT, WRONG, Decision, Evidence, Finding
from analytics.learning.exercises import (
    ASSIGNED,
    CHECKED,
    FITS,
    GAVE_UP,
    HINTS,
    PASSED,
    PRACTICE,
    SIDE_GUESSES,
    VOTES,
    vote_outcome,
)
from analytics.learning.mystic.assessing import arithmetic
from analytics.learning.patterns import CLEAR
from analytics.models import ExerciseReview
from analytics.practice.exercises import marked, puzzle_in
from analytics.reviewing import WORDS
from analytics.stored_words import word_now
from classroom.common.locks import locking
from classroom.models import Exercise, ExerciseKind, SchoolClass
from games.engine.arithmetic.problems import Problem
from games.engine.catalog import GAMES
from games.engine.phrases import Words, joined, phrase

REPEATED = phrase("Not counted for a skill: nothing new was known since the last one there.")
RETRIED = phrase("Not counted for a skill: the student picked this moment to try again.")


def pending() -> QuerySet[ExerciseReview]:
    return ExerciseReview.objects.filter(is_pending=True)


def await_review(exercise: Exercise, **kwargs: Any) -> None:
    ExerciseReview.objects.create(exercise=exercise, class_session_id=exercise.class_session_id)


def credit_exercises_anew(table_id: int, **kwargs: Any) -> None:
    ExerciseReview.objects.filter(exercise__seat__table=table_id).update(is_pending=True)


def mark_all_pending() -> None:
    for class_id in list(SchoolClass.objects.values_list("pk", flat=True)):
        done = Exercise.objects.filter(class_session__school_class=class_id).exclude(done_at=None)
        with locking(class_id):
            unreviewed = done.filter(review=None).values_list("pk", "class_session")
            ExerciseReview.objects.bulk_create(
                ExerciseReview(exercise_id=exercise_id, class_session_id=session_id)
                for exercise_id, session_id in unreviewed
            )
            ExerciseReview.objects.filter(exercise__in=done).update(is_pending=True)


def review_exercises(exercise_ids: Sequence[int]) -> None:
    """The thinking comes before the transaction, because on SQLite every move waits for that."""
    found = Exercise.objects.filter(pk__in=exercise_ids)
    reviews = [_review_of(exercise) for exercise in found.select_related("seat")]
    word_now(reviews, WORDS)
    with locking(*found.values_list("class_session__school_class", flat=True)):
        waiting = pending().filter(pk__in=exercise_ids)
        rows = waiting.values_list(
            "pk", "student", "exercise__student", "exercise__seat__credited_to"
        )
        earlier = {pk: student_id for pk, student_id, *_ in rows}
        owners = {pk: tuple(owner) for pk, _, *owner in rows}
        # One that has changed hands meanwhile stays pending, and the next task reviews it.
        reviews = [each for each in reviews if owners.get(each.pk) == _owner_of(each.exercise)]
        ExerciseReview.objects.bulk_create(
            reviews,
            update_conflicts=True,
            update_fields=["student", "is_pending", "evidence", *WORDS],
            unique_fields=["exercise"],
        )
        mark_stale(
            (student_id, review.class_session_id, review.exercise.done_at)
            for review in reviews
            for student_id in (earlier[review.pk], review.student_id)
            if review.exercise.done_at
        )


def _review_of(exercise: Exercise) -> ExerciseReview:
    review = ExerciseReview(
        exercise=exercise,
        class_session_id=exercise.class_session_id,
        student_id=_student_behind(exercise),
        is_pending=False,
    )
    _FILL_IN[exercise.kind](review, exercise)
    return review


def _owner_of(exercise: Exercise) -> tuple[int, int | None]:
    """Who did it, and whose work their seat is."""
    return exercise.student_id, exercise.seat.credited_to_id if exercise.seat else None


def _student_behind(exercise: Exercise) -> int | None:
    if exercise.seat is not None:
        return exercise.seat.credited_to_id
    return None if exercise.is_shared else exercise.student_id


def _hint(review: ExerciseReview, exercise: Exercise) -> None:
    step = exercise.details["step"]
    review.action = phrase("Asked for step {step} of a hint", step=step)
    review.evidence = {HINTS.key: Finding(HINTS.outcomes[step - 1].key)}


def _side_guess(review: ExerciseReview, exercise: Exercise) -> None:
    assert exercise.seat is not None
    decision = _decision(exercise)
    review.action, review.sentence = decision.verdict.action, decision.verdict.sentence
    review.evidence = {SIDE_GUESSES.key: Finding(FITS.key if exercise.is_right else RULED_OUT.key)}
    same = Exercise.objects.filter(
        seat__table=exercise.seat.table_id,
        student=exercise.student_id,
        details__knowledge=exercise.details["knowledge"],
    )
    if same.filter(pk__lt=exercise.pk).exists():
        review.note = REPEATED
    else:
        review.evidence |= _skills_shown(exercise, decision)


def _practice(review: ExerciseReview, exercise: Exercise) -> None:
    kind, puzzle = puzzle_in(exercise)
    measure = _MEASURE_OF_PUZZLE[exercise.kind]
    action: Words = kind.question(puzzle)
    if exercise.answer is None:
        review.action = action
        review.evidence = {measure.key: Finding(GAVE_UP.key)}
        if exercise.kind != ExerciseKind.PRACTICE:
            # Set work cannot be passed over for something more fun, so this is a sum not known.
            asked, right = Problem.of(tuple(puzzle.snapshot["problem"])), puzzle.snapshot["answer"]
            review.evidence |= arithmetic(asked, right, passed=False, chance=0)
        return
    decision = _decision(exercise)
    review.action = joined(action, decision.verdict.action)
    review.sentence = marked(exercise, exercise.answer).sentence or decision.verdict.sentence
    review.evidence = {measure.key: Finding(RIGHT.key if exercise.is_right else WRONG.key)}
    if exercise.details["source"] == "retry":
        review.note = RETRIED
    else:
        review.evidence |= _skills_shown(exercise, decision, puzzle.lure)


def _vote(review: ExerciseReview, exercise: Exercise) -> None:
    if exercise.answer is None:
        review.action = phrase("Gave no match or guess")
        review.evidence = {VOTES.key: Finding(PASSED.key)}
        return
    decision = _decision(exercise)
    review.action, review.sentence = decision.verdict.action, decision.verdict.sentence
    outcome = vote_outcome(is_right=bool(exercise.is_right), is_sure=exercise.details["is_sure"])
    review.evidence = {VOTES.key: Finding(outcome.key)} | _skills_shown(exercise, decision)


def _decision(exercise: Exercise) -> Decision[Any]:
    assert exercise.answer is not None
    rules = GAMES[exercise.game].exercises
    view = rules.restore(exercise.snapshot)
    return Decision(view, exercise.answer, rules.judge(view, exercise.answer), is_private=True)


def _skills_shown(exercise: Exercise, decision: Decision[Any], lure: float = 0) -> Evidence:
    """Not the counts of real moves, nor choices: nothing was at stake, and the task was given."""
    shown = {}
    for key, finding in assess(exercise.game, decision).evidence.items():
        if key in PATTERNS and finding.outcome != CLEAR.key:
            finding = finding._replace(chance=max(finding.chance, lure))
        if key not in MEASURES and not (key in SKILLS and SKILLS[key].is_choice):
            shown[key] = finding
    return shown


_MEASURE_OF_PUZZLE = {
    ExerciseKind.PRACTICE.value: PRACTICE,
    ExerciseKind.ASSIGNMENT.value: ASSIGNED,
    ExerciseKind.CHECK.value: CHECKED,
}
_FILL_IN = {
    ExerciseKind.HINT.value: _hint,
    ExerciseKind.SIDE_GUESS.value: _side_guess,
    **dict.fromkeys(_MEASURE_OF_PUZZLE, _practice),
    ExerciseKind.VOTE.value: _vote,
}
