"""A computer player for Mystic Codes. It sees only its own view."""

from random import Random

from games.engine.api import SKIP, JsonObject
from games.engine.mystic.codes import CODE_LENGTH, codes_that_fit
from games.engine.mystic.solver import Matches
from games.engine.mystic.view import View

# It looks no further than a child would, so that a child can beat it.
MOST_NUMBERS = 3


def choose_move(view: View, rng: Random) -> JsonObject:
    if view.phase == "choose":
        return {"do": "choose", "colors": rng.choices(view.palette, k=CODE_LENGTH)}
    if view.phase == "guess":
        target = view.to_guess[0]
        code = rng.choice(codes_that_fit(view.palette, view.players[target].clues))
        return {"do": "guess", "target": target, "colors": list(code)}
    if view.phase == "match":
        assert isinstance(view.target, int)
        if match := Matches(view.hand, view.target, view.max_match).simplest(MOST_NUMBERS):
            return {"do": "match", "cards": list(match)}
    return {"do": "play", "card": rng.choice(view.hand)}


def skipping_moves(view: View, rng: Random) -> list[JsonObject]:
    return [choose_move(view, rng) if view.phase == "choose" else SKIP]
