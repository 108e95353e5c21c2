"""What a Mystic Codes player could work out."""

from collections.abc import Sequence

from games.engine.api import Advice, JsonObject
from games.engine.mystic.codes import CODE_LENGTH, Code, codes_left_after, codes_that_fit
from games.engine.mystic.naming import COLOR_NAMES, code_name
from games.engine.mystic.view import View
from games.engine.phrases import Words, phrase

MOST_CODES_LISTED = 12


def advise(view: View, move: JsonObject | None, names: Sequence[Words]) -> Advice:
    fitting = {
        seat: codes_that_fit(view.palette, player.clues)
        for seat, player in enumerate(view.players)
        if seat != view.seat and not player.is_out
    }
    unknowns: dict[Words, dict[Words, float]] = {}
    for seat, codes in fitting.items():
        # Before any answer there is nothing to work out.
        if view.players[seat].clues:
            unknowns |= _odds(names[seat], codes, view.palette)
    # The verdict on a turn in Part A already names the match that was there.
    if move is None or move["do"] != "guess":
        return Advice(unknowns)
    target = move["target"]
    return Advice(unknowns, _better_guess(tuple(move["colors"]), fitting[target], names[target]))


def _odds(
    name: Words, codes: list[Code], palette: Sequence[str]
) -> dict[Words, dict[Words, float]]:
    if len(codes) <= MOST_CODES_LISTED:
        title = phrase("{name}’s code", name=name)
        return {title: {code_name(code): 1 / len(codes) for code in codes}}
    by_place: dict[Words, dict[Words, float]] = {}
    for place in range(CODE_LENGTH):
        colors = [code[place] for code in codes]
        title = phrase(
            "{name}’s code, place {place} ({many} codes fit)",
            name=name,
            place=place + 1,
            many=len(codes),
        )
        by_place[title] = {
            COLOR_NAMES[color]: colors.count(color) / len(codes)
            for color in palette
            if color in colors
        }
    return by_place


def _better_guess(guess: Code, codes: list[Code], name: Words) -> Words:
    if len(codes) == 1:
        sure = phrase("{name}’s code had to be {code}.", name=name, code=code_name(codes[0]))
        return "" if guess in codes else sure
    best = min(codes, key=lambda code: codes_left_after(code, codes))
    if codes_left_after(guess, codes) <= codes_left_after(best, codes):
        return ""
    return phrase(
        "Of the {many} codes that fit for {name}, {code} narrows it down most.",
        many=len(codes),
        name=name,
        code=code_name(best),
    )
