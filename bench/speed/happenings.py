"""What goes on beside the moves, and how often. The rates are our estimates of a real school."""

import asyncio
import time
from collections.abc import AsyncIterator, Callable, Coroutine, Sequence
from random import Random
from typing import Any, TypeVar

from bench.speed.lessons import Lesson
from bench.speed.students import Student
from bench.speed.tally import Tally
from bench.speed.teachers import Teacher

MINUTE = 60
# How often each student who is in a game does a thing, on average.
SIDE_GUESS_SECONDS = 3 * MINUTE
HINT_SECONDS = 15 * MINUTE
TIMEOUT_SECONDS = 30 * MINUTE
DROP_SECONDS = 30 * MINUTE
# How often each student who has no game does.
PUZZLE_SECONDS = 1 * MINUTE
# How often each teacher does.
HELPED_SECONDS = 2 * MINUTE
SKIP_SECONDS = 5 * MINUTE
REPORT_SECONDS = 5 * MINUTE
PAUSE_SECONDS = 10 * MINUTE
# However small the school, somebody in it has the chance to do each of these at least so often.
RAREST_SECONDS = 20

# A page looks at its clock four times a second. The pages take turns, in so many groups.
TICK_SECONDS = 0.25
TICK_GROUPS = 25

Someone = TypeVar("Someone")
Work = Coroutine[Any, Any, None]


class Happenings:
    def __init__(self, lessons: list[Lesson], tally: Tally, tasks: asyncio.TaskGroup) -> None:
        self._lessons, self._tally, self._tasks = lessons, tally, tasks
        self._lesson_of = {student: lesson for lesson in lessons for student in lesson.students}
        self._students = list(self._lesson_of)
        # Nobody begins a thing while they are in the middle of another.
        self._busy: set[object] = set()
        self._rng = Random(1)

    def all(self) -> list[Work]:
        students, teachers = self._students, [lesson.teacher for lesson in self._lessons]
        in_play = self._each_in_play
        return [
            self._keep_ticking(),
            in_play(SIDE_GUESS_SECONDS, Student.may_guess_on_the_side, Student.guess_on_the_side),
            in_play(HINT_SECONDS, Student.may_ask_for_a_hint, Student.ask_for_a_hint),
            in_play(TIMEOUT_SECONDS, Student.is_to_move, Student.let_time_run_out),
            in_play(DROP_SECONDS, Student.may_drop, lambda one: self._lesson_of[one].drop(one)),
            self._each(PUZZLE_SECONDS, students, Student.is_free, Student.do_a_puzzle),
            self._each(HELPED_SECONDS, teachers, Teacher.is_called, Teacher.help_a_student),
            self._each(SKIP_SECONDS, teachers, Teacher.is_teaching, Teacher.skip_a_turn),
            self._each(PAUSE_SECONDS, teachers, Teacher.is_teaching, Teacher.pause_for_a_word),
            self._each(REPORT_SECONDS, teachers, Teacher.is_teaching, Teacher.read_report),
        ]

    async def _keep_ticking(self) -> None:
        """Each page's own timer, which also shows how late this process is running."""
        due = time.monotonic()
        while True:
            for group in range(TICK_GROUPS):
                due += TICK_SECONDS / TICK_GROUPS
                await asyncio.sleep(due - time.monotonic())
                now = time.monotonic()
                self._tally.lateness.append(now - due)
                for student in self._students[group::TICK_GROUPS]:
                    if student.is_here:
                        self._tick(student, now)

    def _tick(self, student: Student, now: float) -> None:
        student.tick(now)
        if student in self._busy or student.latest["session_ended"]:
            return
        if not student.socket.is_open:
            self._tally.mishaps[f"sockets_closed_with_{student.socket.close_code}"] += 1
            self._start(student, Student.reconnect)
        elif student.may_ask_for_a_rematch():
            self._start(student, Student.ask_for_a_rematch)

    async def _each(
        self,
        seconds: float,
        people: Sequence[Someone],
        is_able: Callable[[Someone], bool],
        act: Callable[[Someone], Work],
    ) -> None:
        """Each of these people acts about once in so many seconds, if they are able just then."""
        async for _ in self._moments(min(seconds / len(people), RAREST_SECONDS)):
            someone = self._rng.choice(people)
            if someone not in self._busy and is_able(someone):
                self._start(someone, act)

    async def _each_in_play(
        self, seconds: float, is_able: Callable[[Student], bool], act: Callable[[Student], Work]
    ) -> None:
        """For what only some can do at any moment. A classmate acts for whoever cannot."""
        async for _ in self._moments(min(seconds / len(self._students), RAREST_SECONDS)):
            drawn = self._rng.choice(self._students)
            if not drawn.is_playing():
                continue
            classmates = self._lesson_of[drawn].students
            if able := [one for one in classmates if one not in self._busy and is_able(one)]:
                self._start(self._rng.choice(able), act)

    async def _moments(self, gap: float) -> AsyncIterator[None]:
        due = time.monotonic()
        while True:
            due += gap * self._rng.uniform(0.5, 1.5)
            await asyncio.sleep(due - time.monotonic())
            yield

    def _start(self, someone: Someone, act: Callable[[Someone], Work]) -> None:
        self._busy.add(someone)
        task = self._tasks.create_task(act(someone))
        task.add_done_callback(lambda _: self._busy.remove(someone))
