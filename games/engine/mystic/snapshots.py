"""A sum to find or a code to guess, cut out of its game."""

from collections.abc import Sequence
from dataclasses import replace

from games.engine.api import JsonObject
from games.engine.arithmetic import PRINTED_RULES, Card, MatchRules
from games.engine.mystic import questions
from games.engine.mystic.codes import COLORS, Clue
from games.engine.mystic.view import PlayerView, View
from games.engine.seats import with_item

_PLAYER = PlayerView(has_code=True, cards=0, clues=(), is_out=False, codes_broken=0, rounds_won=0)
EMPTY = View(
    seat=0,
    code=None,
    hand=(),
    palette=COLORS,
    tries=1,
    max_match=None,
    free_signs=(),
    deals_targets=False,
    decimal_mark=".",
    phase="match",
    round=1,
    turn=0,
    target=None,
    tries_used=0,
    to_guess=(),
    players=(_PLAYER, _PLAYER),
    log=(),
    events=0,
)


def snapshot(view: View, move: JsonObject) -> JsonObject:
    if move["do"] == "guess":
        clues = view.players[move["target"]].clues
        return of_code(view.palette, clues, view.seat or 0, move["target"])
    return of_sum(view.hand, view.number_to_match, view.rules, view.decimal_mark)


def of_sum(
    hand: Sequence[Card], target: Card, rules: MatchRules = PRINTED_RULES, decimal_mark: str = "."
) -> JsonObject:
    return {
        "hand": list(hand),
        "target": target,
        "max_match": rules.max_match,
        "free_signs": list(rules.free_signs),
        "decimal_mark": decimal_mark,
    }


def of_code(
    palette: Sequence[str], clues: Sequence[Clue], seat: int = 0, owner: int = 1
) -> JsonObject:
    answers = [[list(clue.guess), clue.colors, clue.places] for clue in clues]
    return {"palette": list(palette), "clues": answers, "seat": seat, "owner": owner}


def restore(saved: JsonObject) -> View:
    if "problem" in saved:
        return questions.restore(saved, EMPTY)
    if "hand" in saved:
        return replace(
            EMPTY,
            hand=tuple(saved["hand"]),
            target=saved["target"],
            max_match=saved["max_match"],
            # Release 0.2 stored neither.
            free_signs=tuple(saved.get("free_signs", ())),
            decimal_mark=saved.get("decimal_mark", "."),
        )
    seat, owner = saved["seat"], saved["owner"]
    clues = tuple(Clue(tuple(guess), colors, places) for guess, colors, places in saved["clues"])
    players = with_item((_PLAYER,) * (max(seat, owner) + 1), owner, replace(_PLAYER, clues=clues))
    return replace(
        EMPTY,
        seat=seat,
        turn=seat,
        phase="guess",
        palette=tuple(saved["palette"]),
        to_guess=(owner,),
        players=players,
    )
