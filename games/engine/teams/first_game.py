"""A first game of Teams: three problems, and a guess that follows from the coach's."""

from dataclasses import replace
from typing import Any

from games.engine.api import COACH, SKIP, JsonObject, Script, Step, Verdict
from games.engine.arithmetic import Card
from games.engine.mystic import codes
from games.engine.mystic.first_game import unless_deduced
from games.engine.phrases import Words, joined, phrase
from games.engine.teams.deal import begin
from games.engine.teams.state import Guessed, Player, State
from games.engine.teams.view import View

_CODE = ("red", "yellow", "blue")
_COACHS_GUESS = Guessed(COACH, codes.answer(_CODE, ("red", "blue", "yellow")))


def _dealt(hand: list[Card], answer: int, solution: list[Card]) -> dict[str, Any]:
    problem = {"hand": hand, "answer": answer, "solution": solution, "level": 1, "own_level": 1}
    return {"problem": problem}


def step(view: View) -> Step:
    if view.phase == "guess":
        words = phrase(
            "3 stars earn a guess! I am in your team, and my guess got “3 colors, 1 place”. "
            "So all 3 are in the code, but only 1 is in the right place. "
            "Psst, it’s the first one. What is the code?"
        )
        return Step(
            words,
            {"do": "guess", "colors": list(_CODE), "seen": view.events},
            lambda move, verdict: unless_deduced(_COACHS_GUESS.clue.guess, move),
        )
    example: JsonObject
    if view.phase == "type":
        words = phrase("A star! Some problems are typed. What do these cards make?")
        example = {"do": "answer", "text": "9"}
    elif view.stars:
        words = phrase("One more star to go. Tap a card, then −, then a card, to make 6.")
        example = {"do": "match", "cards": [10, "-", 4]}
    else:
        words = phrase("Nobody takes turns here. Tap two cards that add up to the target, 7.")
        example = {"do": "match", "cards": [3, 4]}
    return Step(words, example, _unless_right, is_shown=not view.stars)


def _unless_right(move: JsonObject, verdict: Verdict | None) -> Words | None:
    assert verdict is not None
    if verdict.facts["correct"]:
        return None
    return joined(verdict.sentence, phrase("Only a right first try earns a star."))


SCRIPT = Script[State, View](
    opening=replace(
        begin({"topic": "sums"}, seats=1),
        players=(Player(phase="deal"),),
        code=_CODE,
        clues=(_COACHS_GUESS,),
        events=1,
        ends_at_first_code=True,
    ),
    shuffles=(
        _dealt([3, 8, 4, 12, 6, 16], 7, [3, 4]),
        _dealt([], 9, [4, 5]),
        _dealt([10, 7, 4, 18, 9, 20], 6, [10, "-", 4]),
    ),
    step=step,
    # The coach has had its guess, and has no seat.
    coach_move=lambda state: SKIP,
    stack=lambda state, seat, move: state,
    ending=lambda view: phrase(
        "We broke the owl’s code! In a real game, break as many as you can before time is up."
    ),
)
