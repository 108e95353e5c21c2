"""The level from which a puzzle's problem comes, and finding a problem there."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache
from random import Random

from analytics.learning.mystic.problems import skills_at, skills_tested
from analytics.learning.skills import Skill
from analytics.practice.kinds.api import Order
from games.engine import mystic
from games.engine.api import MIN_SEATS
from games.engine.arithmetic import MatchRules
from games.engine.arithmetic.levels import Level
from games.engine.arithmetic.problems import Problem
from games.engine.mystic.options import Options, read_options

TRIES = 60
_PRESETS = {each.key: each for each in (*mystic.GAME.presets, *mystic.GAME.topic_presets)}


@dataclass(frozen=True)
class Source:
    level: Level
    # A puzzle's signs are all free.
    rules: MatchRules
    # The keys of the errors that are worth testing for.
    errors: tuple[str, ...]
    decimal_mark: str
    # Whether its cards are those of the printed game: whole numbers, added and subtracted.
    is_like_printed: bool

    def problems(self, rng: Random) -> Iterator[Problem]:
        return filter(None, (self.level.draw(rng) for _ in range(TRIES)))

    def tests(self, skill: Skill, problem: Problem) -> bool:
        return skill in skills_tested(problem, self.level.targets(problem)[0])


def sources_for(order: Order, skill: Skill | None = None) -> list[Source]:
    """The student's own. For a skill: those of its topic as well, if they test it."""
    own = _source(read_options(order.options, MIN_SEATS), order.level)
    if skill is None or not skill.family:
        return [own]
    others = [replace(each, decimal_mark=own.decimal_mark) for each in _of_preset(skill.preset)]
    return [each for each in (own, *others) if skill in skills_at(each.level)] or others


@cache
def _of_preset(key: str) -> list[Source]:
    options = read_options(_PRESETS[key].options, MIN_SEATS)
    levels = len(options.topic.topic.levels) if options.topic else 1
    return [_source(options, number) for number in range(1, levels + 1)]


def _source(options: Options, level: int | None) -> Source:
    if topic := options.topic:
        return Source(
            topic.at(level), options.rules, topic.topic.errors, options.decimal_mark, False
        )
    own = Level.of_deck(options.deck, options.rules)
    rules = MatchRules(2, tuple(sign for sign in own.signs if sign != "+"))
    is_like_printed = options.rules.limit_for(options.deck) is None
    return Source(own, rules, (), options.decimal_mark, is_like_printed)
