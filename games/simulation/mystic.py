"""A simulated child at Mystic Codes."""

from collections.abc import Callable
from itertools import combinations, permutations
from random import Random

from games.engine.api import JsonObject
from games.engine.arithmetic import PLUS_MINUS, Match, Number, numbers_in, parts_of, total_of
from games.engine.mystic.codes import CODE_LENGTH, codes_that_fit
from games.engine.mystic.view import View
from games.simulation import mystic_topics
from games.simulation.children import WILD_SLIPS, Child

# A careless child mostly misses narrowly, and sometimes by anything.
NEAR_MISSES = (-3, -2, -1, 1, 2, 3)


def choose_move(child: Child, view: View, rng: Random) -> JsonObject:
    if view.phase == "choose":
        return {"do": "choose", "colors": rng.choices(view.palette, k=CODE_LENGTH)}
    if view.phase == "guess":
        target = view.to_guess[0]
        clues = view.players[target].clues if rng.random() < child.logic else ()
        code = rng.choice(codes_that_fit(view.palette, clues))
        return {"do": "guess", "target": target, "colors": list(code)}
    if view.phase == "match" and (matches := _believed_matches(child, view, rng)):
        return {"do": "match", "cards": list(rng.choice(matches))}
    # The ± cards are kept for last, as they are of more use in a sum.
    return {"do": "play", "card": rng.choice(numbers_in(view.hand) or view.hand)}


def _believed_matches(child: Child, view: View, rng: Random) -> list[Match]:
    if view.deals_targets or view.rules.limit_for((*view.hand, view.number_to_match)):
        return mystic_topics.believed_matches(child, view, rng)
    (target,) = _whole((view.number_to_match,))
    sums = _sums(view)
    if child.active_habit in HABITS and not view.tries_used:
        belief = HABITS[child.active_habit]
        at_risk = [each for each in sums if belief(each) != total_of(each)]
        right = [each for each in at_risk if total_of(each) == target]
        fooled = [each for each in at_risk if belief(each) == target]
        if right and fooled and child.gives_in_to_habit():
            return fooled
        # A sum at risk is made only at a chance, so that the habit's rate is exactly as planned.
        sums = at_risk if right and fooled else [each for each in sums if each not in at_risk]
    elif rng.random() >= child.keenness:
        return [(target,)] if target in view.hand else []
    right = [each for each in sums if total_of(each) == target]
    if not right or rng.random() < child.accuracy:
        return right or ([(target,)] if target in view.hand else [])
    if rng.random() < WILD_SLIPS:
        return sums
    miss = rng.choice(NEAR_MISSES)
    return [each for each in sums if total_of(each) == target + miss]


def _whole(cards: Match) -> list[int]:
    return [parts_of(card).top for card in numbers_in(cards)]


def _sums(view: View) -> list[Match]:
    numbers = _whole(view.hand)
    sums: list[Match] = [*combinations(numbers, 2)]
    if view.max_match != 2:
        sums += combinations(numbers, 3)
    if PLUS_MINUS in view.hand:
        sums += [(one, "-", other) for one, other in permutations(numbers, 2)]
    return sums


def _without_signs(match: Match) -> Number:
    return total_of(match) if "-" in match else sum(abs(number) for number in _whole(match))


def _either_way_round(match: Match) -> Number:
    if "-" not in match or min(_whole(match)) < 0:
        return total_of(match)
    one, other = _whole(match)
    return other - one


def _column_by_column(match: Match) -> Number:
    numbers = _whole(match)
    if len(match) > 2 or min(numbers) < 0 or max(numbers) < 10:
        return total_of(match)
    return sum(number // 10 for number in numbers) * 10 + sum(numbers) % 10


def _digit_differences(match: Match) -> Number:
    one, other = _whole(match)[:2]
    if "-" not in match or not 0 <= other <= one:
        return total_of(match)
    return (one // 10 - other // 10) * 10 + abs(one % 10 - other % 10)


def _minus_is_minus(match: Match) -> Number:
    one, other = _whole(match)[:2]
    return one - abs(other) if "-" in match else total_of(match)


# What a child with each habit believes that a sum makes.
HABITS: dict[str, Callable[[Match], Number]] = {
    "signs": _without_signs,
    "direction": _either_way_round,
    "carrying": _column_by_column,
    "borrowing": _digit_differences,
    "minus_minus": _minus_is_minus,
    "counting_on": lambda match: total_of(match) - 1,
}
