"""A class that plays game after game, on a thread of its own, until it is told to rest."""

import asyncio
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from random import Random
from threading import Thread

import httpx

from bench.faults.browser import Browser
from bench.faults.school import School
from clients.players import choose_move
from clients.student import Student
from clients.teacher import TEAM_LESSON, Teacher
from clients.waiting import wait_until

# The last is the lesson's own game, which is Teams.
GAMES = ("mystic:short", "davinci:printed", "")
# At most about this many moves a second in the whole class, whatever its size.
PACE = 20
TAP_AGAIN_SECONDS = 0.5
TURN_SECONDS = 15


class PlayingClass:
    def __init__(self, school: School, table_sizes: Sequence[int]) -> None:
        """The tables take turns at the three games, and a student alone plays a computer."""
        self.school = school
        # The table and the version at which a student lets the turn's time run out.
        self.idle_turn: tuple[int, int] | None = None
        self._wants_idle_turn = self._is_resting = False
        self._thinking_seconds = len(table_sizes) / PACE
        self.teacher = Teacher(school.servers[0].url)
        self.teacher.make_account(school.servers[0].first_account_link)
        cards = self.teacher.make_class([f"Student{n}" for n in range(sum(table_sizes))])
        started = self.teacher.submit(f"{self.teacher.class_url}topic/", TEAM_LESSON)
        self.teacher.session_url = started.url.path
        self._save_plan(table_sizes)
        self._cookies = [self._sign_in(code) for code in cards.values()]
        sites = [server.url for server in school.servers]
        # Neighbors use different processes, so that every table depends on both.
        orders = [sites, sites[::-1]]
        self.browsers = [Browser(orders[n % 2], each) for n, each in enumerate(self._cookies)]
        self._loop = asyncio.new_event_loop()

    @property
    def unanswered(self) -> set[str]:
        """The request ids of the moves that are on their way."""
        return {move["id"] for browser in self.browsers if (move := browser.unanswered)}

    @property
    def acknowledged(self) -> set[tuple[int, int, str]]:
        return {move for browser in self.browsers for move in browser.acknowledged.copy()}

    def rest(self) -> None:
        """From now on nobody begins a move, and no timer runs."""
        self._set_timer("")
        self._is_resting = True
        self._catch_up()

    def play_on(self) -> None:
        self._set_timer(str(TURN_SECONDS))
        self.idle_turn, self._is_resting = None, False

    def leave_a_turn_idle(self) -> tuple[int, int]:
        self._wants_idle_turn = True
        return wait_until(lambda: self.idle_turn, "a student's turn")

    def lose_connections(self) -> None:
        for browser in self.browsers:
            self._loop.call_soon_threadsafe(browser.lose_connection)
        self._catch_up()

    @contextmanager
    def connected(self) -> Iterator[None]:
        everyone = self._loop.create_task(self._attend())
        thread = Thread(target=self._loop.run_until_complete, args=[asyncio.wait([everyone])])
        thread.start()
        try:
            yield
        finally:
            self._loop.call_soon_threadsafe(everyone.cancel)
            thread.join()
            self._loop.close()
            if not everyone.cancelled():
                # A simulated student crashed, which must not pass for a stuck table.
                everyone.result()

    def _set_timer(self, seconds: str) -> None:
        settings = {"seating": "plan", "turn_seconds": seconds}
        self.teacher.submit(f"{self.teacher.session_url}settings/", settings)

    def _catch_up(self) -> None:
        """Waits for whatever the students' thread is in the middle of."""
        asyncio.run_coroutine_threadsafe(asyncio.sleep(0), self._loop).result(60)

    def _sign_in(self, code: str) -> dict[str, str]:
        student = Student(self.teacher.site)
        with student.http:
            student.type_card(code)
            return dict(student.http.cookies)

    def _save_plan(self, table_sizes: Sequence[int]) -> None:
        students = iter(self.school.query("SELECT id FROM classroom_student ORDER BY id"))
        fields = {}
        for table, size in enumerate(table_sizes):
            fields[f"game-{table}"] = GAMES[table % len(GAMES)]
            fields |= {f"seat-{table}-{seat}": str(next(students)[0]) for seat in range(size)}
        self.teacher.submit(f"{self.teacher.session_url}plan/", fields)

    async def _attend(self) -> None:
        async with asyncio.TaskGroup() as tasks:
            for browser, cookies in zip(self.browsers, self._cookies, strict=True):
                tasks.create_task(browser.stay_connected())
                tasks.create_task(self._play(browser, cookies["sumsleuth_csrf"]))

    async def _play(self, browser: Browser, csrf_token: str) -> None:
        rng = Random()
        while True:
            at_once = len(browser.latest["players"]) if browser.latest.get("is_team") else 1
            await asyncio.sleep(at_once * self._thinking_seconds * rng.uniform(0.25, 1.75))
            seen = browser.latest
            if browser.unanswered or seen.get("type") != "view":
                continue
            if seen["covered"]:
                await _press(browser, csrf_token, "take-back")
            elif seen["seat"] in seen["waiting_for"] and not self._is_resting:
                turn = seen["table"], seen["version"]
                if self._wants_idle_turn and len(seen["waiting_for"]) == 1:
                    self.idle_turn, self._wants_idle_turn = turn, False
                if turn != self.idle_turn:
                    browser.move(choose_move(seen, rng))
            elif seen["standings"] and not seen["wish"]:
                await _press(browser, csrf_token, "again")


async def _press(browser: Browser, csrf_token: str, button: str) -> None:
    """A student whose tap did nothing taps again."""
    fields = {"wish": "rematch", "csrfmiddlewaretoken": csrf_token}
    with suppress(httpx.TransportError):
        await browser.http.post(f"{browser.site}/play/{button}/", data=fields)
    await asyncio.sleep(TAP_AGAIN_SECONDS)
