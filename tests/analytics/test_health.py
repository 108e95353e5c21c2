"""The health page, its JSON and the command."""

import shutil
import subprocess
from contextlib import contextmanager
from datetime import timedelta

import pytest
from django import db
from django.core.management import CommandError, call_command
from django.db.models import F
from django.utils import timezone

from analytics.tasks import review_backlog
from classroom.models import Heartbeat
from classroom.server import heartbeats
from clients.server import MANAGE, environment
from clients.services import free_port, kill_family
from clients.waiting import wait_until
from games.models import Move
from tests.support import games
from tests.support.room import soup
from tests.support.school import set_table, store_moves
from tests.support.unmarked import unmarked_in


@pytest.fixture(autouse=True)
def worker(db):
    heartbeats.beat(heartbeats.WORKER)


def problems(client, **request):
    """The JSON, the page and their statuses must all agree."""
    answer, page = client.get("/health.json", **request), client.get("/health/", **request)
    found = {
        name: each["state"] for name, each in answer.json()["checks"].items() if not each["ok"]
    }
    assert answer.status_code == page.status_code == (503 if found else 200)
    assert answer.json()["ok"] == (not found)
    flagged = {each["data-check"] for each in soup(page).select("[data-check]:has(.bad)")}
    assert flagged == {name for name, state in found.items() if state != "unknown"}
    return found


@contextmanager
def refusing(*statements):
    def refuse(execute, sql, *rest):
        if sql.startswith(statements):
            raise db.OperationalError("refused")
        return execute(sql, *rest)

    with db.connection.execute_wrapper(refuse):
        yield


def test_a_worker_that_falls_silent_is_reported_by_the_page_and_the_command(client):
    assert problems(client) == {}
    call_command("health")
    Heartbeat.objects.update(at=F("at") - heartbeats.SILENT_AFTER)
    assert problems(client) == {"worker": "silent"}
    assert client.get("/healthz").status_code == 200
    with pytest.raises(CommandError, match="worker"):
        call_command("health")
    with pytest.raises(CommandError, match="scheduler"):
        call_command("health", "scheduler")


def test_a_worker_is_heard_between_the_batches_of_a_long_task(client, session, monkeypatch):
    history = games.then(games.mystic([7, 1], [3, 4, 9]), games.play(7))
    store_moves(set_table(session, history), history.entries)
    store_moves(set_table(session, history), history.entries)

    def take_a_minute(table_ids):
        seen.append(problems(client))
        Heartbeat.objects.update(at=F("at") - heartbeats.SILENT_AFTER)

    seen = []
    monkeypatch.setattr("analytics.tasks.MOVES_A_BATCH", 1)
    monkeypatch.setattr("analytics.tasks.review_moves", take_a_minute)
    review_backlog.apply()
    assert seen == [{}, {}]


def test_analysis_outside_a_worker_is_not_taken_for_a_worker(client):
    Heartbeat.objects.all().delete()
    review_backlog()
    assert problems(client) == {"worker": "silent"}


@pytest.mark.slow
@pytest.mark.parametrize("role", ["worker", "scheduler"])
def test_a_process_that_crashes_as_it_starts_is_not_healthy_and_one_that_works_is(
    role, tmp_path, migrated_home, redis_server
):
    home = shutil.copytree(migrated_home, tmp_path / "home")
    sound = environment(home, {"REDIS_URL": redis_server.url})
    # Only Celery's way to Redis needs this package, so the start gets as far as the broker.
    (tmp_path / "packaging.py").write_text("raise ImportError('The install is broken.')")
    broken = sound | {"PYTHONPATH": str(tmp_path)}

    def is_healthy():
        return subprocess.run([*MANAGE, "health", role], env=sound, check=False).returncode == 0

    crashed = subprocess.run([*MANAGE, role], env=broken, capture_output=True, check=False)
    assert b"The install is broken." in crashed.stderr
    assert not is_healthy()
    process = subprocess.Popen([*MANAGE, role], env=sound)
    try:
        wait_until(is_healthy, f"the {role} to be healthy")
    finally:
        kill_family(process)


def test_a_backlog_is_counted_and_is_a_problem_once_it_is_old(client, session):
    history = games.then(games.mystic([7, 1], [3, 4, 9]), games.play(7))
    store_moves(set_table(session, history), history.entries)
    assert problems(client) == {}
    assert client.get("/health.json").json()["checks"]["analysis"]["moves"] == Move.objects.count()
    Move.objects.update(made_at=timezone.now() - timedelta(minutes=6))
    assert problems(client) == {"analysis": "behind"}
    shown = client.get("/health/").text + client.get("/health.json").text
    assert not any(each.given in shown for each in session.school_class.students.all())
    review_backlog()
    assert problems(client) == {}


@pytest.mark.django_db(transaction=True)
def test_it_answers_a_signed_in_teacher_while_the_database_fails(teachers_client):
    with refusing("INSERT"):
        assert problems(teachers_client) == {"database": "read_only"}
    with refusing(""):
        unknown = {"worker": "unknown", "analysis": "unknown"}
        assert problems(teachers_client) == {"database": "down", **unknown}
        assert teachers_client.get("/healthz").status_code == 503
    assert teachers_client.get("/teach/").status_code == 200


def test_a_missing_redis_and_a_full_disk_are_reported_without_their_addresses(
    client, settings, monkeypatch, pseudo_language
):
    settings.REDIS_URL = f"redis://:hunter2@127.0.0.1:{free_port()}"
    monkeypatch.setattr("classroom.server.advice.LEAST_FREE_MB", 2**40)
    assert problems(client) == {"redis": "down", "disk": "low"}
    page = client.get("/health/").text
    assert "127.0.0.1" not in page
    assert not unmarked_in(page, ["Redis"])


def test_a_proxy_that_is_not_trusted_or_says_nothing_is_reported(client, settings):
    forwarded = {"X-Forwarded-For": "192.0.2.7"}
    assert problems(client, headers=forwarded, REMOTE_ADDR="192.0.2.7") == {}
    assert problems(client, headers=forwarded, REMOTE_ADDR="192.0.2.1") == {"proxy": "untrusted"}
    settings.PUBLIC_URL = "https://testserver"
    assert problems(client) == {"proxy": "no_headers"}
