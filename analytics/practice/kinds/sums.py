"""Make the target from these cards."""

from dataclasses import replace

from analytics.learning.evidence import MISSED, WRONG
from analytics.learning.mystic import skills
from analytics.practice.kinds import hands
from analytics.practice.kinds.api import Kind, Puzzle, Result
from games.engine import mystic
from games.engine.api import JsonObject, Verdict
from games.engine.mystic.cards import total_of
from games.engine.mystic.events import WrongSum
from games.engine.mystic.naming import card_name, written_sum
from games.engine.mystic.snapshots import snapshot
from games.engine.mystic.solver import Matches
from games.engine.mystic.view import View
from games.engine.phrases import Words, phrase


def _question(puzzle: Puzzle) -> Words:
    return phrase("Make {target} from these cards.", target=card_name(puzzle.snapshot["target"]))


def _mark(puzzle: Puzzle, view: View, answer: JsonObject, verdict: Verdict) -> Result:
    if verdict.facts["follows"]:
        return Result(True, verdict.sentence, view)
    match = tuple(answer["cards"])
    # The board explains a wrong sum itself, on a number line.
    wrong_sum = WrongSum(0, match, total_of(match), verdict.facts["target"])
    return Result(False, "", replace(view, log=(wrong_sum,), events=1, tries_used=view.tries))


def _solve(puzzle: Puzzle, view: View) -> tuple[JsonObject, Words]:
    assert isinstance(view.target, int)
    match = Matches(view.hand, view.target, view.max_match).simplest()
    assert match is not None
    sentence = phrase(
        "One way to make {target} is {sum}.", target=card_name(view.target), sum=written_sum(match)
    )
    return {"do": "match", "cards": list(match)}, sentence


SUMS = Kind(
    key="sums",
    title=phrase("Sums"),
    rule=phrase("The cards that you tap are added up. A ± card between two numbers can subtract."),
    game=mystic.GAME,
    move="match",
    top_rung=len(hands.RUNGS) - 1,
    skills=tuple(skill for skill in skills.SKILLS if skill != skills.CODES),
    mistakes=((skills.ARITHMETIC, WRONG), (skills.NOTICING, MISSED)),
    seats=lambda view: len(view.players),
    make=hands.make,
    probe=hands.probe,
    from_move=lambda view, move: Puzzle(snapshot(view, move)),
    question=_question,
    mark=_mark,
    solve=_solve,
)
