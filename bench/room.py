"""Getting a school in, and how soon the teacher and a latecomer get what they wait for."""

import json
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from threading import Event
from typing import Any

import httpx
from bs4 import BeautifulSoup
from websockets.sync.client import ClientConnection, connect

from clients.pages import one
from clients.server import Server
from clients.student import PATIENCE_SECONDS, PlaySocket, Student
from clients.teacher import Teacher

CLASSES = 5
CLASS_SIZE = 30
# The board pushes twice a second, so each cause comes at another point of that.
LONGEST_WAIT_SECONDS = 0.5
TRIALS = 8
# With nothing but fives, 5 + 5 is always a wrong sum.
FIVES = {"deck": "own", "cards": "5x64", "tries": "3", "table_size": "2"}


def run() -> dict[str, Any]:
    with TemporaryDirectory() as home, Server(Path(home)) as server:
        teacher = Teacher(server.url)
        teacher.make_account(server.first_account_link)
        codes: list[str] = []
        for first in range(0, CLASSES * CLASS_SIZE, CLASS_SIZE):
            # The same names again would be taken for a form that was sent twice.
            names = [f"Student{first + n}" for n in range(CLASS_SIZE)]
            codes += teacher.make_class(names).values()
            teacher.start_session("mystic", FIVES)
        figures, sockets = _rush(server.url, codes)

        cards = teacher.make_class([f"Student{n}" for n in range(2 * TRIALS + 1)])
        *on_time, late = cards.values()
        teacher.start_session("mystic", FIVES)
        playing = [_arrive(server.url, code) for code in on_time]
        teacher.seat_students()
        figures |= _alert_times(teacher, playing)

        started = time.monotonic()
        playing.append(_arrive(server.url, late))
        playing[-1].wait_for_version(0)
        figures["latecomer_seconds"] = round(time.monotonic() - started, 1)
        for socket in sockets + playing:
            socket.close()
        return figures


def _arrive(site: str, code: str, *, has_typo: bool = False) -> PlaySocket:
    student = Student(site)
    if has_typo:
        student.type_card(code[:-1])
    student.type_card(code)
    socket = student.connect()
    socket.receive()
    return socket


def _rush(site: str, codes: list[str]) -> tuple[dict[str, Any], list[PlaySocket]]:
    """Everyone comes at once, a class's worth at a time, while a prankster guesses."""
    is_over = Event()
    with ThreadPoolExecutor(CLASS_SIZE + 1) as pool:
        prankster = pool.submit(_guess_until, site, is_over)
        started = time.monotonic()
        arrivals = [
            pool.submit(_arrive, site, code, has_typo=n % 5 == 0) for n, code in enumerate(codes)
        ]
        sockets = [each.result() for each in arrivals if each.exception() is None]
        seconds = time.monotonic() - started
        is_over.set()
    figures = {
        "students": len(codes),
        "got_in": len(sockets),
        "join_seconds": round(seconds, 1),
        "prankster_guesses": prankster.result(),
    }
    return figures, sockets


def _guess_until(site: str, is_over: Event) -> int:
    prankster = Student(site)
    guesses = 0
    while not is_over.is_set():
        with suppress(httpx.HTTPStatusError):
            prankster.type_card("XXXXXXXXX")
        guesses += 1
    return guesses


def _alert_times(teacher: Teacher, sockets: list[PlaySocket]) -> dict[str, float]:
    for socket in sockets:
        socket.wait_for_version(0)
        socket.move({"do": "choose", "colors": ["red"] * 3})
    leaders, followers = ([each for each in sockets if each.latest["seat"] == n] for n in (0, 1))
    for socket in leaders:
        socket.wait_for_version(2)
        socket.move({"do": "play", "card": 5})

    def slip_three_times(socket: PlaySocket) -> None:
        for version in (3, 4, 5):
            socket.wait_for_version(version)
            socket.move({"do": "match", "cards": [5, 5]})

    def fall_silent(socket: PlaySocket) -> None:
        socket.ask({"type": "ping"})

    with _board_socket(teacher) as board:
        return {
            "slips_alert_seconds": _slowest(board, "slips", followers, slip_three_times),
            "closed_alert_seconds": _slowest(board, "offline", followers, PlaySocket.close),
            "silent_alert_seconds": _slowest(board, "offline", leaders, fall_silent),
        }


def _board_socket(teacher: Teacher) -> ClientConnection:
    region = one(teacher.page(teacher.session_url), "live-region")
    stamps = ",".join(str(each["data-stamp"]) for each in region.select("[data-stamp]"))
    url = f"{teacher.site.replace('http', 'ws', 1)}{region['socket']}?language=en&stamps={stamps}"
    return connect(url, additional_headers={"Cookie": teacher.cookies}, proxy=None)


def _next_alerts(board: ClientConnection) -> list[tuple[str, str]]:
    """The kind and the name of each alert that is new in the board's next message."""
    html = json.loads(board.recv(PATIENCE_SECONDS)).get("sections", {}).get("alerts", "")
    alerts = BeautifulSoup(html, "html.parser").select("[data-alert]")
    return [(str(alert["data-alert"]), one(alert, "bdi").text) for alert in alerts]


def _slowest(
    board: ClientConnection,
    kind: str,
    sockets: list[PlaySocket],
    cause: Callable[[PlaySocket], None],
) -> float:
    rng = Random(1)
    times = []
    for socket in sockets:
        time.sleep(rng.uniform(0, LONGEST_WAIT_SECONDS))
        cause(socket)
        started = time.monotonic()
        while (kind, socket.latest["name"]) not in _next_alerts(board):
            if time.monotonic() - started > PATIENCE_SECONDS:
                raise TimeoutError(f"No {kind} alert came.")
        times.append(time.monotonic() - started)
    return round(max(times), 1)
