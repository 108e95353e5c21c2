"""Which tile can you be sure of?"""

from analytics.learning.davinci import measures, skills
from analytics.learning.evidence import WRONG
from analytics.practice.kinds import rows
from analytics.practice.kinds.api import Kind, Puzzle, Result
from games.engine import davinci
from games.engine.api import JsonObject, Refusal, Verdict
from games.engine.davinci.advice import ruled_out_values
from games.engine.davinci.naming import values_named
from games.engine.davinci.snapshots import snapshot
from games.engine.davinci.solver import Spot, count_worlds
from games.engine.davinci.view import View
from games.engine.davinci.words import narrowing_sentences
from games.engine.phrases import Words, joined, phrase


def _from_move(view: View, move: JsonObject) -> Puzzle:
    """A ruled-out call is asked again of its own tile, which need not be a sure one."""
    if move["do"] != "guess":
        return Puzzle(snapshot(view, move))
    return Puzzle(snapshot(view, move), {"target": move["target"], "position": move["position"]})


def _question(puzzle: Puzzle) -> Words:
    if puzzle.aim:
        return phrase("Tap the marked tile, and call any number that it could be.")
    return phrase("Which hidden tile can you be sure of? Tap it, and call its number.")


def _mark(puzzle: Puzzle, view: View, call: JsonObject, verdict: Verdict) -> Result:
    facts = verdict.facts
    if puzzle.aim and any(call[name] != value for name, value in puzzle.aim.items()):
        raise Refusal("bad_target", phrase("This question is about the marked tile."))
    if puzzle.aim or not facts["follows"]:
        return Result(facts["follows"], verdict.sentence, view)
    values = values_named(facts["candidates"])
    if len(facts["candidates"]) == 1:
        return Result(True, phrase("It had to be {value}: nothing else fits.", value=values), view)
    return Result(
        False, phrase("That tile is not sure: it could be {values}.", values=values), view
    )


def _solve(puzzle: Puzzle, view: View) -> tuple[JsonObject, Words]:
    odds = count_worlds(view)
    aim = puzzle.aim
    spot = Spot(aim["target"], aim["position"]) if aim else odds.best_calls()[0][0]
    candidates = list(odds.counts[spot])
    reasons = narrowing_sentences(ruled_out_values(view, spot, candidates), candidates)
    call = {"do": "guess", "target": spot.seat, "position": spot.position, "value": candidates[0]}
    return call, joined(phrase("Look at the marked tile."), *reasons)


TILES = Kind(
    key="tiles",
    title=phrase("Tiles"),
    rule=phrase(
        "Every row rises from low to high. "
        "Each number comes once in black and once in white, and black goes first."
    ),
    game=davinci.GAME,
    move="guess",
    top_rung=len(rows.RUNGS) - 1,
    skills=skills.SKILLS,
    mistakes=((skills.DEDUCTION, WRONG), (measures.STOPS, measures.SURE_CALL_LEFT)),
    seats=lambda view: len(view.rows),
    make=rows.make,
    probe=rows.probe,
    from_move=_from_move,
    question=_question,
    mark=_mark,
    solve=_solve,
)
