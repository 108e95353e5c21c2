"""How long each preset takes, and which one suits a lesson."""

import math
from dataclasses import dataclass

from django.utils.translation import gettext as _

from classroom.models import ClassSession, DecimalMark, SchoolClass
from games.engine.api import MIN_SEATS, AnyGame, JsonObject, Preset
from games.engine.arithmetic.topics.choice import TopicChoice
from games.engine.arithmetic.topics.topic import AGE_LESS_GRADE
from games.engine.catalog import GAMES

# Joining, and a word about the rules.
MINUTES_TO_SETTLE = 5
USUAL_AGE = 9
YOUNGEST, OLDEST = 8, 14


@dataclass(frozen=True)
class Estimate:
    preset: Preset
    usual_minutes: int
    # One game in ten takes longer than this.
    long_minutes: int
    # None when the lesson has no bell.
    fits: bool | None


def age_in(grade: int) -> int:
    """For the games that go by age."""
    return max(grade + AGE_LESS_GRADE, YOUNGEST)


def minutes_to_play(running: ClassSession | None, minutes: int | None) -> int | None:
    """In the lesson that is running, or else in a new one of so many minutes."""
    if running:
        seconds = running.seconds_to_bell
        return None if seconds is None else int(seconds // 60)
    return minutes and minutes - MINUTES_TO_SETTLE


def estimate(game: AnyGame, preset: Preset, seats: int, minutes: int | None) -> Estimate:
    seconds = preset.seconds_a_turn or game.seconds_a_turn
    usual, long = (turns * seconds / 60 for turns in preset.lengths[seats])
    fits = None if minutes is None else math.ceil(long) <= minutes
    return Estimate(preset, round(usual), math.ceil(long), fits)


def estimates(game: AnyGame, seats: int, minutes: int | None) -> list[Estimate]:
    return [estimate(game, preset, seats, minutes) for preset in game.presets]


def suggested(offered: list[Estimate], age: int | None) -> Preset:
    """The first preset for that age that fits the time, or else the quickest for that age."""
    if age is None:
        # With nothing known of the class, keep to what suits the most years.
        suitable = [each for each in offered if each.preset.youngest <= 10 < each.preset.oldest]
    else:
        suitable = [each for each in offered if each.preset.youngest <= age <= each.preset.oldest]
    quickest = min(suitable, key=lambda each: each.long_minutes)
    return next((each for each in suitable if each.fits is not False), quickest).preset


def for_age(game: AnyGame, age: int | None) -> Preset:
    if game.presets:
        return suggested(estimates(game, MIN_SEATS, None), age)
    # With nothing known of what the class has been taught, a topic that it has surely begun.
    begun = [each for each in game.topic_presets if each.youngest < (age or USUAL_AGE)]
    return max(begun, key=lambda each: each.youngest)


def options_for(session: ClassSession, game: AnyGame) -> JsonObject:
    """For playing alone: the lesson's options. Another game takes its topic, or goes by age."""
    if game.key == session.game:
        return dict(session.options)
    choice = TopicChoice.in_options(session.options)
    if choice is None or not game.topic_presets:
        return for_age(game, session.age).options
    mark = {name: value for name, value in session.options.items() if name == "decimal_mark"}
    return topic_preset(game, choice).options | choice.as_options() | mark


def quickest_options(session: ClassSession, game: AnyGame) -> JsonObject:
    """The class keeps its topic, or the teacher's own options."""
    options = options_for(session, game)
    if TopicChoice.in_options(options) or preset_of(game, options) is None:
        return options
    return suggested(estimates(game, MIN_SEATS, minutes=0), session.age).options


def topic_preset(game: AnyGame, choice: TopicChoice) -> Preset:
    return next(each for each in game.topic_presets if each.key == choice.topic.key)


def in_class(game: AnyGame, options: JsonObject, school_class: SchoolClass) -> JsonObject:
    """With the class's decimal mark, if the game can have decimals. A point is left unsaid."""
    others = {name: value for name, value in options.items() if name != "decimal_mark"}
    has_comma = game.topic_presets and school_class.decimal_sign == DecimalMark.COMMA
    return others | {"decimal_mark": ","} if has_comma else others


def preset_of(game: AnyGame, options: JsonObject) -> Preset | None:
    if topic := TopicChoice.in_options(options):
        return next((each for each in game.topic_presets if each.key == topic.topic.key), None)

    def chosen(given: JsonObject) -> list[object]:
        return [
            each.default if given.get(each.name) in (None, []) else given[each.name]
            for each in game.options
        ]

    return next((each for each in game.presets if chosen(each.options) == chosen(options)), None)


def describe(game: AnyGame, options: JsonObject) -> str:
    """Students may see it, so it names no level."""
    preset = preset_of(game, options)
    name = preset.title if preset else _("own options")
    return f"{game.title}: {name}"


def key_of(game: AnyGame, preset: Preset, level: int | None = None) -> str:
    """As `every_preset` has it. A topic's may have a level after it, as in `teams:sums:2`."""
    return f"{game.key}:{preset.key}:{level}" if level else f"{game.key}:{preset.key}"


def from_key(key: str) -> tuple[AnyGame, JsonObject] | None:
    """The game and the options that a key stands for."""
    offered = every_preset()
    if key in offered:
        return offered[key][0], offered[key][1].options
    preset_key, _colon, level = key.rpartition(":")
    if preset_key not in offered:
        return None
    game, preset = offered[preset_key]
    choice = TopicChoice.in_options(preset.options)
    levels = range(1, len(choice.topic.levels) + 1) if choice else ()
    return (game, preset.options | {"level": int(level)}) if level in map(str, levels) else None


def every_preset() -> dict[str, tuple[AnyGame, Preset]]:
    return {
        key_of(game, preset): (game, preset)
        for game in GAMES.values()
        for preset in (*game.presets, *game.topic_presets)
    }
