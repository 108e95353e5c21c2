"""Simulated children. They read only the JSON that a browser gets, and they make mistakes."""

from itertools import combinations
from random import Random
from typing import Any

from games.engine.arithmetic import Matches, MatchRules, numbers_in, total_of, value_of
from games.engine.mystic.codes import Clue, codes_that_fit

Json = dict[str, Any]
CARELESS = 0.15
# The share of careless moments in Teams in which a player taps "Show me".
GIVES_UP = 0.2


def choose_move(message: Json, rng: Random, careless: float = CARELESS) -> Json:
    """`careless` is the share of sums and guesses made without care."""
    player = {"mystic": _mystic_move, "davinci": _davinci_move, "teams": _teams_move}
    return player[message["game"]](message["view"], rng, careless)


def _mystic_move(view: Json, rng: Random, careless: float) -> Json:
    if "problem" in view:
        return _typed_answer(view, is_careless=rng.random() < careless)
    if view["phase"] == "choose":
        return {"do": "choose", "colors": rng.choices(view["palette"], k=3)}
    if view["phase"] == "guess":
        target = rng.choice(view["to_guess"])
        clues = [_clue(each) for each in view["players"][target]["clues"]]
        codes = codes_that_fit(view["palette"], [] if rng.random() < careless else clues)
        return {"do": "guess", "target": target, "colors": list(rng.choice(codes))}
    if view["phase"] == "match" and (matches := _matches(view, rng, careless)):
        return {"do": "match", "cards": rng.choice(matches)}
    return {"do": "play", "card": rng.choice(view["hand"])}


def _matches(view: Json, rng: Random, careless: float) -> list[list[Any]]:
    rules = MatchRules(view["max_match"], tuple(view["free_signs"]))
    if rules.free_signs or rules.limit_for([*view["hand"], view["target"]]):
        return _beyond_whole_sums(view, rules, is_careless=rng.random() < careless)
    numbers = [card for card in view["hand"] if card != "±"]
    total = view["target"] + (1 if rng.random() < careless else 0)
    sizes = range(1, min(view["max_match"] or 3, 3) + 1)
    matches: list[list[Any]] = [
        list(cards)
        for size in sizes
        for cards in combinations(numbers, size)
        if sum(cards) == total
    ]
    if "±" in view["hand"]:
        matches += [[one, "-", two] for one, two in combinations(numbers, 2) if one - two == total]
    return matches


def _beyond_whole_sums(view: Json, rules: MatchRules, *, is_careless: bool) -> list[list[Any]]:
    """A careless child mistakes one card for another."""
    match = Matches(tuple(view["hand"]), value_of(view["target"]), rules).simplest(3)
    if match is None:
        return []
    others = [card for card in numbers_in(view["hand"]) if card not in match]
    return [[card, *match[1:]] for card in others] if is_careless else [list(match)]


def _teams_move(view: Json, rng: Random, careless: float) -> Json:
    is_careless = rng.random() < careless
    if view["phase"] == "guess":
        clues = [] if is_careless else [_clue(each["clue"]) for each in view["clues"]]
        code = rng.choice(codes_that_fit(view["palette"], clues))
        return {"do": "guess", "colors": list(code), "seen": view["events"]}
    if view["phase"] in ("match", "type") and is_careless and rng.random() < GIVES_UP:
        return {"do": "show"}
    if view["phase"] == "match":
        rules = MatchRules(view["max_match"], tuple(view["free_signs"]))
        matches = _beyond_whole_sums(view, rules, is_careless=is_careless)
        return {"do": "match", "cards": rng.choice(matches)} if matches else {"do": "show"}
    if view["phase"] == "type":
        return _typed_answer(view, is_careless=is_careless)
    return {"do": "next"}


def _typed_answer(view: Json, *, is_careless: bool) -> Json:
    total = total_of(tuple(view["problem"])) + is_careless
    # In thousands of parts, it cannot be the very card that is to be written another way.
    return {"do": "answer", "text": f"{total.numerator * 1000}/{total.denominator * 1000}"}


def _clue(clue: Json) -> Clue:
    return Clue(tuple(clue["guess"]), clue["colors"], clue["places"])


def _davinci_move(view: Json, rng: Random, careless: float) -> Json:
    own = view["rows"][view["seat"]]
    match view["phase"]:
        case "arrange":
            row = [f"{slot['color'][0].upper()}{slot['value']}" for slot in own]
            return {"do": "arrange", "row": row}
        case "draw":
            colors = [color for color, left in view["pile"].items() if left]
            return {"do": "draw", "color": rng.choice(colors)}
        case "place":
            return {"do": "place", "position": rng.choice(view["places"])}
        case "reveal":
            return {"do": "reveal", "position": rng.choice(_hidden(own))}
        case "again" if rng.random() < 0.5:
            return {"do": "stop"}
    # Going for the leader, so that nobody is out before their first turn.
    others = [seat for seat in range(len(view["rows"])) if seat != view["seat"]]
    target = max(others, key=lambda seat: len(_hidden(view["rows"][seat])))
    position = rng.choice(_hidden(view["rows"][target]))
    values = list(range(view["top"] + 1))
    if rng.random() >= careless:
        values = _likely_values(view, view["rows"][target], position)
    return {"do": "guess", "target": target, "position": position, "value": rng.choice(values)}


def _likely_values(view: Json, row: list[Json], position: int) -> list[Any]:
    slot = row[position]
    in_sight = [each for tiles in view["rows"] for each in tiles]
    taken = [each["value"] for each in in_sight if each["color"] == slot["color"]] + slot["misses"]
    low = max(_numbers(row[:position]), default=0)
    high = min(_numbers(row[position:]), default=view["top"])
    values = [*range(low, high + 1), *(["-"] if view["dashes"] else [])]
    return [value for value in values if value not in taken]


def _hidden(row: list[Json]) -> list[int]:
    return [position for position, slot in enumerate(row) if not slot["face_up"]]


def _numbers(slots: list[Json]) -> list[int]:
    return [slot["value"] for slot in slots if isinstance(slot["value"], int)]
