"""Who should play what next, and with whom."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from django.utils.translation import gettext as _

from analytics.learning.catalog import GAME_OF, SUBJECTS
from analytics.learning.patterns import Pattern
from analytics.learning.skills import Status
from analytics.reports.profiles import Profile
from classroom.lessons import presets
from classroom.models import Student
from games.engine.api import MIN_SEATS, AnyGame, Preset


class Member(NamedTuple):
    student: Student
    reason: str
    needs_help: bool = False


@dataclass(frozen=True)
class Group:
    # As classroom.presets.every_preset has it.
    key: str
    game: AnyGame
    preset: Preset
    members: list[Member]

    @property
    def field_value(self) -> str:
        return f"{self.key}={','.join(str(each.student.pk) for each in self.members)}"


def groups_among(profiles: Sequence[Profile], age: int | None) -> list[Group]:
    """Once anyone has played, everyone is in one group. Those who need help come first."""
    offered = presets.every_preset()
    members: dict[str, list[Member]] = defaultdict(list)
    newcomers = []
    for profile in sorted(profiles, key=lambda each: each.focus is None):
        if profile.overall or profile.focus:
            key, reason = _next_step(profile, age, offered)
            members[key].append(Member(profile.student, reason, profile.focus is not None))
        else:
            newcomers.append(Member(profile.student, _("nothing to go on yet")))
    groups = [Group(key, *offered[key], found) for key, found in members.items()]
    if groups:
        min(groups, key=lambda each: each.preset.youngest).members.extend(newcomers)
    for group in groups:
        if len(group.members) == 1:
            _find_partner(group, groups)
    return [each for each in groups if each.members]


def _find_partner(lonely: Group, groups: Sequence[Group]) -> None:
    """Somebody who needs no help, and whose leaving leaves nobody else alone."""
    for other in sorted(groups, key=lambda each: len(each.members)):
        if other is lonely or len(other.members) == MIN_SEATS:
            continue
        for member in other.members:
            if not member.needs_help:
                other.members.remove(member)
                lonely.members.append(Member(member.student, _("as a partner")))
                return


def _next_step(
    profile: Profile, age: int | None, offered: dict[str, tuple[AnyGame, Preset]]
) -> tuple[str, str]:
    if focus := profile.focus:
        skill = focus.skill if isinstance(focus, Pattern) else focus
        return f"{GAME_OF[skill.key]}:{skill.preset}", str(focus.title).lower()
    weakest = min(profile.overall, key=lambda each: each.level.estimate)
    game = GAME_OF[weakest.skill.key]
    if weakest.level.status != Status.SECURE:
        return f"{game}:{weakest.skill.preset}", _("more practice")
    harder = [f"{game}:{key}" for key in SUBJECTS[game].stretch]
    suitable = (key for key in harder if age is None or offered[key][1].youngest <= age)
    return next(suitable, harder[-1]), _("ready for more")
