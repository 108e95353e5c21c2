"""Which code fits these answers?"""

from random import Random
from typing import NamedTuple

from analytics.learning.evidence import WRONG
from analytics.learning.mystic import skills
from analytics.practice.kinds.api import Kind, Order, Puzzle, Result
from games.engine import mystic
from games.engine.api import JsonObject, Verdict
from games.engine.mystic.codes import CODE_LENGTH, COLORS, Clue, answer, codes_that_fit
from games.engine.mystic.naming import code_name
from games.engine.mystic.snapshots import of_code, snapshot
from games.engine.mystic.view import View
from games.engine.phrases import Words, phrase


class Rung(NamedTuple):
    colors: int
    clues: int
    fewest_codes: int
    most_codes: int


RUNGS = (
    Rung(3, 1, 6, 9),
    Rung(4, 1, 9, 18),
    Rung(4, 1, 2, 8),
    Rung(4, 2, 3, 8),
    Rung(4, 2, 1, 2),
    Rung(5, 2, 1, 3),
    Rung(5, 3, 1, 2),
    Rung(6, 3, 1, 2),
    Rung(6, 4, 1, 1),
)


def _make(order: Order, rng: Random) -> Puzzle:
    rung = RUNGS[order.rung]
    palette = COLORS[: rung.colors]
    while True:
        code = tuple(rng.choices(palette, k=CODE_LENGTH))
        guesses = [tuple(rng.choices(palette, k=CODE_LENGTH)) for _ in range(rung.clues)]
        clues = [answer(code, guess) for guess in guesses]
        if code not in guesses and _is_fair(rung, clues):
            return Puzzle(of_code(palette, clues))


def _is_fair(rung: Rung, clues: list[Clue]) -> bool:
    """Each answer takes some codes away, and together they leave as many as the rung says."""
    left = codes_that_fit(COLORS[: rung.colors], [])
    for clue in clues:
        fewer = [code for code in left if clue.fits(code)]
        if len(fewer) == len(left):
            return False
        left = fewer
    return rung.fewest_codes <= len(left) <= rung.most_codes


def _mark(puzzle: Puzzle, view: View, guess: JsonObject, verdict: Verdict) -> Result:
    return Result(verdict.facts["follows"], verdict.sentence, view)


def _solve(puzzle: Puzzle, view: View) -> tuple[JsonObject, Words]:
    (owner,) = view.to_guess
    code, *others = codes_that_fit(view.palette, view.players[owner].clues)
    if others:
        sentence = phrase("One code that fits is {code}.", code=code_name(code))
    else:
        sentence = phrase("The only code that fits is {code}.", code=code_name(code))
    return {"do": "guess", "target": owner, "colors": list(code)}, sentence


CODES = Kind(
    key="codes",
    title=phrase("Codes"),
    rule=phrase(
        "Each row is a guess at a secret code. “Colors” is how many of the three are in the code, "
        "and “places” is how many of those are in the right place. A color can repeat."
    ),
    game=mystic.GAME,
    move="guess",
    top_rung=len(RUNGS) - 1,
    skills=(skills.CODES,),
    mistakes=((skills.CODES, WRONG),),
    seats=lambda view: len(view.players),
    make=_make,
    probe=lambda pattern, order, rng: None,
    from_move=lambda view, move: Puzzle(snapshot(view, move)),
    question=lambda puzzle: phrase("Find a code that fits every answer."),
    mark=_mark,
    solve=_solve,
)
