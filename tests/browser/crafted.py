"""Crowded tables, played on the real engine and handed straight to a student's page."""

import orjson

from games.engine.api import SKIP
from tests.support.games import (
    call,
    davinci,
    draw,
    guess,
    match,
    mystic,
    place,
    play,
    redealt,
    then,
)

PLAYERS = ["Maximiliana-Josefina", "Ben", "مريم", "Robot"]
HAND = [12, -4, 3, "±", 7, 10, -1, 5, 999, 8, "±", 2, -999, 11, 6, 9]
ROWS = ["B0 W4 B9", "W1 B5 W10", "B2 W6 B11", "W0 B3 W7"]
ALL_ALLOWED = {"side_guesses": True, "hints": True, "chart": True, "solo_games": True}
LESSON = {
    "type": "view",
    "name": PLAYERS[0],
    "computers": [3],
    "allows": ALL_ALLOWED,
    "table_number": 1,
    "standings": None,
    "bell_seconds": None,
    "turn_seconds": None,
    "wish": None,
}


def disconnect(student):
    student.page.route("**/play/page.js", lambda it: it.fulfill(content_type="text/javascript"))
    student.page.reload()


def message(history, seat, table=1):
    return message_at(history.latest(), seat, table)


def message_at(position, seat, table=1):
    shown = {
        "game": position.game.key,
        "table": table,
        "seat": seat,
        "players": PLAYERS[: len(position.pieces_left())],
        "version": position.version,
        "waiting_for": position.status.waiting_for,
        "view": position.view(seat),
    }
    return LESSON | orjson.loads(orjson.dumps(shown))


def show(student, message):
    student.page.evaluate(
        """async (message) => {
            const beside = document.querySelector("script[src$='/play/page.js']").src;
            (await import(new URL("screen.js", beside))).draw(message);
            document.querySelector(".activities").hidden = !message.is_out && !message.standings;
            document.querySelector("[data-needs=no_game_in_play]").hidden = !message.standings;
            const [, ...otherGames] = document.querySelectorAll(".activities [data-game]");
            for (const link of otherGames) link.hidden = !message.standings;
        }""",
        message,
    )


def tell_board(student, method, answer):
    student.page.locator(".board").evaluate(f"(board, answer) => board.{method}(answer)", answer)


def hint(sentence, target=None, position=None, cards=()):
    return {"sentence": sentence, "target": target, "position": position, "cards": list(cards)}


def guessing_after(rounds):
    """Seat `rounds % 4` is about to guess, and nobody has broken a code yet."""
    history = then(mystic(*[[5]] * 4), play(5))
    for _ in range(rounds):
        history = then(redealt(_all_guessed(history), *[[5]] * 4), play(5))
    return history


def full_hands():
    """Seat 1 has 16 cards and a 7 to match, and every code has nine clues or more."""
    history = redealt(_all_guessed(guessing_after(11)), *[HAND] * 4)
    return then(history, play(7))


def wrong_sum():
    return then(full_hands(), match(999, "-", -4, -999, 12, "+", 3))


def _all_guessed(history):
    view = history.latest().view(0)
    colors = " ".join(view.palette[(view.round + step * 2) % 6] for step in (0, 0, 1))
    colors = colors.replace("red red", "black red")
    return then(history, *(guess(target, colors) for target in view.to_guess))


def long_rows():
    """Everybody has missed until the pile is down to a dash, which seat 1 has just drawn."""
    history = davinci(*ROWS, dashes=True)
    while sum((view := history.latest().view(None)).pile.values()) > 1:
        color = "black" if view.pile["black"] else "white"
        history = then(history, draw(color), _miss(history, view))
        history = then(history, place(history.latest().view(view.turn).places[0]))
    return then(history, draw("white"))


def _miss(history, view):
    target = (view.turn + 1) % 4
    row = history.latest().view(target).rows[target]
    position, slot = next((place, slot) for place, slot in enumerate(row) if not slot.face_up)
    return call(target, position, min(set(range(12)) - {slot.value, *slot.misses}))


def longest_row():
    """The others' turns were all skipped, so seat 0 has 16 tiles and 17 places for a dash."""
    history = davinci(*ROWS, dashes=True)
    while True:
        view = history.latest().view(0)
        history = then(history, draw("black" if view.pile["black"] else "white"), SKIP)
        if sum(view.pile.values()) == 1:
            return history
        history = then(history, place(history.latest().view(0).places[0]), SKIP, SKIP, SKIP)
