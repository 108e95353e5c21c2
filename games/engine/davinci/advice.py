"""What a Da Vinci Code player could work out."""

from collections import defaultdict
from collections.abc import Sequence

from games.engine.api import Advice, JsonObject
from games.engine.davinci import words
from games.engine.davinci.naming import bare_value, spot_name
from games.engine.davinci.review import why_not
from games.engine.davinci.solver import Odds, Spot, count_worlds
from games.engine.davinci.tiles import Tile, Value, all_values
from games.engine.davinci.view import View
from games.engine.phrases import Words, joined, phrase

# Between these odds for the best call, stopping and going on are both reasonable.
ODDS_TO_STOP = 0.4
ODDS_TO_GO_ON = 0.7


def advise(view: View, move: JsonObject | None, names: Sequence[str]) -> Advice:
    if view.phase in ("arrange", "over"):
        return Advice({})
    odds = count_worlds(view)
    unknowns: dict[Words, dict[Words, float]] = {
        spot_name(view, spot, names): {
            bare_value(value): odds.probability(spot, value) for value in values
        }
        for spot, values in odds.counts.items()
    }
    if move is None or move["do"] not in ("guess", "stop"):
        return Advice(unknowns)
    if move["do"] == "stop":
        return Advice(unknowns, _best_move(view, odds, names) if should_go_on(odds) else "")
    spot = Spot(move["target"], move["position"])
    should_stop = view.phase == "again" and should_go_on(odds) is False
    is_best = (spot, move["value"]) in odds.best_calls() and not should_stop
    better_move = "" if is_best else _best_move(view, odds, names)
    candidates = list(odds.counts[spot])
    reasoning = words.narrowing_sentences(ruled_out_values(view, spot, candidates), candidates)
    return Advice(unknowns, better_move, reasoning)


def should_go_on(odds: Odds) -> bool | None:
    """None where either is reasonable, as it is when one more hit would win the game."""
    if odds.best >= ODDS_TO_GO_ON:
        return True
    return False if odds.best <= ODDS_TO_STOP and len(odds.counts) > 1 else None


def ruled_out_values(view: View, spot: Spot, candidates: list[Value]) -> dict[str, list[Value]]:
    """By the first reason that rules each out."""
    color = view.rows[spot.seat][spot.position].color
    ruled_out = defaultdict(list)
    for value in all_values(view.top, view.dashes):
        if value not in candidates:
            reason, _ = why_not(view, spot, Tile(color, value), candidates)
            ruled_out[reason].append(value)
    return dict(ruled_out)


def _best_move(view: View, odds: Odds, names: Sequence[str]) -> Words:
    spot, value = odds.best_calls()[0]
    call = {"value": bare_value(value), "tile": spot_name(view, spot, names)}
    if odds.best == 1:
        return phrase("Call {value} on {tile}, which is sure.", **call)
    percent = min(round(100 * odds.best), 99)
    likeliest = phrase(
        "The likeliest call is {value} on {tile}, at {percent}%.", percent=percent, **call
    )
    if view.phase == "again" and should_go_on(odds) is not True:
        choice = phrase("Stop.") if should_go_on(odds) is False else phrase("Stop or go on.")
        return joined(choice, likeliest)
    return likeliest
