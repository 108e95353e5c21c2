"""The options of Mystic Codes. Their defaults are the printed game."""

from dataclasses import dataclass

from games.engine.api import JsonObject, Option, Refusal
from games.engine.arithmetic import Hand, MatchRules
from games.engine.arithmetic.own_decks import Reading, read_own_deck
from games.engine.arithmetic.topics.choice import TopicChoice
from games.engine.checks import listed_values, number_choices, option_value
from games.engine.mystic.codes import COLORS
from games.engine.mystic.decks import DECKS
from games.engine.phrases import joined, phrase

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
        "Cards such as 7, -3, 3/4, 1 1/2, 0.5, 25%, ± and ×÷, between spaces or semicolons. "
        "7x4 means four sevens."
    ),
    only_with=("deck", "own"),
)
COMMAS = Option(
    "commas",
    phrase("A comma between digits"),
    None,
    (
        (None, ""),
        ("decimal", phrase("Is a decimal comma")),
        ("apart", phrase("Stands between two cards")),
    ),
    only_with=("deck", "own"),
    is_question=True,
)
MIXED = Option(
    "mixed",
    phrase("A whole number before a fraction"),
    None,
    (
        (None, ""),
        ("mixed", phrase("Makes one mixed number")),
        ("apart", phrase("Is a card of its own")),
    ),
    only_with=("deck", "own"),
    is_question=True,
)
FREE_SIGNS = Option(
    "free_signs",
    phrase("Signs that need no card"),
    None,
    (("-", "−"), ("×", "×"), ("÷", "÷")),
    is_list=True,
)
TARGETS = Option(
    "targets",
    phrase("Targets"),
    "laid",
    (
        ("laid", phrase("The last card played")),
        ("dealt", phrase("Dealt to fit each hand")),
    ),
)
# No field of its own: a class has one for all its games.
DECIMAL_MARK = Option("decimal_mark", "", ".", ((".", ""), (",", "")))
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
OPTIONS = (DECK, OWN_CARDS, COMMAS, MIXED, HAND, COLOR_COUNT, TRIES, MAX_MATCH, FREE_SIGNS, TARGETS)
# These decide what a move does. The rest only decide what is dealt.
OF_THE_RULES = (COLOR_COUNT, TRIES, MAX_MATCH, FREE_SIGNS, TARGETS, DECIMAL_MARK)


@dataclass(frozen=True)
class Options:
    # Hands come from the topic if there is one, and else from the deck.
    topic: TopicChoice | None
    deck: Hand
    hand: int
    palette: tuple[str, ...]
    tries: int
    rules: MatchRules
    deals_targets: bool
    decimal_mark: str


def read_options(given: JsonObject, seats: int) -> Options:
    topic = TopicChoice.in_options(given)
    options = Options(
        topic=topic,
        deck=() if topic else read_deck(given),
        hand=option_value(HAND, given),
        palette=COLORS[: option_value(COLOR_COUNT, given)],
        tries=option_value(TRIES, given),
        rules=MatchRules(option_value(MAX_MATCH, given), listed_values(FREE_SIGNS, given)),
        deals_targets=option_value(TARGETS, given) == "dealt",
        decimal_mark=option_value(DECIMAL_MARK, given),
    )
    if topic is None and len(options.deck) < options.hand * seats:
        raise Refusal(
            "bad_option",
            phrase(
                "{seats} hands of {hand} need {needed} cards, but the deck has {size}.",
                seats=seats,
                hand=options.hand,
                needed=options.hand * seats,
                size=len(options.deck),
            ),
        )
    check_match_length(options.rules, options.deck)
    if topic is not None and (options.rules.max_match or 0) not in (2, 3):
        raise Refusal("bad_option", 'With a topic, option "max_match" must be 2 or 3.')
    return options


def check_match_length(rules: MatchRules, cards: Hand) -> None:
    limit = rules.limit_for(cards)
    if limit is None or (rules.max_match is not None and rules.max_match <= limit):
        return
    if rules.allows_products(cards):
        reason = phrase("With × or ÷, a match can have at most {most} numbers.", most=limit)
    else:
        reason = phrase(
            "With cards that are not whole, a match can have at most {most} numbers.", most=limit
        )
    advice = phrase("Set that under “{option}”.", option=MAX_MATCH.label)
    raise Refusal("bad_option", joined(reason, advice))


def read_deck(given: JsonObject) -> Hand:
    name = option_value(DECK, given)
    if name in DECKS:
        return DECKS[name]
    text = given.get(OWN_CARDS.name)
    if not isinstance(text, str):
        raise Refusal("bad_option", 'Option "cards" must be text that lists the cards.')
    # Unanswered, a comma parts two cards, as it did before there were decimals.
    reading = Reading(
        has_decimal_commas=option_value(COMMAS, given) == "decimal",
        has_mixed_numbers=option_value(MIXED, given) != "apart",
    )
    return read_own_deck(text, reading)
