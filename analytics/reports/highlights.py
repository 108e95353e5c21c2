"""A class session's moves that are worth discussing. Only ended games offer any."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.db.models import QuerySet

from analytics.learning.catalog import OVERALL, SKILLS
from analytics.learning.evidence import WRONG
from analytics.learning.skills import Skill
from analytics.models import Review
from analytics.reports.decisions import with_finding
from analytics.reports.profiles import Profile
from analytics.reports.scopes import Scope


@dataclass(frozen=True)
class CommonSlip:
    skill: Skill
    slips: int
    students: int
    url: str
    example: Review | None


def commonest_slip(scope: Scope, profiles: Sequence[Profile]) -> CommonSlip | None:
    slips = {
        skill: [count for each in profiles if (count := each.count(skill.key, WRONG.key))]
        for skill in SKILLS.values()
        if skill not in OVERALL
    }
    skill = max(slips, key=lambda each: sum(slips[each]))
    if not slips[skill]:
        return None
    url = f"{scope.moves_url}topic={skill.key}&outcome={WRONG.key}"
    example = with_finding(_ended(scope), skill, WRONG).order_by("pk").last()
    return CommonSlip(skill, sum(slips[skill]), len(slips[skill]), url, example)


def finest_move(scope: Scope) -> Review | None:
    return _ended(scope).filter(merit__gt=0).order_by("-merit", "pk").first()


def _ended(scope: Scope) -> QuerySet[Review]:
    assert scope.session is not None
    reviews = scope.session.reviews.exclude(student=None)
    return reviews.exclude(move__table__ended_at=None).select_related("move")
