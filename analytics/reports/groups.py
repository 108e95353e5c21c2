"""Who should play what next, and with whom."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from analytics.learning.catalog import GAME_OF
from analytics.learning.mystic.problems import skills_at
from analytics.learning.skills import Skill, Status
from analytics.reports.needs import Need
from analytics.reports.profiles import Profile, latest_profiles
from classroom.lessons import presets
from classroom.lessons.forms import GAMES_WITH_TOPICS
from classroom.models import ClassSession, SchoolClass, Student
from games.engine.api import MIN_SEATS, AnyGame, Preset
from games.engine.arithmetic.topics import TOPICS
from games.engine.arithmetic.topics.choice import TopicChoice
from games.engine.arithmetic.topics.topic import Topic
from games.engine.phrases import Words, phrase

# As many as one teacher can run at once.
MOST_GROUPS = 3
# A topic from further back would look like a small child's work.
MOST_GRADES_BACK = 2

EXTRA_HELP = phrase("Extra help")
MORE_HELP = phrase("Help with another need")
# There is no easier level, so the help has to come from the teacher.
BESIDE_YOU = phrase("Extra help, beside you")
WITH_THE_CLASS = phrase("Keep practicing")
READY_FOR_MORE = phrase("Ready for more")


class Activity(NamedTuple):
    game: AnyGame
    preset: Preset
    # None for a preset without a topic.
    level: int | None = None


class Member(NamedTuple):
    student: Student
    reason: Words = ""


@dataclass(frozen=True, eq=False)
class Group:
    title: Words
    activity: Activity
    members: list[Member] = field(default_factory=list)

    @property
    def field_value(self) -> str:
        """As the route `start-groups` reads it."""
        ids = ",".join(str(each.student.pk) for each in self.members)
        return f"{presets.key_of(*self.activity)}={ids}"


@dataclass(frozen=True)
class _OnATopic:
    """What to suggest to a class that has a grade or a topic."""

    game: AnyGame
    choice: TopicChoice
    grade: int

    @property
    def usual(self) -> Activity:
        return self._at(self.choice.topic, self.choice.level)

    def for_help_with(self, skill: Skill) -> Activity | None:
        if not skill.is_math:
            return None
        topic, easier = self.choice.topic, self.choice.shifted(-1)
        if levels := _levels_that_test(skill, topic):
            return self._at(topic, max(each for each in levels if each <= max(easier, levels[0])))
        for other in TOPICS.values():
            first, last = other.grades
            levels = _levels_that_test(skill, other)
            if levels and first <= self.grade <= last + MOST_GRADES_BACK:
                return self._at(other, levels[0])
        return self._at(topic, easier)

    def for_stretching(self, profile: Profile) -> Activity | None:
        levels = [profile.levels.get(skill.key) for skill in skills_at(self.choice.at())]
        is_secure = all(each and each.status == Status.SECURE for each in levels)
        harder = self._at(self.choice.topic, self.choice.shifted(1))
        return harder if is_secure and harder != self.usual else None

    def _at(self, topic: Topic, level: int) -> Activity:
        return Activity(self.game, presets.topic_preset(self.game, TopicChoice(topic)), level)


@dataclass(frozen=True)
class _OnClassicGames:
    """What to suggest to a class of which only its last game, and perhaps its age, is known."""

    last: ClassSession

    @property
    def usual(self) -> Activity:
        game = self.last.rules
        played = presets.preset_of(game, self.last.options)
        return Activity(game, played or presets.for_age(game, self.last.age))

    def for_help_with(self, skill: Skill) -> Activity | None:
        game, preset = presets.every_preset()[f"{GAME_OF[skill.key]}:{skill.preset}"]
        age = self.last.age
        if age is not None and not preset.youngest <= age <= preset.oldest:
            preset = presets.for_age(game, age)
        return Activity(game, preset)

    def for_stretching(self, profile: Profile) -> Activity | None:
        return None


def groups_among(
    school_class: SchoolClass, profiles: Sequence[Profile], needs: Sequence[Need]
) -> list[Group]:
    """Once anyone has played, every current student is in one group. Extra help comes first."""
    listed = school_class.listed_among([each.student for each in profiles])
    current = [each for each in profiles if each.student in listed and not each.student.archived_at]
    if not any(each.skills for each in current) or not (offer := _offer(school_class)):
        return []
    plan = _Plan({each.student.pk: each for each in current})
    for need in needs:
        if not need.is_choice and (activity := offer.for_help_with(need.skill)):
            for case in need.cases:
                plan.place(case.student, EXTRA_HELP, activity, need.indicator.title)
    for profile in current:
        has_math_need = profile.focus is not None and profile.focus.is_math
        if not has_math_need and (activity := offer.for_stretching(profile)):
            plan.place(profile.student, READY_FOR_MORE, activity)
    return plan.finished(offer.usual)


@dataclass(frozen=True)
class _Plan:
    # By the student's id. Whoever is left in the end stays with the class.
    waiting: dict[int, Profile]
    groups: list[Group] = field(default_factory=list)

    def place(self, student: Student, title: Words, activity: Activity, reason: Words = "") -> None:
        """Unless they have a group, or this would take the one that is kept for the rest."""
        if student.pk not in self.waiting:
            return
        alike = (each for each in self.groups if each.title is title and each.activity == activity)
        group = next(alike, None)
        if group is None:
            if len(self.groups) == MOST_GROUPS - 1:
                return
            group = Group(title, activity)
            self.groups.append(group)
        group.members.append(Member(student, reason))
        del self.waiting[student.pk]

    def finished(self, usual: Activity) -> list[Group]:
        for group in self.groups:
            if len(group.members) < MIN_SEATS:
                self._find_partner(group)
        staying = sorted(map(_stays, self.waiting.values()), key=lambda each: str(each.reason))
        rest = Group(WITH_THE_CLASS, usual, staying)
        in_order = sorted([rest, *self.groups], key=lambda group: group.title is not EXTRA_HELP)
        first, *others = [each for each in in_order if each.members]
        return [
            _retitled(first, usual, is_first=True),
            *(_retitled(each, usual) for each in others),
        ]

    def _find_partner(self, lonely: Group) -> None:
        """Somebody who is known to need no help, and whose leaving leaves nobody else alone."""
        able = [each for each in self.waiting.values() if each.skills and each.focus is None]
        if able and len(self.waiting) != MIN_SEATS:
            del self.waiting[able[0].student.pk]
            lonely.members.append(Member(able[0].student, phrase("as a partner")))


def _retitled(group: Group, usual: Activity, *, is_first: bool = False) -> Group:
    """So that no two groups read alike."""
    if group.title is not EXTRA_HELP:
        return group
    if group.activity == usual:
        return replace(group, title=BESIDE_YOU)
    return group if is_first else replace(group, title=MORE_HELP)


def _stays(profile: Profile) -> Member:
    if not profile.skills:
        return Member(profile.student, phrase("nothing to go on yet"))
    focus = profile.focus
    return Member(profile.student, focus.title if focus and focus.is_math else "")


def _offer(school_class: SchoolClass) -> _OnATopic | _OnClassicGames | None:
    lessons = school_class.sessions.lessons().only("school_class", "game", "options", "age")
    newest_first = list(lessons.order_by("-started_at", "-pk"))
    grade = school_class.grade
    for lesson in newest_first:
        if choice := TopicChoice.in_options(lesson.options):
            return _OnATopic(lesson.rules, choice, grade or choice.topic.grades[0])
    if grade is not None:
        choice = TopicChoice(
            _likeliest_topic(grade, latest_profiles([school_class])[school_class.pk])
        )
        return _OnATopic(GAMES_WITH_TOPICS[0], choice, grade)
    return _OnClassicGames(newest_first[0]) if newest_first else None


def _likeliest_topic(grade: int, profiles: Sequence[Profile]) -> Topic:
    """Of the grade's topics, the one that most students have met, or else the first taught."""

    def students_who_met(topic: Topic) -> int:
        first_skills = {skill.key for skill in skills_at(topic.levels[0])}
        return sum(not first_skills.isdisjoint(each.levels) for each in profiles)

    return max((each for each in TOPICS.values() if each.suits(grade)), key=students_who_met)


def _levels_that_test(skill: Skill, topic: Topic) -> list[int]:
    return [number for number, each in enumerate(topic.levels, 1) if skill in skills_at(each)]
