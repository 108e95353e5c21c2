"""A way through each first game, and a game to look back at."""

from tests.support.games import STOP, call, choose, davinci, draw, guess, match, play, then

MYSTIC = [
    choose("green green red"),
    play(4),
    play(2),
    play(6),
    match(5, 3),
    guess(1, "green red blue"),
    match(7, "-", 3),
    play(12),
    match(5, -2),
    guess(1, "green blue red"),
]
DAVINCI = [
    *(draw("white"), call(1, 2, 1)),
    *(draw("black"), call(1, 0, 0), call(1, 1, 0), STOP),
    call(1, 4, 4),
]
TEAMS = [
    match(3, 4),
    {"do": "answer", "text": "9"},
    match(10, "-", 4),
    {"do": "guess", "colors": ["red", "yellow", "blue"], "seen": 1},
]
WALKS = {"mystic": MYSTIC, "davinci": DAVINCI, "teams": TEAMS}

# Ada hits by luck, makes a sure call and slips. Then Ben slips.
_MOVES = [
    *(draw("black"), call(1, 3, 2), call(1, 2, 1), call(1, 0, 7)),
    *(draw("white"), call(0, 0, 4)),
]
TILES = then(davinci("B1 W3 B6 W9", "B0 W0 W1 B2", pile="B4 W8"), *_MOVES)
