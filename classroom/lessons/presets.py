"""How long each preset takes, and which one suits a lesson."""

import math
from dataclasses import dataclass

from django.utils.translation import gettext as _

from classroom.models import ClassSession
from games.engine.api import MIN_SEATS, AnyGame, JsonObject, Preset
from games.engine.catalog import GAMES

# Joining, and a word about the rules.
MINUTES_TO_SETTLE = 5


@dataclass(frozen=True)
class Estimate:
    preset: Preset
    usual_minutes: int
    # One game in ten takes longer than this.
    long_minutes: int
    # None when the lesson has no bell.
    fits: bool | None


def estimates(game: AnyGame, seats: int, minutes_to_play: int | None) -> list[Estimate]:
    found = []
    for preset in game.presets:
        usual, long = (turns * game.seconds_a_turn / 60 for turns in preset.lengths[seats])
        fits = None if minutes_to_play is None else math.ceil(long) <= minutes_to_play
        found.append(Estimate(preset, round(usual), math.ceil(long), fits))
    return found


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
    return suggested(estimates(game, MIN_SEATS, None), age)


def options_for(session: ClassSession, game: AnyGame) -> JsonObject:
    """For playing alone: the lesson's options, or in another game those for the class's age."""
    if game.key == session.game:
        return dict(session.options)
    return for_age(game, session.age).options


def preset_of(game: AnyGame, options: JsonObject) -> Preset | None:
    defaults = {option.name: option.default for option in game.options}
    return next(
        (each for each in game.presets if defaults | each.options == defaults | options), None
    )


def describe(game: AnyGame, options: JsonObject) -> str:
    preset = preset_of(game, options)
    name = preset.title if preset else _("own options")
    return f"{game.title}: {name}"


def every_preset() -> dict[str, tuple[AnyGame, Preset]]:
    return {
        f"{game.key}:{preset.key}": (game, preset)
        for game in GAMES.values()
        for preset in game.presets
    }
