"""One class of the school, from the first sign-in to the bell."""

import asyncio
import time
from itertools import cycle
from random import Random

from bench.speed.browser import Browser, Redirected
from bench.speed.classes import OpenClass
from bench.speed.students import Student
from bench.speed.tables import Table
from bench.speed.tally import Tally
from bench.speed.teachers import Teacher

# A class's students arrive over so many seconds.
ARRIVING_SECONDS = 12
LOOKING_AROUND_SECONDS = 2
# With the time that pauses, timeouts and rematches take, this makes a move every 2 s.
MOVE_SECONDS = 1.8
AWAY_SECONDS = 10
LOOK_SECONDS = 0.25


class Lesson:
    def __init__(
        self,
        opened: OpenClass,
        browser: Browser,
        sites: list[str],
        tally: Tally,
        tasks: asyncio.TaskGroup,
    ) -> None:
        """The students are spread over the sites, so that tables span them."""
        self.tables: dict[int, Table] = {}
        self.teacher = Teacher(browser, opened.session_url, self.tables, tally, tasks)
        self.students = {
            Student(site, card, self.tables, tally): student_id
            for (student_id, card), site in zip(opened.cards.items(), cycle(sites))
        }
        self.seated_at = 0.0
        self._has_begun, self._bell_is_heard = asyncio.Event(), asyncio.Event()
        self._signed_out: set[Student] = set()
        self._tally, self._tasks, self._rng = tally, tasks, Random(opened.session_url)

    async def begin(self, delay: float, *, is_solo: bool) -> None:
        async def arrive(student: Student) -> None:
            await asyncio.sleep(self._rng.uniform(0, ARRIVING_SECONDS))
            await student.sign_in()

        await asyncio.sleep(delay)
        await self.teacher.board.open()
        await self.teacher.projector.open()
        await asyncio.gather(*map(arrive, self.students))
        await asyncio.sleep(LOOKING_AROUND_SECONDS)
        self.seated_at = time.monotonic()
        self._tasks.create_task(self._play())
        if is_solo:
            await asyncio.gather(*(student.start_solo_game() for student in self.students))
        else:
            await self.teacher.press("seatings", "seat")
        self._has_begun.set()

    async def end(self, delay: float) -> None:
        """No game starts in the last three minutes, so the bell is set only now, a minute ahead."""
        await asyncio.sleep(delay)
        await self._has_begun.wait()
        await self.teacher.press("bells_set", "bell", minutes=1)
        await self._bell_is_heard.wait()
        await self.teacher.close_pages()

    async def drop(self, student: Student) -> None:
        """The student closes the page, and opens it again a little later."""
        student.close_page()
        self.teacher.board.expect_absence(self.students[student])
        await asyncio.sleep(AWAY_SECONDS)
        self.teacher.board.give_up_on_absence(self.students[student])
        try:
            await student.open_page()
        except Redirected:
            # An overloaded server may get to their page only after the bell.
            self._tally.mishaps["signed_out_on_return"] += 1
            self._signed_out.add(student)
        self._tally.counts["drops"] += 1

    async def _play(self) -> None:
        begun: set[Table] = set()
        while not self._has_heard_the_bell():
            for table in set(self.tables.values()) - begun:
                self._tally.counts["rematches"] += any(each.has_ended for each in begun)
                begun.add(table)
                self._tasks.create_task(self._keep_moving(table))
            await asyncio.sleep(LOOK_SECONDS)
        self._bell_is_heard.set()

    def _has_heard_the_bell(self) -> bool:
        present = self.students.keys() - self._signed_out
        return all(student.latest.get("session_ended") for student in present)

    async def _keep_moving(self, table: Table) -> None:
        due = time.monotonic() + self._rng.uniform(0, MOVE_SECONDS)
        while not table.has_ended:
            await asyncio.sleep(due - time.monotonic())
            due += MOVE_SECONDS
            if table.mover and table.idle_at != table.version:
                await self._move(table, is_solo=table.mover.latest["is_solo"])

    async def _move(self, table: Table, *, is_solo: bool) -> None:
        sent_at = time.monotonic()
        try:
            seconds = await table.move()
        except asyncio.CancelledError:
            # A move that is never answered counts with the age that it has reached.
            self._tally.moves.append((sent_at, time.monotonic() - sent_at))
            raise
        if seconds is None:
            self._tally.mishaps["refused_moves"] += 1
            return
        self._tally.moves.append((sent_at, seconds))
        if not is_solo:
            version, _ = table.acknowledged[-1]
            self.teacher.board.expect_move(table.id, version, table.acknowledged_at)
