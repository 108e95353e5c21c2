"""A Spanish class with exercises, a hinted move, a solo game and practice at home."""

import json
from collections import Counter
from random import Random

from bs4 import BeautifulSoup

from analytics.practice.kinds.catalog import KINDS
from clients.players import choose_move
from clients.student import Student

NAMES = ["Iñaki Peña", "Lucía O’Neill"]


def signed_in(teacher):
    students = [Student(teacher.site) for _ in teacher.login_codes]
    for student, code in zip(students, teacher.login_codes.values(), strict=True):
        assert student.type_card(code)
    return students


def ask(student, url, **fields):
    return student.submit(url, fields, page="/play/")


def try_each_kind_of_puzzle(student):
    for kind in KINDS:
        page = ask(student, "/play/practice/", kind=kind).text
        board = json.loads(BeautifulSoup(page, "html.parser").select_one("#activity-message").text)
        url = f"/play/practice/{board['table'].removeprefix('puzzle-')}/"
        if kind == "codes":
            ask(student, url, move=json.dumps(choose_move(board, Random(1))))
        else:
            ask(student, url, give_up="")


def play_solo(student):
    ask(student, "/play/solo/start/", game="davinci", level="easy")
    socket = student.connect()
    socket.play_to_the_end(Random(1))
    socket.close()


def take_a_hint_and_guess_on_the_side(students, sockets):
    by_seat = {
        socket.wait_for_version(0)["seat"]: (student, socket)
        for student, socket in zip(students, sockets, strict=True)
    }
    (turn,) = sockets[0].latest["waiting_for"]
    (mover, socket), (waiter, _) = by_seat[turn], by_seat[1 - turn]
    socket.move(choose_move(socket.latest, Random(1)))
    seen = {name: socket.latest[name] for name in ("table", "version")}
    guess = {"do": "guess", "target": turn, "position": 0, "value": 0}
    ask(waiter, "/play/side-guess/", move=json.dumps(guess), **seen)
    ask(mover, "/play/hint/", step=3, **seen)
    socket.move(choose_move(socket.latest, Random(1)))


def seen_beside_the_games(teacher):
    """What the class's pages show of it all, without their wording."""
    history = teacher.page(f"{teacher.class_url}progress/moves/")
    kept_apart = teacher.page(f"{teacher.session_url}report/kept-apart/")
    at_home = signed_in(teacher)[0].page("/play/")
    return {
        "exercises": Counter(row["data-exercise"] for row in history.select("[data-exercise]")),
        "moves": int(history.select_one("#move-count")["data-count"]),
        "moves_kept_apart": int(kept_apart.select_one("#move-count")["data-count"]),
        "language_at_home": at_home.html["lang"],
    }
