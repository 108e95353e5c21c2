"""Short ways to write down a game in a test."""

from dataclasses import replace

import pytest

from games.engine.api import Refusal
from games.engine.catalog import GAMES
from games.engine.davinci.tiles import all_tiles
from games.engine.history import Entry, History

CODES = ["red red blue", "yellow black green", "red blue green", "white white white"]


def mystic(*hands, codes=CODES, **options):
    """A game of Mystic Codes with these hands, once the codes are chosen."""
    entries = [Entry(seat, choose(codes[seat])) for seat in range(len(hands))]
    return History(GAMES["mystic"], options, len(hands), [list(hand) for hand in hands], entries)


def davinci(*rows, pile="", **options):
    """A game of Da Vinci Code with these rows. The pile starts with `pile`."""
    rows = [row.split() for row in rows]
    named = pile.split() + [name for row in rows for name in row]
    tiles = all_tiles(options.get("top", 11), options.get("dashes", False))
    rest = [tile.name for tile in tiles if tile.name not in named]
    deal = {"rows": rows, "pile": pile.split() + rest}
    entries = [Entry(seat, arrange(" ".join(row))) for seat, row in enumerate(rows)]
    return History(GAMES["davinci"], options, len(rows), deal, entries * options.get("dashes", 0))


def then(history, *moves):
    """The history after more moves, each by the player whose turn it is."""
    for move in moves:
        (seat,) = history.latest().status.waiting_for
        history = replace(history, entries=[*history.entries, Entry(seat, move)])
    return history


def redealt(history, *hands):
    last = replace(history.entries[-1], shuffle=[list(hand) for hand in hands])
    return replace(history, entries=[*history.entries[:-1], last])


def seen(history, seat=None):
    return history.latest().view(seat)


def refusal(history, move):
    with pytest.raises(Refusal) as raised:
        then(history, move).latest()
    return raised.value.code


def verdict(history, move):
    *_, (before, entry, after) = then(history, move).replay()
    return before.verdict(entry.seat, move, after)


def choose(colors):
    return {"do": "choose", "colors": colors.split()}


def play(card):
    return {"do": "play", "card": card}


def match(*cards):
    return {"do": "match", "cards": list(cards)}


def guess(target, colors):
    return {"do": "guess", "target": target, "colors": colors.split()}


def arrange(row):
    return {"do": "arrange", "row": row.split()}


def draw(color):
    return {"do": "draw", "color": color}


def call(target, position, value):
    return {"do": "guess", "target": target, "position": position, "value": value}


def place(position):
    return {"do": "place", "position": position}


def reveal(position):
    return {"do": "reveal", "position": position}


STOP = {"do": "stop"}
