"""The referee's answers the slow and obvious way, from a view's JSON. It shares no code with it."""

from collections import Counter, defaultdict
from contextlib import suppress
from fractions import Fraction
from itertools import combinations, permutations, product
from operator import add, mul, sub, truediv

# Cards side by side have no sign.
OPERATIONS = {"": add, "+": add, "-": sub, "×": mul, "÷": truediv}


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


def exact(card):
    text = str(card)
    if text.endswith("%"):
        return Fraction(text[:-1]) / 100
    size = sum(map(Fraction, text.lstrip("-").split()))
    return -size if text.startswith("-") else size


def worked_out(values, signs):
    """Splits at the last + or −, and then at the last × or ÷."""
    for kinds in (("", "+", "-"), ("×", "÷")):
        for gap in reversed(range(len(signs))):
            if signs[gap] in kinds:
                one = worked_out(values[: gap + 1], signs[:gap])
                other = worked_out(values[gap + 1 :], signs[gap + 1 :])
                return OPERATIONS[signs[gap]](one, other)
    return values[0]


def cards_spent(hand, target, max_match, free_signs):
    """For any cards and signs: how many cards each right match spends."""
    values = [exact(card) for card in hand if card not in ("±", "×÷")]
    goal, spent = exact(target), set()
    for size in range(1, max_match + 1):
        for signs in product(OPERATIONS, repeat=size - 1):
            paid = [sign for sign in signs if sign and sign not in free_signs]
            needed = Counter("±" if sign in "+-" else "×÷" for sign in paid)
            if size + len(paid) in spent or not needed <= Counter(hand):
                continue
            for cards in set(permutations(values, size)):
                with suppress(ZeroDivisionError):
                    if worked_out(cards, signs) == goal:
                        spent.add(size + len(paid))
    return spent
