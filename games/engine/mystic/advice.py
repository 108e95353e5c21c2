"""What a Mystic Codes player could work out."""

from collections.abc import Sequence

from games.engine.api import Advice
from games.engine.mystic import words
from games.engine.mystic.codes import CODE_LENGTH, Code, codes_left_after, codes_that_fit
from games.engine.mystic.solver import Matches
from games.engine.mystic.view import View

MOST_CODES_LISTED = 12


def advise(view: View, names: Sequence[str]) -> Advice:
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
    return Advice(unknowns, _best_move(view, fitting, names))


def _odds(title: str, codes: list[Code], palette: Sequence[str]) -> dict[str, dict[str, float]]:
    if len(codes) <= MOST_CODES_LISTED:
        return {title: {"-".join(code): 1 / len(codes) for code in codes}}
    by_place = {}
    for place in range(CODE_LENGTH):
        colors = [code[place] for code in codes]
        odds = {color: colors.count(color) / len(codes) for color in palette if color in colors}
        by_place[f"{title}, place {place + 1} ({len(codes)} codes fit)"] = odds
    return by_place


def _best_move(view: View, fitting: dict[int, list[Code]], names: Sequence[str]) -> str:
    if view.turn != view.seat:
        return ""
    if view.phase == "match":
        assert isinstance(view.target, int)
        return words.play_sentence(view.target, Matches(view.hand, view.target, view.max_match))
    if view.phase != "guess":
        return ""
    return " ".join(_best_guess(names[seat], fitting[seat]) for seat in view.to_guess)


def _best_guess(name: str, codes: list[Code]) -> str:
    best = min(codes, key=lambda code: codes_left_after(code, codes))
    if len(codes) == 1:
        return f"{name}’s code had to be {'-'.join(best)}."
    return f"Of the {len(codes)} codes that fit for {name}, {'-'.join(best)} narrows it down most."
