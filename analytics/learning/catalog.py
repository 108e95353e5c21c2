"""What each game can show. A subject has the key of the game that brought it."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from analytics.learning import exercises
from analytics.learning.davinci import assessing as davinci_assessing
from analytics.learning.davinci import measures as davinci_measures
from analytics.learning.davinci import skills as davinci
from analytics.learning.evidence import Assessment, Decision, Indicator, Measure
from analytics.learning.mystic import assessing as mystic_assessing
from analytics.learning.mystic import measures as mystic_measures
from analytics.learning.mystic import skills as mystic
from analytics.learning.mystic import teams, topic_patterns, topic_skills
from analytics.learning.patterns import Pattern
from analytics.learning.skills import Skill
from analytics.learning.standards import STANDARDS


@dataclass(frozen=True)
class Subject:
    measures: tuple[Measure, ...]
    # The first is the game's overall figure.
    skills: tuple[Skill, ...]
    patterns: tuple[Pattern, ...]
    # By the key of each game that gives evidence of it.
    assess: dict[str, Callable[[Decision[Any]], Assessment]]


SUBJECTS = {
    "mystic": Subject(
        mystic_measures.MEASURES,
        (*mystic.SKILLS, *topic_skills.SKILLS),
        (*mystic.PATTERNS, *topic_patterns.PATTERNS),
        {"mystic": mystic_assessing.assess, "teams": teams.assess},
    ),
    "davinci": Subject(
        davinci_measures.MEASURES,
        davinci.SKILLS,
        davinci.PATTERNS,
        {"davinci": davinci_assessing.assess},
    ),
}
SUBJECT_OF = {game: key for key, subject in SUBJECTS.items() for game in subject.assess}
MEASURES = {each.key: each for subject in SUBJECTS.values() for each in subject.measures}
MEASURES |= {each.key: each for each in exercises.MEASURES}
SKILLS = {each.key: each for subject in SUBJECTS.values() for each in subject.skills}
PATTERNS = {each.key: each for subject in SUBJECTS.values() for each in subject.patterns}
INDICATORS: dict[str, Indicator] = {
    **MEASURES,
    **SKILLS,
    **PATTERNS,
    **{each.key: each for each in STANDARDS},
}
OVERALL = [subject.skills[0] for subject in SUBJECTS.values()]
GAME_OF = {each.key: game for game, subject in SUBJECTS.items() for each in subject.skills}
# Release 0.2 had none of these, so an export has them after its other columns.
LAST_COLUMNS: tuple[Indicator, ...] = (
    *topic_skills.SKILLS,
    *topic_patterns.PATTERNS,
    exercises.ASSIGNED,
    exercises.CHECKED,
)


def assess(game: str, decision: Decision[Any]) -> Assessment:
    return SUBJECTS[SUBJECT_OF[game]].assess[game](decision)
