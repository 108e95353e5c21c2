"""Number cards: reading, working out, solving and writing them. All of it is exact.

A card is kept as JSON has it. Only this package looks inside one.
"""

from games.engine.arithmetic.cards import (
    PLUS_MINUS,
    TIMES_DIVIDE,
    Card,
    Hand,
    Number,
    is_number,
    numbers_in,
    parts_of,
    read_card,
    value_of,
)
from games.engine.arithmetic.matches import (
    PRINTED_RULES,
    Match,
    MatchRules,
    has_product,
    read_match,
    signs_in,
    total_of,
    with_signs,
    without,
)
from games.engine.arithmetic.solver import MOST_NUMBERS_SUGGESTED, Matches
from games.engine.arithmetic.writing import card_name, lowest_terms, written_sum, written_total

__all__ = [
    "MOST_NUMBERS_SUGGESTED",
    "PLUS_MINUS",
    "PRINTED_RULES",
    "TIMES_DIVIDE",
    "Card",
    "Hand",
    "Match",
    "MatchRules",
    "Matches",
    "Number",
    "card_name",
    "has_product",
    "is_number",
    "lowest_terms",
    "numbers_in",
    "parts_of",
    "read_card",
    "read_match",
    "signs_in",
    "total_of",
    "value_of",
    "with_signs",
    "without",
    "written_sum",
    "written_total",
]
