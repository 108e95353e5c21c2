"""What a Mystic Codes player could work out."""

from collections.abc import Sequence

from games.engine.api import Advice, JsonObject
from games.engine.mystic.codes import CODE_LENGTH, Code, codes_left_after, codes_that_fit
from games.engine.mystic.view import View

MOST_CODES_LISTED = 12


def advise(view: View, move: JsonObject | None, names: Sequence[str]) -> Advice:
    fitting = {
        seat: codes_that_fit(view.palette, player.clues)
        for seat, player in enumerate(view.players)
        if seat != view.seat and not player.is_out
    }
    unknowns: dict[str, dict[str, float]] = {}
    for seat, codes in fitting.items():
        # Before any answer there is nothing to work out.
        if view.players[seat].clues:
            unknowns |= _odds(f"{names[seat]}’s code", codes, view.palette)
    # The verdict on a turn in Part A already names the match that was there.
    if move is None or move["do"] != "guess":
        return Advice(unknowns)
    target = move["target"]
    return Advice(unknowns, _better_guess(tuple(move["colors"]), fitting[target], names[target]))


def _odds(title: str, codes: list[Code], palette: Sequence[str]) -> dict[str, dict[str, float]]:
    if len(codes) <= MOST_CODES_LISTED:
        return {title: {"-".join(code): 1 / len(codes) for code in codes}}
    by_place = {}
    for place in range(CODE_LENGTH):
        colors = [code[place] for code in codes]
        odds = {color: colors.count(color) / len(codes) for color in palette if color in colors}
        by_place[f"{title}, place {place + 1} ({len(codes)} codes fit)"] = odds
    return by_place


def _better_guess(guess: Code, codes: list[Code], name: str) -> str:
    if len(codes) == 1:
        return "" if guess in codes else f"{name}’s code had to be {'-'.join(codes[0])}."
    best = min(codes, key=lambda code: codes_left_after(code, codes))
    if codes_left_after(guess, codes) <= codes_left_after(best, codes):
        return ""
    return f"Of the {len(codes)} codes that fit for {name}, {'-'.join(best)} narrows it down most."
