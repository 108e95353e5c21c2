"""Each student's level in a lesson's topic. Classmates are never shown it."""

from collections.abc import Sequence

from classroom.common import insights
from classroom.models import Student
from games.engine.api import JsonObject, Needs
from games.engine.arithmetic.topics.choice import TopicChoice


def needs_by_seat(options: JsonObject, seats: Sequence[Sequence[Student | None]]) -> list[Needs]:
    """Each seat comes with those who share it. Empty for a game without a topic."""
    topic = TopicChoice.in_options(options)
    if topic is None:
        return []
    sharing = [[each for each in seat if each is not None] for seat in seats]
    reported = insights.provider.needs([each.pk for seat in sharing for each in seat], topic)
    return [_needs(seat, topic, reported) for seat in sharing]


def needs_of(student: Student, topic: TopicChoice) -> Needs:
    return _needs([student], topic, insights.provider.needs([student.pk], topic))


def _needs(students: list[Student], topic: TopicChoice, reported: dict[int, Needs]) -> Needs:
    """The teacher's word comes before the reports'. A pair plays at the lower of its levels."""
    levels = [
        reported.get(each.pk, Needs()).level or topic.level
        if each.level_shift is None
        else topic.shifted(each.level_shift)
        for each in students
    ]
    errors = reported.get(students[0].pk, Needs()).errors if len(students) == 1 else ()
    return Needs(min(levels, default=None), errors)
