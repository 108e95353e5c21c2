"""Errors are logged with where they happened, and without anyone's name or code."""

import asyncio
import gc
import io
import logging

import pytest
from django.db import DataError, OperationalError
from django.test import Client
from websockets.exceptions import ConnectionClosed

from analytics import tasks
from classroom import access
from games import store
from tests.support.games import mystic, play
from tests.support.school import set_table_in_play, students_of

GAME = mystic([7, 1, 2], [3, 4, 9])


@pytest.fixture
def ada(session):
    return students_of(session)[0]


@pytest.fixture
def log(ada, monkeypatch):
    """What the server's own handler writes."""
    (console,) = (each for each in logging.getLogger().handlers if each.name == "console")
    monkeypatch.setattr(console, "stream", written := io.StringIO())
    yield written
    for secret in (ada.given, ada.family, ada.login_code):
        assert secret not in written.getvalue()


def failing(student, kind=ValueError):
    def fail(*args, **kwargs):
        try:
            raise KeyError(student.name.full)
        except KeyError as error:
            raise kind(f"Key (login_code)=({student.login_code}) already exists.") from error

    return fail


def test_a_page_that_fails_is_logged_by_its_route(ada, log, monkeypatch):
    monkeypatch.setattr(access, "session_by_join_code", failing(ada))
    device = Client(raise_request_exception=False)
    assert device.get(f"/join/{ada.login_code}/").status_code == 500
    assert device.get(f"/{ada.given}/{ada.login_code}/").status_code == 404
    assert (
        device.post(f"/?code={ada.login_code}", {str(n): "" for n in range(1001)}).status_code
        == 400
    )
    for part in (
        "GET /join/<str:join_code>/ failed.",
        "in lesson_by_code",
        "KeyError",
        "ValueError",
    ):
        assert part in log.getvalue()


def test_a_task_that_fails_is_logged_by_us_or_by_celery(session, ada, log, monkeypatch):
    table = set_table_in_play(session, GAME)
    monkeypatch.setattr(tasks, "review_moves", failing(ada))
    tasks.review_backlog()
    assert f"Table {table.pk} could not be reviewed." in log.getvalue()
    monkeypatch.setattr(tasks, "tables_behind", failing(ada))
    assert tasks.review_backlog.apply().failed()
    assert "celery.app.trace: Task analytics.tasks.review_backlog" in log.getvalue()


def test_a_background_job_that_nobody_awaits_is_logged(ada, log):
    async def job():
        failing(ada)()

    async def forget_it():
        await asyncio.wait([asyncio.create_task(job())])

    asyncio.run(forget_it())
    gc.collect()
    assert "Task exception was never retrieved" in log.getvalue()


def test_a_move_that_fails_is_logged_and_a_full_disk_is_named(site, session, ada, log, monkeypatch):
    def full_disk(changes):
        raise OperationalError("database or disk is full")

    table = set_table_in_play(session, GAME)
    socket = site.sit_down(table)[0]
    for commit in (full_disk, failing(ada, DataError)):
        monkeypatch.setattr(store, "commit", commit)
        assert socket.ask(socket.envelope(play(7)))["code"] == "unavailable"
    monkeypatch.setattr(store, "commit", failing(ada))
    with pytest.raises(ConnectionClosed):
        socket.ask(socket.envelope(play(7)))
    for part in ("OperationalError: database or disk is full", "DataError", "ValueError"):
        assert part in log.getvalue()
