"""The expert computer player at Mystic Codes. docs/computer-players.md gives its reasons."""

from random import Random

from games.engine.api import JsonObject
from games.engine.arithmetic import numbers_in, value_of
from games.engine.mystic import bot
from games.engine.mystic.codebreaker import best_guesses
from games.engine.mystic.view import View


def choose_move(view: View, rng: Random) -> JsonObject:
    if view.phase == "choose":
        return bot.choose_move(view, rng)
    if view.phase == "guess":
        target = view.to_guess[0]
        return bot.guess(target, rng.choice(best_guesses(view.palette, view.players[target].clues)))
    if view.phase == "match" and (match := view.matches().fullest()):
        return {"do": "match", "cards": list(match)}
    # Small numbers and sign cards are kept, since they make the longest matches.
    return {"do": "play", "card": max(numbers_in(view.hand), key=value_of, default=view.hand[0])}
