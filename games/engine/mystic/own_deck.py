"""Trying out a teacher's own deck before a class plays with it."""

import re
from collections import Counter
from random import Random

from games.engine.api import MIN_SEATS, DeckSummary, JsonObject, Refusal
from games.engine.arithmetic import Matches, card_name, is_number, own_decks, value_of
from games.engine.arithmetic.dealing import deal_target
from games.engine.arithmetic.levels import Level
from games.engine.checks import option_value
from games.engine.mystic.options import (
    COMMAS,
    DECIMAL_MARK,
    DECK,
    MIXED,
    OWN_CARDS,
    Options,
    read_deck,
    read_options,
)
from games.engine.phrases import Words, counted, phrase

# A teacher's deck must give a match in at least one fresh hand in this many.
RAREST_MATCH = 50
_TRIAL_DEALS = 500
_DEALS_FOR_A_SUMMARY = 100


def check_worth_playing(given: JsonObject) -> None:
    """Deals hands to find out, since a deck whose one sum is never dealt is as dull as any."""
    if option_value(DECK, given) != "own":
        return
    _ask_about_doubts(given)
    enough = _TRIAL_DEALS // RAREST_MATCH
    if _hands_with_a_match(read_options(given, MIN_SEATS), _TRIAL_DEALS, enough) < enough:
        raise Refusal(
            "bad_option",
            phrase(
                "This deck has too little to match: fewer than 1 hand in {many} can make the "
                "target. Add numbers that add up to others, or more copies of each.",
                many=RAREST_MATCH,
            ),
        )


def summarize(given: JsonObject) -> DeckSummary | None:
    if option_value(DECK, given) != "own":
        return None
    _ask_about_doubts(given)
    deck, mark = read_deck(given), option_value(DECIMAL_MARK, given)
    cards = {card_name(card, mark): copies for card, copies in Counter(deck).items()}
    remarks: list[Words] = [counted("{count} card in all.", "{count} cards in all.", len(deck))]
    if found := re.search(r"(?<![^\s,;])([0-9]+) *[xX×*] *([0-9]+)", given[OWN_CARDS.name]):
        remarks.append(
            phrase(
                "{text} was read as {copies} copies of the card {card}. To have students multiply, "
                "make × a sign that needs no card, or choose the topic Times tables.",
                text=found[0],
                card=found[1],
                copies=found[2],
            )
        )
    try:
        options = read_options(given, MIN_SEATS)
    except Refusal:
        # The form gives the reason, and the cards that were read help to see it.
        return DeckSummary(cards, tuple(remarks))
    hands = _hands_with_a_match(options, _DEALS_FOR_A_SUMMARY, _DEALS_FOR_A_SUMMARY)
    remarks.append(phrase("About {many} fresh hands in 100 can match their target.", many=hands))
    return DeckSummary(cards, tuple(remarks))


def _ask_about_doubts(given: JsonObject) -> None:
    text = str(given.get(OWN_CARDS.name))
    if option_value(COMMAS, given) is None and (entry := own_decks.doubtful_comma(text)):
        raise Refusal(COMMAS.name, phrase("Is “{text}” a decimal, or two cards?", text=entry))
    if option_value(MIXED, given) is None and (entry := own_decks.doubtful_mixed_number(text)):
        raise Refusal(MIXED.name, phrase("Is “{text}” a mixed number, or two cards?", text=entry))


def _hands_with_a_match(options: Options, deals: int, enough: int) -> int:
    # Sorted and seeded, so that the same cards always get the same answer.
    deck, rng = sorted(options.deck, key=str), Random(1)
    level = Level.of_deck(options.deck, options.rules)
    found = 0
    for _ in range(deals):
        target, *hand = rng.sample(deck, options.hand + 1)
        if options.deals_targets:
            found += deal_target(tuple(hand), level, options.rules, (), rng) is not None
        elif is_number(target):
            found += bool(Matches(tuple(hand), value_of(target), options.rules).shapes)
        if found == enough:
            break
    return found
