"""A simulated child with a dealt target, or with a question to answer."""

from itertools import permutations, product
from random import Random

from games.engine import mystic
from games.engine.api import JsonObject
from games.engine.arithmetic import Card, Match, numbers_in, parts_of, value_of, with_signs
from games.engine.arithmetic.cards import divided
from games.engine.arithmetic.matches import divides_by_zero
from games.engine.arithmetic.problems import Problem
from games.engine.arithmetic.writing import write_like
from games.engine.mystic.questions import snapshot_of
from games.engine.mystic.view import View
from games.simulation import habits
from games.simulation.children import WILD_SLIPS, Child

NEAREST_TOTALS = 4


def believed_matches(child: Child, view: View, rng: Random) -> list[Match]:
    """The child looks at picks with the signs of the easiest match, as a topic teaches them to."""
    easiest = view.matches().simplest()
    if easiest is None or rng.random() >= (1 + child.keenness) / 2:
        return []
    goal = value_of(view.number_to_match)
    picks = _picks(view, Problem.of(easiest).signs)
    wrong = [each for each in picks if each.total != goal]
    if child.active_habit and not view.tries_used:
        fooled = [each for each in wrong if goal in habits.beliefs(child.active_habit, each)]
        if fooled and child.gives_in_to_habit():
            return [each.match for each in fooled]
    if not wrong or rng.random() < child.accuracy:
        return [easiest]
    if rng.random() >= WILD_SLIPS:
        totals = sorted(
            {each.total for each in wrong}, key=lambda total: (abs(total - goal), total)
        )
        missed_by = rng.choice(totals[:NEAREST_TOTALS])
        wrong = [each for each in wrong if each.total == missed_by]
    return [each.match for each in wrong]


def _picks(view: View, signs: str) -> list[Problem]:
    orders = dict.fromkeys("".join(each) for each in permutations(signs))
    cards = permutations(numbers_in(view.hand), len(signs) + 1)
    matches = (with_signs(*pick) for pick in product(cards, orders))
    return [Problem.of(match) for match in matches if not divides_by_zero(match)]


def typed_answer(child: Child, problem: Problem, right: Card, rng: Random) -> Card:
    """A careless slip is one in a digit: mostly by one in the last place, and sometimes by more."""
    mistaken = habits.beliefs(child.active_habit, problem)
    if mistaken and child.gives_in_to_habit():
        return write_like(rng.choice(mistaken), [right, *problem.cards])
    if rng.random() < child.accuracy:
        return right
    most = 20 if rng.random() < WILD_SLIPS else 3
    parts = parts_of(right)
    top = parts.top + rng.choice((-1, 1)) * rng.randint(1, most)
    slip = write_like(divided(top, parts.bottom), [right])
    return right if slip in problem.cards else slip


def answered_question(child: Child, problem: Problem, right: Card, rng: Random) -> JsonObject:
    """The fields with which a typed puzzle and its answer are stored."""
    typed = typed_answer(child, problem, right, rng)
    return {
        "game": mystic.GAME.key,
        "snapshot": snapshot_of(problem.match, right, ".", has_negatives=min(problem.values) < 0),
        "details": {"kind": "typed", "source": "assigned", "aim": None, "lure": 0},
        "answer": {"do": "answer", "text": str(typed)},
        "is_right": value_of(typed) == problem.total,
    }
