"""The guesses that break a code soonest, found by looking ahead.

A set of codes is one integer, with a bit for each code, so splitting it by a guess's answers
takes a few ANDs. The cost of a set is the total of the guesses that its codes would need.
"""

from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import product
from math import log

from games.engine.mystic.codes import CODE_LENGTH, Clue, Code, codes_that_fit

# Only the most promising guesses are played out, and only once few codes are left.
GUESSES_PLAYED_OUT = 3
MOST_CODES_PLAYED_OUT = 48
# About how many more guesses each code needs when the number of codes grows by a factor of e.
GUESSES_PER_LOG = 0.55

Palette = tuple[str, ...]


def best_guesses(palette: Palette, clues: Sequence[Clue]) -> list[Code]:
    """Equally good ones, so that the computer does not always open in the same way."""
    codes = _all_codes(palette)
    fitting = set(codes_that_fit(palette, clues))
    left = sum(1 << index for index, code in enumerate(codes) if code in fitting)
    ranked = _ranked_guesses(palette, left)
    if len(fitting) > MOST_CODES_PLAYED_OUT:
        return [codes[guess] for guess in ranked[0]]
    return [codes[min(_shortlist(ranked), key=lambda guess: _cost_after(palette, left, guess))]]


@lru_cache(maxsize=20_000)
def _cost(palette: Palette, left: int) -> float:
    size = left.bit_count()
    if size <= 2:
        return _estimated_cost(size)
    shortlist = _shortlist(_ranked_guesses(palette, left))
    return size + min(_cost_after(palette, left, guess) for guess in shortlist)


def _cost_after(palette: Palette, left: int, guess: int) -> float:
    return sum(_cost(palette, left & part) for part in _parts(palette)[guess])


def _ranked_guesses(palette: Palette, left: int) -> list[list[int]]:
    """The guesses that tell something, in groups of equal promise, the best first."""
    groups: dict[float, list[int]] = {}
    for guess, parts in enumerate(_parts(palette)):
        sizes = [(left & part).bit_count() for part in parts]
        if left.bit_count() not in sizes:
            groups.setdefault(round(sum(map(_estimated_cost, sizes)), 6), []).append(guess)
    return [groups[cost] for cost in sorted(groups)]


def _shortlist(ranked: list[list[int]]) -> list[int]:
    return [group[0] for group in ranked[:GUESSES_PLAYED_OUT]]


@cache
def _estimated_cost(size: int) -> float:
    # At best, one code is guessed at once and each of the others with a second guess.
    return max(2 * size - 1, size + GUESSES_PER_LOG * size * log(size)) if size else 0


@cache
def _all_codes(palette: Palette) -> list[Code]:
    return list(product(palette, repeat=CODE_LENGTH))


@cache
def _parts(palette: Palette) -> list[list[int]]:
    """For each guess, the codes that give each answer. The guess itself is in none."""
    codes = _all_codes(palette)
    in_place: dict[tuple[int, str], int] = dict.fromkeys(product(range(CODE_LENGTH), palette), 0)
    holding = dict.fromkeys(in_place, 0)
    for index, code in enumerate(codes):
        for token in enumerate(code):
            in_place[token] |= 1 << index
        for token in _numbered(code):
            holding[token] |= 1 << index

    parts = []
    for index, guess in enumerate(codes):
        others = (1 << len(codes)) - 1 - (1 << index)
        by_places = _by_count([in_place[token] for token in enumerate(guess)], others)
        by_colors = _by_count([holding[token] for token in _numbered(guess)], others)
        both = (places & colors for places, colors in product(by_places, by_colors))
        parts.append([part for part in both if part])
    return parts


def _numbered(code: Code) -> list[tuple[int, str]]:
    """Each token with how many of its color come before it, so that each counts once."""
    return [(code[:position].count(color), color) for position, color in enumerate(code)]


def _by_count(sets: list[int], among: int) -> list[int]:
    """The codes that are in none of the sets, in one of them, in two, and so on."""
    counted = [among]
    for members in sets:
        staying = [codes & ~members for codes in counted]
        rising = [codes & members for codes in counted]
        counted = [old | new for old, new in zip([*staying, 0], [0, *rising], strict=True)]
    return counted
