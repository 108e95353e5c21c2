"""The socket of a teacher's board, projector or report.

One task a process reads the database for all open pages and sends each what has changed. It needs
no news from other processes, and it runs only while a page is open.
"""

import asyncio
import logging
import time
from collections import defaultdict
from collections.abc import Collection
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from contextvars import Context
from dataclasses import dataclass
from itertools import cycle
from typing import Any
from urllib.parse import parse_qsl
from weakref import WeakKeyDictionary

import orjson
from channels.db import database_sync_to_async
from django.conf import settings
from django.db import connections
from django.db.models import QuerySet
from django.utils import translation

from classroom import access
from classroom.common import insights
from classroom.lessons.board import rooms
from classroom.lessons.board.rooms import Room
from classroom.live.outbox import Outbox
from classroom.live.protocol import TRY_AGAIN_LATER
from classroom.live.teacher_pages import Kind, OpenPage
from classroom.models import ClassSession, Language
from classroom.server import addresses
from games.prepared import prepared

logger = logging.getLogger(__name__)

SHUT_OUT = 4403
# Every other tick is for all pages. The one between is for those that have just opened, and for
# rooms where a student is about to count as offline.
TICK_SECONDS = 0.5
HEARTBEAT_SECONDS = 4
# So that a bell which rings in every room does not have them all ask at once.
MOST_FETCHES_A_TICK: dict[Kind, int] = {"board": 15, "projector": 15, "report": 2}


@dataclass(eq=False)
class Viewer:
    page: OpenPage
    # Of a class session, or for a report, of a class.
    subject_id: int
    cookie: str
    # For a teacher who has chosen none.
    language: str
    outbox: Outbox
    login: access.Login | None = None
    sent_at: float | None = None


class Feed:
    def __init__(self) -> None:
        self._viewers: set[Viewer] = set()
        self._rooms: dict[int, Room] = {}
        self._task: asyncio.Task[None] | None = None

    def add(self, viewer: Viewer) -> None:
        self._viewers.add(viewer)
        if self._task is None:
            self._task = asyncio.create_task(self._run(), context=Context())

    def discard(self, viewer: Viewer) -> None:
        self._viewers.discard(viewer)

    async def _run(self) -> None:
        # A thread of its own, so that timers and presence never wait for it.
        thread = ThreadPoolExecutor(1, "boards")
        look = database_sync_to_async(self._look, thread_sensitive=False, executor=thread)
        try:
            for is_for_all in cycle([True, False]):
                if not self._viewers:
                    return
                started = time.monotonic()
                await self._tick(look, is_for_all)
                await asyncio.sleep(started + TICK_SECONDS - time.monotonic())
        finally:
            self._task, self._rooms = None, {}
            thread.submit(connections.close_all)
            thread.shutdown(wait=False)

    async def _tick(self, look: Any, is_for_all: bool) -> None:
        viewers = [each for each in self._viewers if not each.outbox.is_closed]
        if is_for_all:
            watched = {each.subject_id for each in viewers if each.page.kind != "report"}
            self._rooms = {pk: room for pk, room in self._rooms.items() if pk in watched}
        else:
            viewers = [each for each in viewers if self._is_urgent(each)]
        try:
            news = await look(viewers) if viewers else {}
        except Exception as error:
            # Their pages ask over HTTP, which says what is wrong, and then connect afresh.
            logger.warning("The teachers' pages could not be brought up to date: %r", error)
            self._rooms = {}
            for viewer in viewers:
                viewer.outbox.close(TRY_AGAIN_LATER)
            return
        _ask_for_fetches(news)
        now = time.monotonic()
        for viewer in viewers:
            if viewer not in news:
                viewer.outbox.close(SHUT_OUT)
            elif news[viewer] or viewer.sent_at is None or now - viewer.sent_at > HEARTBEAT_SECONDS:
                viewer.sent_at = now
                viewer.outbox.put(orjson.dumps(news[viewer]))

    def _is_urgent(self, viewer: Viewer) -> bool:
        room = None if viewer.page.kind == "report" else self._rooms.get(viewer.subject_id)
        return viewer.sent_at is None or (room is not None and room.is_anyone_leaving)

    def _look(self, viewers: list[Viewer]) -> dict[Viewer, dict[str, Any]]:
        """The message for each viewer who is still allowed."""
        for viewer in viewers:
            viewer.login = viewer.login or access.login(viewer.cookie)
        teaching = access.teaching({viewer.login for viewer in viewers if viewer.login})
        teachers = {each: teaching[each.login] for each in viewers if each.login in teaching}
        in_rooms = {each: who for each, who in teachers.items() if each.page.kind != "report"}
        readers = [
            each
            for each, who in teachers.items()
            if each.page.kind == "report" and who.may_read_reports(each.subject_id)
        ]
        return self._look_at_rooms(in_rooms) | _look_at_reports(readers)

    def _look_at_rooms(
        self, viewers: dict[Viewer, access.Teaching]
    ) -> dict[Viewer, dict[str, Any]]:
        if not viewers:
            return {}
        wanted = _lessons({viewer.subject_id for viewer in viewers})
        sessions = {session.pk: session for session in wanted}
        allowed = {}
        for viewer, teacher in viewers.items():
            session = sessions.get(viewer.subject_id)
            if session is not None and teacher.may_watch(session):
                allowed[viewer] = self._rooms.setdefault(session.pk, Room(session))
                allowed[viewer].session = session
        rooms.refresh(set(allowed.values()))
        by_language = defaultdict(list)
        for viewer, room in allowed.items():
            language = viewers[viewer].language or viewer.language
            if viewer.page.kind == "projector":
                language = room.session.school_class.language
            by_language[language].append(viewer)
        student_urls = addresses.student_urls()
        news = {}
        for language, readers in by_language.items():
            with translation.override(language):
                for viewer in readers:
                    news[viewer] = viewer.page.news_of_room(allowed[viewer], student_urls)
        return news


@prepared
def _lessons(ids: Collection[int]) -> QuerySet[ClassSession]:
    return ClassSession.objects.lessons().filter(pk__in=ids).select_related("school_class")


def _look_at_reports(readers: list[Viewer]) -> dict[Viewer, dict[str, Any]]:
    if readers:
        states = insights.provider.report_states({reader.subject_id for reader in readers})
        for reader in readers:
            reader.page.note_report(states[reader.subject_id])
    return {reader: {} for reader in readers}


def _ask_for_fetches(news: dict[Viewer, dict[str, Any]]) -> None:
    now = time.monotonic()
    left = dict(MOST_FETCHES_A_TICK)
    for viewer in sorted(news, key=lambda each: each.page.fetched_at):
        page = viewer.page
        if page.should_fetch(now) and left[page.kind]:
            left[page.kind] -= 1
            page.note_fetch(now)
            news[viewer]["fetch"] = True


_feeds = WeakKeyDictionary[asyncio.AbstractEventLoop, Feed]()


async def teacher_socket(scope: Any, receive: Any, send: Any) -> None:
    """Nothing is sent before the feed has checked the login, as it does again at each tick."""
    route = scope["url_route"]["kwargs"]
    query = dict(parse_qsl(scope["query_string"].decode("latin-1")))
    language = query.get("language", "")
    page = OpenPage(route["kind"], query.get("stamps", "").split(","), time.monotonic())
    feed = _feeds.setdefault(asyncio.get_running_loop(), Feed())
    await receive()
    await send({"type": "websocket.accept"})
    async with Outbox(scope, send) as outbox:
        viewer = Viewer(
            page,
            int(route["subject_id"]),
            scope["cookies"].get(settings.SESSION_COOKIE_NAME, ""),
            language if language in Language.values else settings.LANGUAGE_CODE,
            outbox,
        )
        feed.add(viewer)
        try:
            while (message := await receive())["type"] == "websocket.receive":
                # What the page fetched may be newer than what it was told of.
                with suppress(orjson.JSONDecodeError, KeyError, TypeError):
                    page.frame = str(orjson.loads(message["text"])["frame"])
        finally:
            feed.discard(viewer)
