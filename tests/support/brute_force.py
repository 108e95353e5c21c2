"""The referee's answers the slow and obvious way, from a view's JSON. It shares no code with it."""

from collections import Counter, defaultdict
from itertools import combinations, product


def tile_counts(view):
    """The number of worlds, and for each hidden tile in how many it has each value."""
    values = [*range(view["top"] + 1), *(["-"] if view["dashes"] else [])]
    in_sight = [slot for row in view["rows"] for slot in row] + [view["drawn"] or {}]
    used = {(slot.get("color"), slot.get("value")) for slot in in_sight}
    rows = [[(slot["color"], slot["value"]) for slot in row] for row in view["rows"]]
    spots = [
        (seat, position)
        for seat, row in enumerate(rows)
        for position, (_, value) in enumerate(row)
        if value is None
    ]
    counts = defaultdict(Counter)

    def fill(index):
        if index == len(spots):
            for seat, position in spots:
                counts[seat, position][rows[seat][position][1]] += 1
            return 1
        seat, position = spots[index]
        slot = view["rows"][seat][position]
        worlds = 0
        for value in values:
            tile = rows[seat][position] = (slot["color"], value)
            if tile not in used and value not in slot["misses"] and _rises(rows[seat]):
                used.add(tile)
                worlds += fill(index + 1)
                used.remove(tile)
        rows[seat][position] = (slot["color"], None)
        return worlds

    return fill(0), counts


def _rises(row):
    numbers = [(value, color) for color, value in row if isinstance(value, int)]
    return numbers == sorted(numbers)


def match_lengths(hand, target, max_match=None, most_cards=99):
    """The length of every right match. None stands for a card with no ± before it."""
    numbers = [card for card in hand if card != "±"]
    lengths = set()
    for size in range(1, min(max_match or len(numbers), most_cards) + 1):
        for cards, signs in product(
            combinations(numbers, size), product((None, 1, -1), repeat=size)
        ):
            sign_cards = size - signs.count(None)
            total = sum(card * (sign or 1) for card, sign in zip(cards, signs, strict=True))
            if total == target and None in signs and sign_cards <= hand.count("±"):
                lengths.add(size + sign_cards)
    return {length for length in lengths if length <= most_cards}


def code_answer(code, guess):
    unused = list(code)
    for color in guess:
        if color in unused:
            unused.remove(color)
    return 3 - len(unused), sum(code[place] == guess[place] for place in range(3))


def fitting_codes(palette, clues):
    return [
        list(code)
        for code in product(palette, repeat=3)
        if all(
            code_answer(code, clue["guess"]) == (clue["colors"], clue["places"]) for clue in clues
        )
    ]
