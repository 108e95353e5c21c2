"""The expert computer player at Da Vinci Code. docs/computer-players.md gives its reasons."""

from collections import Counter
from dataclasses import replace
from random import Random

from games.engine.api import JsonObject
from games.engine.davinci import bot
from games.engine.davinci.solver import Odds, count_worlds
from games.engine.davinci.view import SlotView, View

# The odds that another call needs. They fall with the pile, since whoever is to move when the
# pile is nearly gone can work out every tile.
ODDS_FOR_THE_LAST_TILE = 0.2
MORE_ODDS_A_TILE = 0.03


def choose_move(view: View, rng: Random) -> JsonObject:
    match view.phase:
        case "draw":
            return {"do": "draw", "color": _most_telling_color(view, rng)}
        case "reveal":
            return {"do": "reveal", "position": _least_secret_position(view)}
        case "guess" | "again":
            return _call_or_stop(view, rng)
        case _:
            return bot.choose_move(view, rng)


def _most_telling_color(view: View, rng: Random) -> str:
    """Seeing a tile rules it out for the others' rows, and showing it does the same for ours."""
    assert view.seat is not None
    in_doubt = [spot for spot, values in count_worlds(view).counts.items() if len(values) > 1]
    worth = Counter(view.rows[spot.seat][spot.position].color for spot in in_doubt)
    worth.subtract(slot.color for slot in view.rows[view.seat] if not slot.face_up)
    colors = [color for color, left in view.pile.items() if left]
    return max(colors, key=lambda color: (worth[color], view.pile[color], rng.random()))


def _call_or_stop(view: View, rng: Random) -> JsonObject:
    odds = count_worlds(view)
    if view.phase == "again" and odds.best < _odds_to_go_on(view):
        return bot.STOP
    return bot.call(*rng.choice(odds.best_calls()))


def _odds_to_go_on(view: View) -> float:
    if view.drawn is None:
        return bot.ODDS_TO_GO_ON
    return ODDS_FOR_THE_LAST_TILE + MORE_ODDS_A_TILE * sum(view.pile.values())


def _least_secret_position(view: View) -> int:
    """The hidden tile that an onlooker would most likely call rightly anyway."""
    odds = _odds_on_own_row(view)
    return max(odds.counts, key=lambda spot: max(odds.counts[spot].values())).position


def _odds_on_own_row(view: View) -> Odds:
    # The others' hidden tiles are left out, which keeps the count quick.
    rows = tuple(
        tuple(_from_behind(slot) for slot in row if slot.face_up or seat == view.seat)
        for seat, row in enumerate(view.rows)
    )
    return count_worlds(replace(view, rows=rows))


def _from_behind(slot: SlotView) -> SlotView:
    return slot if slot.face_up else replace(slot, value=None)
