"""Classes that are made, opened and joined through the real pages."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from itertools import cycle

import httpx

from bench.speed.tables import Seat
from clients.teacher import Teacher

# A browser is given one in a cookie, and sends it back with each form.
CSRF = "x" * 32


@dataclass
class Lesson:
    session_url: str
    seats: list[Seat]


def open_lesson(teacher: Teacher, size: int, game: str, sites: list[str]) -> Lesson:
    """Each student types their card. They are spread over the sites, so tables span them."""
    cards = teacher.make_class([f"Student{number}" for number in range(size)]).values()
    teacher.start_session(game, {"allows_hints": "True"})
    with ThreadPoolExecutor(len(sites)) as threads:
        seats = list(threads.map(_sign_in, cycle(sites), cards))
    return Lesson(teacher.session_url, seats)


def seat_students(teacher: Teacher, lesson: Lesson) -> None:
    _post(teacher.http, f"{lesson.session_url}seat/", {})


def start_solo_games(lesson: Lesson, game: str) -> None:
    with httpx.Client(trust_env=False, verify=False, timeout=60) as http:
        for seat in lesson.seats:
            http.cookies.set(*seat.cookie.split("="))
            _post(http, f"{seat.site}/play/solo/start/", {"game": game, "level": "expert"})


def end_games(teacher: Teacher, table_ids: list[int]) -> None:
    for table_id in table_ids:
        _post(teacher.http, f"/teach/tables/{table_id}/end/", {})


def _sign_in(site: str, card: str) -> Seat:
    with httpx.Client(trust_env=False, verify=False, timeout=60) as http:
        _post(http, f"{site}/", {"code": card})
        return Seat(site, f"sumsleuth_session={http.cookies['sumsleuth_session']}")


def _post(http: httpx.Client, url: str, fields: dict[str, str]) -> None:
    """Without the pages before and after, which would only make the set-up slower."""
    if "sumsleuth_csrf" not in http.cookies:
        http.cookies.set("sumsleuth_csrf", CSRF)
    token = {"csrfmiddlewaretoken": http.cookies["sumsleuth_csrf"]}
    answer = http.post(url, data=fields | token, follow_redirects=False)
    if answer.is_error:
        raise RuntimeError(f"{url} answered {answer.status_code}.")
