"""A simulated child in a team."""

from random import Random

from games.engine.api import JsonObject
from games.engine.arithmetic.problems import Problem
from games.engine.mystic.codes import codes_that_fit
from games.engine.teams.view import View
from games.simulation import mystic_topics
from games.simulation.children import Child


def choose_move(child: Child, view: View, rng: Random) -> JsonObject:
    if view.phase == "guess":
        clues = [each.clue for each in view.clues] if rng.random() < child.logic else []
        code = rng.choice(codes_that_fit(view.palette, clues))
        return {"do": "guess", "colors": list(code), "seen": view.events}
    if view.phase == "match":
        matches = mystic_topics.believed_matches(child, view.sum_to_make(), rng)
        return {"do": "match", "cards": list(rng.choice(matches))} if matches else {"do": "show"}
    if view.phase == "type":
        assert view.problem is not None
        problem, right = Problem.of(view.problem), view.question().right_answer()
        return {"do": "answer", "text": str(mystic_topics.typed_answer(child, problem, right, rng))}
    return {"do": "next"}
