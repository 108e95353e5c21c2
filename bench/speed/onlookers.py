"""What goes on beside the moves: teachers' boards and reports, and students' hints."""

import asyncio
import time
from random import Random

import httpx

from bench.speed.classes import CSRF, Lesson
from bench.speed.tables import Table

# As the pages do it.
BOARD_SECONDS = 0.7
HEARTBEAT_SECONDS = 1.5
REPORT_SECONDS = 5
HINT_SECONDS = 1


class Onlookers:
    def __init__(self, teachers_cookies: httpx.Cookies) -> None:
        limits = httpx.Limits(max_keepalive_connections=0, max_connections=None)
        how = {"timeout": 60, "limits": limits, "trust_env": False, "verify": False}
        self._teacher = httpx.AsyncClient(cookies=teachers_cookies, **how)  # type: ignore[arg-type]
        self._student = httpx.AsyncClient(**how)  # type: ignore[arg-type]
        self._rng = Random(1)
        self.board_intervals: list[float] = []
        self.reports = self.hints = 0

    async def watch_board(self, site: str, lesson: Lesson, first_wait: float) -> None:
        await asyncio.sleep(first_wait)
        url, waited = f"{site}{lesson.session_url}room/", 0.0
        while True:
            started = time.monotonic()
            answer = await self._teacher.get(url, headers={"Live-Region": "1"})
            wait = max(BOARD_SECONDS, float(answer.headers["Refresh-After"]))
            waited += time.monotonic() - started + wait
            if answer.status_code != httpx.codes.TOO_MANY_REQUESTS:
                answer.raise_for_status()
                self.board_intervals.append(waited)
                waited = 0
            await asyncio.sleep(wait)

    async def open_reports(self, site: str, lessons: list[Lesson]) -> None:
        while True:
            await asyncio.sleep(REPORT_SECONDS)
            url = f"{site}{self._rng.choice(lessons).session_url}report/"
            (await self._teacher.get(url)).raise_for_status()
            self.reports += 1

    async def ask_for_hints(self, tables: list[Table]) -> None:
        while True:
            await asyncio.sleep(HINT_SECONDS)
            table = self._rng.choice(tables)
            if mover := table.mover:
                fields = {"table": table.id, "version": table.version, "step": 3}
                headers = {"Cookie": f"{mover.cookie}; sumsleuth_csrf={CSRF}", "X-CSRFToken": CSRF}
                url = f"{mover.site}/play/hint/"
                answer = await self._student.post(url, data=fields, headers=headers)
                self.hints += answer.is_success


async def beat_hearts(tables: list[Table]) -> None:
    """Each socket pings as its browser would, spread evenly over the interval."""
    seats = [seat for table in tables for seat in table.seats]
    slices = 500
    due = time.monotonic()
    while True:
        for start in range(slices):
            for seat in seats[start::slices]:
                seat.ping()
            due += (HEARTBEAT_SECONDS + seats[0].rest_seconds) / slices
            await asyncio.sleep(due - time.monotonic())
