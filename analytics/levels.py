"""What to deal a student next in a topic: at which level, and testing for which errors."""

from collections.abc import Collection

from django.db.models import Max

from analytics.learning.mystic.problems import skills_at
from analytics.learning.patterns import DOUBT, is_suspected
from analytics.learning.skills import Level, Status
from analytics.learning.tracking import Tracker
from analytics.models import Summary
from games.engine.api import Needs
from games.engine.arithmetic.topics.choice import TopicChoice


def needs_of(student_ids: Collection[int], choice: TopicChoice) -> dict[int, Needs]:
    """For those who have a report."""
    theirs = Summary.objects.filter(student__in=student_ids)
    latest = theirs.values("student").annotate(last=Max("held_at")).values("last")
    found = theirs.filter(held_at__in=latest).order_by("held_at", "class_session")
    return {
        summary.student_id: Needs(_level(summary, choice), _errors_to_test(summary, choice))
        for summary in found.only("student", "levels", "tracker")
    }


def _level(summary: Summary, choice: TopicChoice) -> int:
    """One below the class's for a student who needs help there, and one above for a secure one."""
    statuses = {
        Level(skill, *summary.levels[skill.key]).status
        for skill in skills_at(choice.at())
        if skill.key in summary.levels
    }
    if Status.NEEDS_HELP in statuses:
        return choice.shifted(-1)
    return choice.shifted(1 if statuses == {Status.SECURE} else 0)


def _errors_to_test(summary: Summary, choice: TopicChoice) -> list[str]:
    """Those that are suspected, and those that have had few chances to show."""
    chances = Tracker.from_json(summary.tracker).chances
    return [
        key
        for key in choice.topic.errors
        if len(chances.get(key, [])) < DOUBT or is_suspected(chances[key])
    ]
