"""How a report opens: what most needs teaching, to whom, and what to do tomorrow."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from analytics.reports.groups import Group, groups_among
from analytics.reports.highlights import CommonSlip, Example, commonest_slip, slip_to_project
from analytics.reports.needs import Case, Need, needs_among
from analytics.reports.profiles import Profile
from analytics.reports.scopes import Scope
from games.engine.phrases import Words

# These keep the page short, however many needs a class has.
MOST_NAMED_FIRST = 8
MOST_OTHER_NEEDS = 4
MOST_NAMED_IN_ANOTHER = 3
MOST_NAMED_IN_ALL_OTHERS = 9


class Mention(NamedTuple):
    need: Need
    named: list[Case]

    @property
    def unnamed(self) -> int:
        return len(self.need.cases) - len(self.named)


@dataclass(frozen=True)
class Opening:
    # How many students made a decision that counts, and of how many anything can be said.
    played: int
    judged: int
    top: Mention | None
    others: list[Mention]
    # What to talk about when nobody clearly needs help.
    slip: CommonSlip | None
    example: Example | None
    groups: list[Group]

    @property
    def question(self) -> Words:
        if self.top:
            return self.top.need.indicator.question
        return self.slip.skill.question if self.slip else ""


def opening_of(scope: Scope, profiles: Sequence[Profile]) -> Opening:
    """For `analytics/_opening.html`."""
    needs = needs_among(profiles)
    top = Mention(needs[0], needs[0].cases[:MOST_NAMED_FIRST]) if needs else None
    if top:
        slip = None
        example = slip_to_project(
            scope, [each.profile for each in top.need.cases], top.need.indicator
        )
    else:
        slip = commonest_slip(scope, profiles)
        example = slip.example if slip else None
    return Opening(
        played=sum(bool(each.skills) for each in profiles),
        judged=sum(any(level.is_known for level in each.levels.values()) for each in profiles),
        top=top,
        others=_mentions(needs[1:]),
        slip=slip,
        example=example,
        groups=groups_among(scope.school_class, profiles, needs),
    )


def _mentions(needs: Sequence[Need]) -> list[Mention]:
    mentions, room = [], MOST_NAMED_IN_ALL_OTHERS
    for need in needs[:MOST_OTHER_NEEDS]:
        if named := need.cases[: min(MOST_NAMED_IN_ANOTHER, room)]:
            mentions.append(Mention(need, named))
            room -= len(named)
    return mentions
