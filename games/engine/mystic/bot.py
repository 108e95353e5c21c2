"""The medium computer player at Mystic Codes, and what all levels share."""

from random import Random

from games.engine.api import SKIP, JsonObject
from games.engine.mystic.codes import CODE_LENGTH, Code, codes_that_fit
from games.engine.mystic.view import View

# It looks no further than a child would, so that a child can beat it.
MOST_NUMBERS = 3
THOUGHT = {"match": 1.3, "guess": 1.8}


def choose_move(view: View, rng: Random) -> JsonObject:
    if view.phase == "choose":
        return {"do": "choose", "colors": rng.choices(view.palette, k=CODE_LENGTH)}
    if view.phase == "guess":
        target = view.to_guess[0]
        return guess(target, rng.choice(codes_that_fit(view.palette, view.players[target].clues)))
    if view.phase == "match" and (match := view.matches().simplest(MOST_NUMBERS)):
        return {"do": "match", "cards": list(match)}
    return {"do": "play", "card": rng.choice(view.hand)}


def thought(public: View) -> float:
    return THOUGHT.get(public.phase, 0.7)


def guess(target: int, code: Code) -> JsonObject:
    return {"do": "guess", "target": target, "colors": list(code)}


def skipping_moves(view: View, rng: Random) -> list[JsonObject]:
    return [choose_move(view, rng) if view.phase == "choose" else SKIP]
