"""What pages offer for a topic: its levels, a sample hand, and a game that fits the lesson."""

from dataclasses import dataclass
from random import Random

from classroom.lessons import presets
from classroom.lessons.presets import Estimate
from classroom.models import SchoolClass
from games.engine.api import AnyGame, JsonObject
from games.engine.arithmetic import Card, Matches, value_of, written_sum
from games.engine.arithmetic.dealing import deal_hand, deal_target
from games.engine.arithmetic.topics import TOPICS
from games.engine.arithmetic.topics.choice import TopicChoice

# Four would wait too long for their turns, and a team of four has no room for a latecomer.
SUGGESTED_TABLE_SIZES = (3, 2)
WARM_UP_MINUTES = 5


def level_choices() -> list[tuple[str, list[tuple[str, str]]]]:
    """Every level of every topic, for a menu."""
    return [
        (
            str(topic.title),
            [
                (f"{topic.key}:{number}", f"{topic.title} {number}: {level.summary}")
                for number, level in enumerate(topic.levels, start=1)
            ],
        )
        for topic in TOPICS.values()
    ]


def choice_of(value: str) -> TopicChoice | None:
    """Of a value in that menu. None for any other."""
    key, _colon, level = value.partition(":")
    return TopicChoice(TOPICS[key], int(level)) if level else None


def value_of_choice(choice: TopicChoice) -> str:
    return f"{choice.topic.key}:{choice.level}"


def last_choice(school_class: SchoolClass) -> TopicChoice:
    """The one that the class last played or is about to begin, or else the first of its grade."""
    with_topic = school_class.sessions.lessons().filter(options__has_key="topic")
    last = with_topic.order_by("pk").last()
    unit = school_class.units.order_by("pk").last()
    if unit and (last is None or last.started_at < unit.begun_at):
        return TopicChoice(unit.topic, unit.lessons[0]["level"])
    played = TopicChoice.in_options(last.options) if last else None
    of_grade = [each for each in TOPICS.values() if each.suits(school_class.grade)]
    return played or TopicChoice([*of_grade, *TOPICS.values()][0])


@dataclass(frozen=True)
class Sample:
    hand: list[Card]
    target: Card
    match: str


def sample_of(choice: TopicChoice, decimal_mark: str) -> Sample:
    topic, rng = choice.topic, Random(1)
    while True:
        hand = deal_hand(choice.at(), topic.hand, (), rng)
        target = deal_target(tuple(hand), choice.at(), topic.rules, (), rng)
        if target is not None and target not in hand:
            match = Matches(tuple(hand), value_of(target), topic.rules).simplest()
            assert match is not None
            return Sample(hand, target, written_sum(match, decimal_mark))


@dataclass(frozen=True)
class Suggestion:
    game: AnyGame
    options: JsonObject
    table_size: int
    # None for a game that has a clock.
    estimate: Estimate | None = None
    # None when the lesson has no bell.
    games_in_time: int | None = None


def suggest(
    game: AnyGame, choice: TopicChoice, table_size: int | None, minutes_to_play: int | None
) -> Suggestion:
    """At the teacher's size of table, or else at the largest one at which games end in time."""
    preset = presets.topic_preset(game, choice)
    options = preset.options | choice.as_options()
    sizes = [table_size] if table_size else SUGGESTED_TABLE_SIZES
    if game.team_play:
        return Suggestion(game, options, sizes[0])
    estimates = {size: presets.estimate(game, preset, size, minutes_to_play) for size in sizes}
    size = next((size for size in sizes if estimates[size].fits is not False), sizes[-1])
    games = None if minutes_to_play is None else minutes_to_play // estimates[size].usual_minutes
    return Suggestion(game, options, size, estimates[size], games)
