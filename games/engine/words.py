"""Pieces of wording that both games use."""

from collections.abc import Sequence

from games.engine.phrases import Words, joined, phrase


def one_of(words: Sequence[Words]) -> Words:
    *earlier, last = words
    if not earlier:
        return last
    others = joined(*earlier, by=", ")
    # Spanish has another "or" before the sound that starts these two numbers.
    if last == "8":
        return phrase("{others} or 8", others=others)
    if last == "11":
        return phrase("{others} or 11", others=others)
    return phrase("{others} or {last}", others=others, last=last)
