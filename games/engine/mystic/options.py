"""The options of Mystic Codes. Their defaults are the printed game."""

from dataclasses import dataclass
from random import Random

from games.engine.api import MIN_SEATS, JsonObject, Option, Refusal
from games.engine.checks import number_choices, option_value
from games.engine.mystic.cards import Hand
from games.engine.mystic.codes import COLORS
from games.engine.mystic.decks import DECKS, read_own_deck
from games.engine.mystic.solver import Matches
from games.engine.phrases import phrase

DECK = Option(
    "deck",
    phrase("Deck"),
    "standard",
    (
        ("starter", phrase("Starter: 1 to 10, for bonds to 10")),
        ("standard", phrase("Standard: 1 to 12, with a few negatives")),
        ("integers", phrase("Integers: −10 to 12, for signed arithmetic")),
        ("hundred", phrase("Hundred: two digits, for carrying and borrowing")),
        ("own", phrase("My own cards")),
    ),
)
OWN_CARDS = Option(
    "cards",
    phrase("My own cards"),
    "",
    help=phrase(
        "Whole numbers from -999 to 999 and ± (or +-), between spaces. 7x4 means four sevens."
    ),
    only_with=("deck", "own"),
)
HAND = Option(
    "hand",
    phrase("Cards in a hand"),
    16,
    number_choices(6, 16),
    phrase("Fewer make shorter rounds."),
)
COLOR_COUNT = Option(
    "colors", phrase("Code colors"), 6, number_choices(4, 6), phrase("Fewer make a shorter game.")
)
TRIES = Option(
    "tries", phrase("Tries at a match"), 2, number_choices(1, 3), phrase("In each turn.")
)
MAX_MATCH = Option(
    "max_match",
    phrase("Most numbers in a match"),
    None,
    ((None, phrase("No limit")), *number_choices(2, 6)),
)
OPTIONS = (DECK, OWN_CARDS, HAND, COLOR_COUNT, TRIES, MAX_MATCH)
# A teacher's deck must give a match in at least one fresh hand in this many.
RAREST_MATCH = 50
_TRIAL_DEALS = 500


@dataclass(frozen=True)
class Options:
    deck: Hand
    hand: int
    palette: tuple[str, ...]
    tries: int
    max_match: int | None


def read_options(given: JsonObject, seats: int) -> Options:
    deck = _read_deck(given)
    hand = option_value(HAND, given)
    if len(deck) < hand * seats:
        raise Refusal(
            "bad_option",
            phrase(
                "{seats} hands of {hand} need {needed} cards, but the deck has {size}.",
                seats=seats,
                hand=hand,
                needed=hand * seats,
                size=len(deck),
            ),
        )
    return Options(
        deck=deck,
        hand=hand,
        palette=COLORS[: option_value(COLOR_COUNT, given)],
        tries=option_value(TRIES, given),
        max_match=option_value(MAX_MATCH, given),
    )


def check_worth_playing(given: JsonObject) -> None:
    """Deals hands to find out, since a deck whose one sum is never dealt is as dull as any."""
    if option_value(DECK, given) in DECKS:
        return
    options = read_options(given, MIN_SEATS)
    # Sorted and seeded, so that the same cards always get the same answer.
    deck, rng = sorted(options.deck, key=str), Random(1)
    matches = 0
    for _ in range(_TRIAL_DEALS):
        target, *hand = rng.sample(deck, options.hand + 1)
        if isinstance(target, int) and Matches(tuple(hand), target, options.max_match).shapes:
            matches += 1
            if matches * RAREST_MATCH >= _TRIAL_DEALS:
                return
    raise Refusal(
        "bad_option",
        phrase(
            "This deck has too little to match: fewer than 1 hand in {many} can make the target. "
            "Add numbers that add up to others, or more copies of each.",
            many=RAREST_MATCH,
        ),
    )


def _read_deck(given: JsonObject) -> Hand:
    name = option_value(DECK, given)
    if name in DECKS:
        return DECKS[name]
    text = given.get(OWN_CARDS.name)
    if not isinstance(text, str):
        raise Refusal("bad_option", 'Option "cards" must be text that lists the cards.')
    return read_own_deck(text)
