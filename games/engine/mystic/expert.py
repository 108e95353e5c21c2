"""The expert computer player at Mystic Codes. docs/computer-players.md gives its reasons."""

from random import Random

from games.engine.api import JsonObject
from games.engine.mystic import bot
from games.engine.mystic.cards import SIGN_CARD, numbers_in
from games.engine.mystic.codebreaker import best_guesses
from games.engine.mystic.solver import Matches
from games.engine.mystic.view import View


def choose_move(view: View, rng: Random) -> JsonObject:
    if view.phase == "choose":
        return bot.choose_move(view, rng)
    if view.phase == "guess":
        target = view.to_guess[0]
        return bot.guess(target, rng.choice(best_guesses(view.palette, view.players[target].clues)))
    if view.phase == "match":
        assert isinstance(view.target, int)
        if match := Matches(view.hand, view.target, view.max_match).fullest():
            return {"do": "match", "cards": list(match)}
    # Small numbers and ± cards are kept, since they make the longest matches.
    return {"do": "play", "card": max(numbers_in(view.hand), default=SIGN_CARD)}
