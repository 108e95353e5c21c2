"""The referee's verdicts on Teams. Each decision is judged as the same one in Mystic Codes is."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from games.engine.api import Advice, Exercises, JsonObject, Verdict
from games.engine.arithmetic import lowest_terms, total_of
from games.engine.mystic import advice, exercises, questions, snapshots
from games.engine.mystic.codes import Clue
from games.engine.mystic.review import review_guess, review_match
from games.engine.mystic.view import View as MysticView
from games.engine.phrases import Words, joined, phrase
from games.engine.teams.view import View

# In a code that is cut out of its game, its owner has this seat.
_OWL = 1


def review(before: View, move: JsonObject, after: View) -> Verdict | None:
    match move["do"]:
        case "guess":
            return _guess(before, move, after)
        case "match":
            verdict = review_match(before.sum_to_make(), tuple(move["cards"]))
        case "answer":
            verdict = _answer(before, move["text"])
        case "show" if not before.tries_used:
            verdict = _given_up(before, after)
        case _:
            return None
    verdict.facts.update({"try": before.tries_used + 1, "tries": before.tries})
    return verdict


def _answer(view: View, text: object) -> Verdict:
    question = view.question()
    verdict = questions.judge(question, text)
    del verdict.facts["follows"]
    return replace(verdict, action=joined(question.wording(), verdict.action))


def _given_up(before: View, after: View) -> Verdict:
    assert after.solution is not None
    cards, target = after.solution.cards, after.solution.total
    task = before.question() if before.problem else before.sum_to_make()
    gaps = {"sum": task.written(*cards), "target": task.written(target)}
    facts = {
        "correct": False,
        "cards": list(cards),
        "target": target,
        "total": lowest_terms(total_of(cards)),
    }
    if before.problem:
        action = phrase("Asked to be shown what {sum} is", **gaps)
        sentence = phrase("{sum} is {answer}.", answer=gaps["target"], **gaps)
    else:
        action = phrase("Asked to be shown how to make {target}", **gaps)
        sentence = phrase("One way to make {target} is {sum}.", **gaps)
    return Verdict("shown", facts, action, action, sentence)


def _guess(before: View, move: JsonObject, after: View) -> Verdict | None:
    """None if it was given back, since the player then decides afresh."""
    if after.overtaken:
        return None
    return review_guess(before.palette, _clues_seen(before, move), after.log[-1].clue)


def _clues_seen(view: View, move: JsonObject) -> list[Clue]:
    unseen = view.events - max(move["seen"], view.guesses_shown)
    return [each.clue for each in view.clues[: max(len(view.clues) - unseen, 0)]]


def alone(view: View, move: JsonObject) -> tuple[MysticView, JsonObject]:
    if move["do"] == "guess":
        code = snapshots.of_code(view.palette, _clues_seen(view, move), owner=_OWL)
        return snapshots.restore(code), {"do": "guess", "target": _OWL, "colors": move["colors"]}
    return view.question() if view.problem else view.sum_to_make(), move


def advise(view: View, move: JsonObject | None, names: Sequence[str]) -> Advice:
    owners: list[Words] = ["", phrase("Owl")]
    if move is not None and move["do"] == "guess":
        return advice.advise(*alone(view, move), owners)
    code = snapshots.of_code(view.palette, [each.clue for each in view.clues], owner=_OWL)
    return advice.advise(snapshots.restore(code), None, owners)


# Nobody waits, so there is no side guess, and "Show me" takes the place of hints.
_OF_MYSTIC_CODES: Exercises[Any] = exercises.EXERCISES
EXERCISES = replace(
    _OF_MYSTIC_CODES,
    invites_side_guess=lambda view: False,
    hints=lambda view, target, names: (),
    poll=lambda view: None,
    alone=alone,
)
