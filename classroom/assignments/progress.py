"""How far each student is with an assignment, and their score."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime
from typing import Any, NamedTuple

from django.db.models import F, Q, QuerySet, TextChoices
from django.utils.translation import gettext_lazy

from classroom.common import insights
from classroom.models import AssignedWork, Assignment, School, Scoring, SessionTable, Task
from classroom.models.assignments import is_still_in_class
from games.sql import among

# A game's minutes count while the student works: at most this long for each problem.
MOST_SECONDS_A_PROBLEM = 90


class Status(TextChoices):
    LATE = "late", gettext_lazy("Late")
    NOT_STARTED = "not_started", gettext_lazy("Not started")
    STARTED = "started", gettext_lazy("Started")
    DONE_LATE = "done_late", gettext_lazy("Done late")
    DONE = "done", gettext_lazy("Done")
    EXCUSED = "excused", gettext_lazy("Excused")


class _Work(NamedTuple):
    """The fields of an `AssignedWork`. A year has thousands, and models take long to make."""

    pk: int
    assignment_id: int
    student_id: int
    due_on: date
    closes_on: date
    is_excused: bool
    answers: int
    right_answers: int
    last_answer_at: datetime | None
    is_on_paper: bool
    was_at_home: bool


@dataclass
class Progress:
    assignment: Assignment
    work: _Work
    today: date
    # In the assignment's own unit: problems, minutes or games.
    amount_done: float
    has_started: bool
    first_tries: int
    right: int
    finished_on: date | None

    @property
    def done(self) -> int:
        return min(int(self.amount_done), self.assignment.amount)

    @property
    def is_finished(self) -> bool:
        return self.finished_on is not None

    @property
    def is_past_due(self) -> bool:
        return self.today > self.work.due_on

    @property
    def status(self) -> Status:
        if self.work.is_excused:
            return Status.EXCUSED
        if self.finished_on is not None:
            # A paper's score is often entered days after it was written.
            is_late = self.finished_on > self.work.due_on and not self.work.is_on_paper
            return Status.DONE_LATE if is_late else Status.DONE
        if self.is_past_due:
            return Status.LATE
        return Status.STARTED if self.has_started else Status.NOT_STARTED

    @property
    def score(self) -> float | None:
        """In percent, of the whole assignment. The student's level plays no part in it."""
        if self.work.is_excused or not self.has_started:
            return None
        if self.assignment.is_check and not self.is_finished:
            # It may have been cut short by the lesson, and a low grade would be untrue.
            return None
        share = self.done / self.assignment.amount
        if self.assignment.scoring == Scoring.ACCURACY:
            if not self.first_tries:
                return None
            share *= self.right / self.first_tries
        return round(100 * share, 1)


class _Game(NamedTuple):
    table_id: int
    options: Any
    problems: Any
    clock_at_moves: Any
    last_move_at: datetime
    ended_at: datetime | None
    ended_early: bool


def progress_in(works: QuerySet[AssignedWork]) -> list[Progress]:
    school = School.current()
    today = school.today
    rows = [_Work(*row) for row in works.order_by("pk").values_list(*_Work._fields)]
    assignments = Assignment.objects.in_bulk({each.assignment_id for each in rows})
    games = _games_of([each.pk for each in rows if assignments[each.assignment_id].is_played])
    tries = insights.provider.first_tries([each.table_id for own in games.values() for each in own])
    found = []
    for work in rows:
        assignment = assignments[work.assignment_id]
        if assignment.is_played:
            own = games.get(work.pk, [])
            done, finished_at = _played(assignment, own)
            reviewed = [tries[each.table_id] for each in own if each.table_id in tries]
            made, right = sum(each.made for each in reviewed), sum(each.right for each in reviewed)
        else:
            done = made = work.answers
            right = work.right_answers
            finished_at = work.last_answer_at if done >= assignment.amount else None
        finished_on = school.day_of(finished_at) if finished_at else None
        has_started = bool(done or made)
        found.append(Progress(assignment, work, today, done, has_started, made, right, finished_on))
    return found


def progress_of(work: AssignedWork) -> Progress:
    (found,) = progress_in(AssignedWork.objects.filter(pk=work.pk))
    return found


def _games_of(work_ids: Sequence[int]) -> dict[int, list[_Game]]:
    """Without those that the teacher has voided, or credited to somebody else."""
    if not work_ids:
        return {}
    placed = SessionTable.objects.filter(
        work__in=among(work_ids), table__seats__credited_to=F("work__student")
    )
    columns = ("pk", "options", "pieces_left", "clock_at_moves", "waiting_since", "ended_at")
    rows = placed.values_list("work", *(f"table__{each}" for each in (*columns, "ended_early")))
    games = defaultdict(list)
    for work_id, *game in rows.order_by("table").distinct():
        games[work_id].append(_Game(*game))
    return games


def _played(assignment: Assignment, games: Sequence[_Game]) -> tuple[float, datetime | None]:
    """How much they come to, and when that became enough."""
    done, finished_at = 0.0, None
    for game in games:
        if assignment.task == Task.MINUTES:
            done += _seconds_worked(assignment, game) / 60
        else:
            done += game.ended_at is not None and not game.ended_early
        if finished_at is None and done >= assignment.amount:
            finished_at = game.last_move_at
    return done, finished_at


def _seconds_worked(assignment: Assignment, game: _Game) -> float:
    assert assignment.rules.team_play is not None
    length, left = assignment.rules.team_play.seconds(game.options), game.clock_at_moves[0]
    # The clock mostly stops a student in the middle of a problem.
    if game.ended_at is not None and left <= MOST_SECONDS_A_PROBLEM:
        left = 0
    return float(min(length - left, MOST_SECONDS_A_PROBLEM * game.problems[0]))


@dataclass(frozen=True)
class Overview:
    assignment: Assignment
    counts: Counter[Status]

    @property
    def done(self) -> int:
        return self.counts[Status.DONE] + self.counts[Status.DONE_LATE]

    @property
    def started(self) -> int:
        return self.counts[Status.STARTED]

    @property
    def late(self) -> int:
        return self.counts[Status.LATE]

    @property
    def expected(self) -> int:
        return self.counts.total() - self.counts[Status.EXCUSED]


def works_in(assignments: Sequence[Assignment]) -> QuerySet[AssignedWork]:
    """Of those who are still in the class, and in an archived class of those who moved on too."""
    is_in_class = is_still_in_class() & Q(student__archived_at=None)
    has_moved_on = Q(student__listed_at__gte=F("assignment__school_class__archived_at"))
    works = AssignedWork.objects.filter(assignment__in=among(each.pk for each in assignments))
    return works.filter(is_in_class | has_moved_on)


def overviews_of(assignments: Sequence[Assignment]) -> list[Overview]:
    overviews = {each.pk: Overview(each, Counter()) for each in assignments}
    for each in progress_in(works_in(assignments)) if assignments else ():
        overviews[each.assignment.pk].counts[each.status] += 1
    return list(overviews.values())


def outstanding_in(class_ids: Sequence[int]) -> list[Overview]:
    """What has begun, and is either not yet due or still open for somebody who is late."""
    today = School.current().today
    still_open = AssignedWork.objects.open_on(today).filter(assignment__school_class__in=class_ids)
    assignments = Assignment.objects.filter(pk__in=still_open.values("assignment"))
    overviews = overviews_of(list(assignments.order_by("due_on", "pk")))
    return [
        each for each in overviews if each.assignment.due_on >= today or each.done < each.expected
    ]
