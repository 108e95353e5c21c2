"""How classes did on a topic's checks, before and after."""

import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from statistics import fmean, stdev
from typing import NamedTuple

from classroom.assignments.progress import Progress, progress_in
from classroom.models import AssignedWork, SchoolClass, Student, Task

# With fewer, their spread says too little for a range.
FEWEST_FOR_A_RANGE = 5
# Student's t for a range of 95%, from so many degrees of freedom up.
_T_FROM = {4: 2.78, 5: 2.57, 6: 2.45, 7: 2.36, 8: 2.31, 9: 2.26, 10: 2.23, 12: 2.18}
_T_FROM |= {15: 2.13, 20: 2.09, 30: 2.04, 60: 2.0}
# Even students who all gain alike might have gained another problem or so on another day.
LEAST_SPREAD = 1.0


class Pair(NamedTuple):
    """One student's right answers in their first check on the topic, and in their last."""

    student_id: int
    before: int
    after: int


@dataclass(frozen=True)
class Change:
    # None for several classes together.
    school_class: SchoolClass | None
    pairs: list[Pair]
    # Those who have finished only one check.
    unpaired: list[Progress]

    @property
    def before(self) -> float:
        return fmean(each.before for each in self.pairs)

    @property
    def after(self) -> float:
        return fmean(each.after for each in self.pairs)

    @property
    def gain(self) -> float:
        return self.after - self.before

    @property
    def likely_range(self) -> tuple[float, float] | None:
        count = len(self.pairs)
        if count < FEWEST_FOR_A_RANGE:
            return None
        spread = max(stdev(each.after - each.before for each in self.pairs), LEAST_SPREAD)
        t = _T_FROM[max(each for each in _T_FROM if each < count)]
        reach = t * spread / math.sqrt(count)
        return self.gain - reach, self.gain + reach

    @property
    def direction(self) -> str:
        """Empty unless the whole range lies on one side of no change."""
        low, high = self.likely_range or (0, 0)
        if low > 0:
            return "up"
        return "down" if high < 0 else ""

    @property
    def only_score(self) -> float:
        return fmean(each.right for each in self.unpaired)


@dataclass(frozen=True)
class Comparison:
    by_class: list[Change]
    first_day: date
    last_day: date

    @property
    def together(self) -> Change:
        """A student who is in two of the classes counts once."""
        pairs = {pair.student_id: pair for each in self.by_class for pair in each.pairs}
        unpaired = {one.work.student_id: one for each in self.by_class for one in each.unpaired}
        return Change(None, list(pairs.values()), list(unpaired.values()))


def compare(classes: Sequence[SchoolClass], topic_key: str) -> Comparison | None:
    """None until somebody has finished a check."""
    current = Student.objects.filter(archived_at=None)
    listed = {(class_id, student.pk) for class_id, student in current.by_class(classes)}
    # A student who has moved brings the check that they took in their old class.
    works = AssignedWork.objects.filter(
        student__in=current.in_classes(classes),
        assignment__task=Task.CHECK,
        assignment__options__topic=topic_key,
    )
    finished = [
        each for each in progress_in(works) if each.is_finished and not each.work.is_excused
    ]
    if not finished:
        return None
    finished.sort(key=lambda each: (each.assignment.starts_on, each.assignment.pk))
    by_class = [
        _change(each, [one for one in finished if (each.pk, one.work.student_id) in listed])
        for each in classes
    ]
    return Comparison(by_class, finished[0].assignment.starts_on, finished[-1].assignment.starts_on)


def _change(school_class: SchoolClass, in_order: Sequence[Progress]) -> Change:
    by_student = defaultdict(list)
    for each in in_order:
        by_student[each.work.student_id].append(each)
    pairs = [Pair(pk, own[0].right, own[-1].right) for pk, own in by_student.items() if own[1:]]
    return Change(school_class, pairs, [own[0] for own in by_student.values() if not own[1:]])
