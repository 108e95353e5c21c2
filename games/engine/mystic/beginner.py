"""The easy computer player at Mystic Codes, which slips as a child does."""

from fractions import Fraction
from random import Random

from games.engine.api import JsonObject
from games.engine.arithmetic import Match, Matches, numbers_in, parts_of, value_of
from games.engine.mystic import bot
from games.engine.mystic.codes import codes_that_fit
from games.engine.mystic.view import View

MOST_NUMBERS = 2
MISCOUNTS = 0.15
OVERLOOKS = 0.25
# For each clue but the latest.
FORGETS = 0.3


def choose_move(view: View, rng: Random) -> JsonObject:
    if view.phase == "guess":
        return _guess(view, rng)
    if view.phase != "match":
        return bot.choose_move(view, rng)
    if match := _what_looks_like_a_match(view, rng):
        return {"do": "match", "cards": list(match)}
    return {"do": "play", "card": rng.choice(view.hand)}


def _what_looks_like_a_match(view: View, rng: Random) -> Match | None:
    if rng.random() < OVERLOOKS:
        return None
    if not view.tries_used and rng.random() < MISCOUNTS:
        target = parts_of(view.number_to_match)
        off_by_one = Fraction(target.top + rng.choice((-1, 1)), target.bottom)
        # Nobody takes one card for another, so that card is no way to miscount.
        alike = [card for card in numbers_in(view.hand) if value_of(card) == off_by_one]
        hand = tuple(card for card in view.hand if card not in alike)
        if wrong_sum := Matches(hand, off_by_one, view.rules).simplest(MOST_NUMBERS):
            return wrong_sum
    # A dealt target is meant to be made, even if it takes three cards.
    return view.matches().simplest(bot.MOST_NUMBERS if view.deals_targets else MOST_NUMBERS)


def _guess(view: View, rng: Random) -> JsonObject:
    target = view.to_guess[0]
    clues = view.players[target].clues
    remembered = [clue for clue in clues if clue == clues[-1] or rng.random() >= FORGETS]
    tried = {clue.guess for clue in clues}
    codes = [code for code in codes_that_fit(view.palette, remembered) if code not in tried]
    return bot.guess(target, rng.choice(codes))
