"""The options of Teams. It is always played with a topic."""

from dataclasses import dataclass, replace

from games.engine.api import JsonObject, Option
from games.engine.arithmetic import MatchRules
from games.engine.arithmetic.topics.choice import TopicChoice
from games.engine.arithmetic.topics.whole_numbers import TIMES_TABLES
from games.engine.checks import listed_values, number_choices, option_value
from games.engine.mystic import presets
from games.engine.mystic.options import DECIMAL_MARK, FREE_SIGNS, MAX_MATCH, check_match_length
from games.engine.phrases import phrase

MINUTES = Option("game_minutes", phrase("Minutes a game"), 10, number_choices(3, 30))
CLIMBS = Option(
    "climbs",
    phrase("Students who do well"),
    True,
    ((True, phrase("Go on to harder levels")), (False, phrase("Stay at the chosen level"))),
)
OPTIONS = (MINUTES, CLIMBS)

# What a class's goal assumes, besides its topic's pace. It is cautious, so that most reach it.
PROBLEMS_A_GUESS = 4
SECONDS_A_GUESS = 25
GUESSES_A_CODE = 7

TOPIC_PRESETS = tuple(
    # The rules are written out, so that a stored game keeps them whatever becomes of its topic.
    replace(
        each,
        options={
            name: each.options[name] for name in ("topic", "level", MAX_MATCH.name, FREE_SIGNS.name)
        },
        lengths={},
    )
    for each in presets.TOPIC_PRESETS
)
_PRESETS = {each.key: each for each in TOPIC_PRESETS}


@dataclass(frozen=True)
class Options:
    topic: TopicChoice
    rules: MatchRules
    climbs: bool
    decimal_mark: str


def read_options(given: JsonObject) -> Options:
    topic = _topic(given)
    given = _PRESETS[topic.topic.key].options | given
    rules = MatchRules(option_value(MAX_MATCH, given), listed_values(FREE_SIGNS, given))
    check_match_length(rules, ())
    option_value(MINUTES, given)
    return Options(topic, rules, option_value(CLIMBS, given), option_value(DECIMAL_MARK, given))


def seconds(given: JsonObject) -> int:
    return 60 * int(option_value(MINUTES, given))


def goal(given: JsonObject, players: int) -> float:
    a_problem = _PRESETS[_topic(given).topic.key].seconds_a_turn
    assert a_problem is not None
    a_guess = PROBLEMS_A_GUESS * a_problem + SECONDS_A_GUESS
    return players * seconds(given) / (a_guess * GUESSES_A_CODE)


def _topic(given: JsonObject) -> TopicChoice:
    return TopicChoice.in_options(given) or TopicChoice(TIMES_TABLES)
