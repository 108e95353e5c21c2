"""The units that come ready, and the steps of any unit."""

from dataclasses import dataclass
from typing import NamedTuple

from django.utils.translation import gettext as _

from classroom.lessons.forms import GAMES_WITH_TOPICS
from classroom.models import SchoolClass, Unit
from games.engine.api import AnyGame, JsonObject
from games.engine.arithmetic.topics import TOPICS
from games.engine.arithmetic.topics.checks import FORMS
from games.engine.arithmetic.topics.choice import TopicChoice
from games.engine.arithmetic.topics.topic import Topic
from games.engine.catalog import GAMES

# Any other activity is a game's key.
WARM_UP = "warm_up"
_IN_TEAMS, _IN_TURNS = GAMES_WITH_TOPICS[0].key, GAMES_WITH_TOPICS[-1].key
# Teams give the most practice, and so meet each new level first.
_USUAL_ACTIVITIES = (_IN_TEAMS, WARM_UP, _IN_TEAMS, _IN_TURNS, _IN_TEAMS, _IN_TURNS)
# By grade and topic, the level of each lesson.
_READY = {
    2: {"sums": (1, 2, 3, 3, 4, 4)},
    3: {
        "sums": (3, 3, 4, 4, 5, 5),
        "times_tables": (1, 1, 2, 2, 3, 3),
        "division_facts": (1, 1, 2, 2, 3, 3),
        "equivalent_fractions": (1, 1, 1, 1, 2, 2),
    },
    4: {
        "times_tables": (2, 3, 3, 3, 4, 4),
        "equivalent_fractions": (1, 2, 3, 3, 4, 4),
        "like_denominators": (1, 2, 3, 3, 4, 4),
        "adding_decimals": (1, 1, 2, 2, 3, 3),
    },
    5: {
        "adding_decimals": (2, 2, 3, 3, 4, 4),
        "unlike_denominators": (1, 2, 3, 3, 4, 4),
        "fraction_products": (1, 1, 2, 2, 3, 3),
        "decimal_products": (1, 1, 2, 2, 3, 3),
        "order_of_operations": (1, 1, 2, 2, 3, 3),
    },
    6: {
        "fraction_products": (2, 3, 4, 4, 5, 5),
        "decimal_products": (2, 2, 3, 3, 4, 4),
        "order_of_operations": (2, 2, 3, 3, 4, 4),
        "percents": (1, 1, 2, 2, 4, 4),
    },
    7: {"percents": (2, 2, 3, 3, 4, 4), "signed_numbers": (1, 1, 2, 2, 3, 3)},
    8: {"signed_numbers": (2, 2, 3, 3, 4, 4)},
}


class ReadyUnit(NamedTuple):
    grade: int
    topic: Topic
    lessons: list[JsonObject]

    @property
    def key(self) -> str:
        return f"{self.grade}:{self.topic.key}"


READY_UNITS = [
    ReadyUnit(
        grade,
        TOPICS[key],
        [
            {"activity": activity, "level": level}
            for activity, level in zip(_USUAL_ACTIVITIES, levels, strict=True)
        ],
    )
    for grade, topics in _READY.items()
    for key, levels in topics.items()
]


def activity_choices() -> list[tuple[str, str]]:
    return [(WARM_UP, _("Warm-up")), *((each.key, each.title) for each in GAMES_WITH_TOPICS)]


@dataclass(frozen=True)
class Step:
    # From 0, which is the first check.
    number: int
    activity: str
    choice: TopicChoice
    # Empty unless it is a check. A warm-up fills the rest of that lesson.
    form: str = ""

    @property
    def game(self) -> AnyGame:
        return GAMES_WITH_TOPICS[0] if self.activity == WARM_UP else GAMES[self.activity]

    @property
    def title(self) -> str:
        if self.form:
            return _("Check {form}").format(form=self.form)
        activity = dict(activity_choices())[self.activity]
        return _("Lesson {number} · {activity}").format(number=self.number, activity=activity)


def steps_of(unit: Unit) -> list[Step]:
    lessons = [
        Step(number, each["activity"], TopicChoice(unit.topic, each["level"]))
        for number, each in enumerate(unit.lessons, start=1)
    ]
    before, after = FORMS
    return [
        Step(0, WARM_UP, lessons[0].choice, before),
        *lessons,
        Step(len(lessons) + 1, WARM_UP, lessons[-1].choice, after),
    ]


def next_step(unit: Unit | None) -> Step | None:
    """None once the unit is finished."""
    return next(iter(steps_of(unit)[unit.steps_done :]), None) if unit else None


def unit_of(school_class: SchoolClass) -> Unit | None:
    return school_class.units.order_by("pk").last()
