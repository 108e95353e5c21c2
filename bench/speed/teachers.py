"""A teacher of the school, whose pages do what static/classroom/live-region.js does."""

import asyncio
import re
import time
from collections import defaultdict, deque
from random import Random, uniform
from typing import Any

import orjson

from bench.speed.browser import Browser
from bench.speed.sockets import Socket
from bench.speed.tables import Table
from bench.speed.tally import Tally

PAUSE_SECONDS = 5
READING_SECONDS = 10
# As the page has them.
RECONNECT_SECONDS = (0.5, 3)
POLL_SECONDS = (3, 6)
FIRST_MESSAGE_SECONDS = 5
SILENCE_SECONDS = 12
_WHOLE, _FRAME = "Live-Region: whole\r\n", "Live-Region: frame\r\n"
_REGION = re.compile(r'<live-region[^>]* src="([^"]+)" socket="([^"]+)"')
_STAMP = re.compile(r'data-stamp="(\w+)"')
_ABSENT = re.compile(r'id="student-(\d+)" class="absent"')
_HELPED = re.compile(r'formaction="[^"]*/(students/\d+/helped)/"')


class LivePage:
    def __init__(self, browser: Browser, url: str, tally: Tally, tasks: asyncio.TaskGroup) -> None:
        self._browser, self._url, self._tally, self._tasks = browser, url, tally, tasks
        self._socket = Socket()
        self._following: asyncio.Task[None] | None = None
        self._heard_at = 0.0

    async def open(self) -> None:
        page = await self._browser.open(self._url)
        region = _REGION.search(page)
        if region is None:
            raise RuntimeError(f"{self._url} has no live region with a socket.")
        self._source, self._socket_path = region.groups()
        self._following = self._tasks.create_task(self._follow(page))

    def close(self) -> None:
        if self._following is not None:
            self._following.cancel()
        self._socket.close()

    async def _follow(self, html: str) -> None:
        while True:
            self._see(html)
            await self._listen(stamps=",".join(_STAMP.findall(html)))
            self._tally.mishaps["teachers_sockets_lost"] += 1
            if not self._heard_at:
                html = (await asyncio.shield(self._browser.get(self._source, _WHOLE))).text
            await asyncio.sleep(uniform(*RECONNECT_SECONDS if self._heard_at else POLL_SECONDS))

    async def _listen(self, stamps: str) -> None:
        """Lasts as long as one socket."""
        opened_at, self._heard_at = time.monotonic(), 0
        self._socket = Socket(lambda text: self._hear(orjson.loads(text)))
        url = f"{self._browser.site}{self._socket_path}?language=en&stamps={stamps}"
        await self._socket.connect(url, self._browser.cookie)
        while self._socket.is_open:
            await asyncio.sleep(1)
            patience = SILENCE_SECONDS if self._heard_at else FIRST_MESSAGE_SECONDS
            if time.monotonic() - (self._heard_at or opened_at) > patience:
                self._socket.close()

    def _hear(self, message: dict[str, Any]) -> None:
        self._heard_at = time.monotonic()
        for section in message.get("sections", {}).values():
            self._see(section)
        if message.get("fetch"):
            self._tasks.create_task(self._fetch_frame(self._socket))

    def _see(self, html: str) -> None:
        """Only the board is read."""

    async def _fetch_frame(self, socket: Socket) -> None:
        answer = await self._browser.get(self._source, _FRAME)
        self._tally.counts["frames_fetched"] += 1
        if stamp := _STAMP.search(answer.text):
            socket.send(orjson.dumps({"frame": stamp[1]}))
        else:
            socket.close()


class Board(LivePage):
    """It is told what has happened in the room, and times how long it takes to show that."""

    def __init__(self, browser: Browser, url: str, tally: Tally, tasks: asyncio.TaskGroup) -> None:
        super().__init__(browser, url, tally, tasks)
        self.calls_for_help: list[str] = []
        self._versions: dict[int, int] = {}
        # What it does not show yet, and since when: moves by table, and absences by student.
        self._moves: dict[int, deque[tuple[int, float]]] = defaultdict(deque)
        self._absences: dict[int, float] = {}
        self._is_watched = True
        self._changed_at = 0.0

    def expect_move(self, table_id: int, version: int, made_at: float) -> None:
        if self._is_watched:
            self._moves[table_id].append((version, made_at))
            self._note_moves(table_id)

    def expect_absence(self, student_id: int) -> None:
        if self._is_watched:
            self._absences[student_id] = time.monotonic()

    def give_up_on_absence(self, student_id: int) -> None:
        """An absence that was never shown counts for its whole length."""
        if since := self._absences.pop(student_id, None):
            self._tally.lags["disconnection"].append(time.monotonic() - since)

    def leave(self) -> None:
        """A move that was never shown counts with the age that it has reached."""
        for moves in self._moves.values():
            self._tally.lags["move"] += [time.monotonic() - made_at for _, made_at in moves]
        for student_id in list(self._absences):
            self.give_up_on_absence(student_id)
        self._moves.clear()
        self._is_watched, self._changed_at = False, 0
        self.close()

    async def open(self) -> None:
        self._is_watched = True
        await super().open()

    def _hear(self, message: dict[str, Any]) -> None:
        super()._hear(message)
        for table in message.get("tables", ()):
            self._versions[table["id"]] = table["version"]
            self._note_moves(table["id"])
        if message:
            if self._changed_at:
                self._tally.board_intervals.append(time.monotonic() - self._changed_at)
            self._changed_at = time.monotonic()

    def _see(self, html: str) -> None:
        self.calls_for_help = _HELPED.findall(html) or self.calls_for_help
        for student_id in _ABSENT.findall(html) if self._absences else ():
            self.give_up_on_absence(int(student_id))

    def _note_moves(self, table_id: int) -> None:
        moves = self._moves[table_id]
        while moves and moves[0][0] <= self._versions.get(table_id, 0):
            self._tally.lags["move"].append(time.monotonic() - moves.popleft()[1])


class Teacher:
    def __init__(
        self,
        browser: Browser,
        url: str,
        tables: dict[int, Table],
        tally: Tally,
        tasks: asyncio.TaskGroup,
    ) -> None:
        self.browser, self._url, self._tables, self._tally = browser, url, tables, tally
        self._rng = Random(url)
        self._has_left = False
        self.board = Board(browser, url, tally, tasks)
        self.projector = LivePage(browser, f"{url}projector/", tally, tasks)
        self.report = LivePage(browser, f"{url}report/", tally, tasks)
        # A teacher does one thing at a time.
        self._attention = asyncio.Lock()

    def is_teaching(self) -> bool:
        return any(table.mover for table in self._tables.values())

    def is_called(self) -> bool:
        return self.is_teaching() and bool(self.board.calls_for_help)

    async def press(self, name: str, button: str, **fields: Any) -> None:
        """A button posts a form, and the board's page is then loaded again."""
        async with self._attention:
            if self._has_left:
                return
            self.board.close()
            with self._tally.waiting("button"):
                url = button if button.startswith("/") else f"{self._url}{button}/"
                if (await self.browser.post(url, next=self._url, **fields)).status != 302:
                    raise RuntimeError(f"{url} was refused.")
                await self.board.open()
            self._tally.counts[name] += 1

    async def pause_for_a_word(self) -> None:
        await self.press("pauses", "pause")
        await asyncio.sleep(PAUSE_SECONDS)
        await self.press("resumes", "resume", keep_bell="")

    async def help_a_student(self) -> None:
        await self.press("helped", self.board.calls_for_help.pop())

    async def skip_a_turn(self) -> None:
        movers = [table.mover.latest for table in self._tables.values() if table.mover]
        if in_turns := [seen for seen in movers if not seen["is_team"]]:
            seen = self._rng.choice(in_turns)
            await self.press("skips", f"/teach/tables/{seen['table']}/seats/{seen['seat']}/skip/")

    async def close_pages(self) -> None:
        async with self._attention:
            self.leave()

    def leave(self) -> None:
        self.board.leave()
        self.projector.close()
        self.report.close()
        self._has_left = True

    async def read_report(self) -> None:
        async with self._attention:
            if self._has_left:
                return
            self.board.leave()
            with self._tally.waiting("report"):
                await self.report.open()
            self._tally.counts["reports"] += 1
            await asyncio.sleep(READING_SECONDS)
            self.report.close()
            await self.board.open()
