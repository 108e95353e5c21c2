"""Ready-made options for Mystic Codes."""

from games.engine.api import MIN_SEATS, Length, Preset
from games.engine.arithmetic.topics import TOPICS
from games.engine.arithmetic.topics.topic import AGE_LESS_GRADE, Topic
from games.engine.phrases import phrase

_SHORT = {"hand": 8, "colors": 4, "max_match": 4}

PRESETS = (
    Preset(
        key="printed",
        title=phrase("As printed"),
        summary=phrase("16 cards and 6 colors. Sums to 12, with a few negatives."),
        youngest=10,
        oldest=14,
        options={},
        lengths={2: Length(107, 153), 3: Length(154, 206), 4: Length(184, 240)},
    ),
    Preset(
        key="integers",
        title=phrase("Negative numbers"),
        summary=phrase("The short form with −10 to 12, for signed arithmetic."),
        youngest=12,
        oldest=14,
        options={"deck": "integers", **_SHORT},
        lengths={2: Length(49, 76), 3: Length(73, 102), 4: Length(93, 123)},
    ),
    Preset(
        key="short",
        title=phrase("Short form"),
        summary=phrase("8 cards, 4 colors, and at most 4 numbers in a match."),
        youngest=10,
        oldest=14,
        options=_SHORT,
        lengths={2: Length(50, 78), 3: Length(72, 99), 4: Length(92, 123)},
    ),
    Preset(
        key="starter",
        title=phrase("First sums"),
        summary=phrase("The short form with 1 to 10 only, for bonds to 10."),
        youngest=8,
        oldest=9,
        options={"deck": "starter", **_SHORT},
        lengths={2: Length(51, 79), 3: Length(75, 102), 4: Length(93, 119)},
    ),
    Preset(
        key="hundred",
        title=phrase("Two digits"),
        summary=phrase("12 two-digit cards and 4 colors, for carrying and borrowing."),
        youngest=9,
        oldest=12,
        options={"deck": "hundred", **_SHORT, "hand": 12},
        lengths={2: Length(98, 147), 3: Length(146, 205), 4: Length(185, 235)},
    ),
)

# For each topic, the seconds that a turn is assumed to take, and the lengths for 2, 3 and 4 seats.
_TOPIC_LENGTHS = {
    "sums": (12, (26, 37), (36, 49), (48, 63)),
    "times_tables": (12, (38, 69), (59, 86), (74, 96)),
    "division_facts": (12, (45, 66), (64, 82), (76, 96)),
    "equivalent_fractions": (15, (38, 53), (50, 76), (66, 85)),
    "like_denominators": (15, (26, 40), (41, 55), (49, 66)),
    "adding_decimals": (20, (24, 38), (37, 60), (46, 73)),
    "unlike_denominators": (25, (30, 49), (38, 52), (49, 64)),
    "fraction_products": (25, (25, 38), (35, 52), (48, 59)),
    "decimal_products": (25, (28, 37), (36, 48), (46, 60)),
    "order_of_operations": (25, (26, 46), (44, 70), (55, 73)),
    "percents": (15, (30, 48), (54, 67), (71, 98)),
    "signed_numbers": (15, (22, 32), (39, 53), (46, 56)),
}


def _topic_preset(topic: Topic) -> Preset:
    seconds, *lengths = _TOPIC_LENGTHS[topic.key]
    # The rules are written out, so that a stored game keeps them whatever becomes of its topic.
    options = {
        "topic": topic.key,
        "level": 1,
        "targets": "dealt",
        "hand": topic.hand,
        "colors": 4,
        "max_match": topic.rules.max_match,
        "free_signs": list(topic.rules.free_signs),
    }
    return Preset(
        key=topic.key,
        title=topic.title,
        summary=topic.levels[0].summary,
        youngest=topic.grades[0] + AGE_LESS_GRADE,
        oldest=topic.grades[1] + AGE_LESS_GRADE + 1,
        options=options,
        lengths={seats: Length(*each) for seats, each in enumerate(lengths, MIN_SEATS)},
        seconds_a_turn=seconds,
    )


TOPIC_PRESETS = tuple(map(_topic_preset, TOPICS.values()))
