"""`classroom.project.asgi:application`, under ASGI servers with none of our options."""

import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from pathlib import Path
from random import Random
from types import SimpleNamespace

import httpx
import pytest
from websockets.exceptions import ConnectionClosed

from clients.server import MANAGE, Server, environment
from clients.services import free_port
from clients.student import PlaySocket
from clients.waiting import wait_until
from tests.support.backups import manage, said_by
from tests.support.lessons import seated_lesson

pytestmark = pytest.mark.slow

APPLICATION = "classroom.project.asgi:application"


def begin(command, home, **output):
    return subprocess.Popen(command, env=environment(home), cwd=Path(MANAGE[1]).parent, **output)


@contextmanager
def running(command, home):
    with begin(command, home) as process:
        try:
            yield process
        finally:
            process.kill()


def command_of(server, port):
    return [sys.executable, "-m", server, "--port", str(port), APPLICATION]


def is_listening(port):
    """Without a request, which would start the hub."""
    with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
        return True


def close_code(play_socket):
    with pytest.raises(ConnectionClosed) as closed:
        play_socket.wait_for(lambda latest: False)
    return closed.value.rcvd.code


@pytest.mark.parametrize(("server", "too_large"), [("uvicorn", 1009), ("daphne", 1000)])
def test_a_lesson_runs_to_its_report_and_keeps_a_restore_out(tmp_path, server, too_large):
    home, backup, port = tmp_path / "home", tmp_path / "school.zip", free_port()
    url = f"http://127.0.0.1:{port}"
    manage(home, "migrate")
    manage(home, "backup", backup)
    with running(command_of(server, port), home):
        wait_until(lambda: is_listening(port), "the server")
        assert "while Sumsleuth is using this database" in manage(home, "restore", backup, code=1)
        link = manage(home, "invite_teacher", SUMSLEUTH_PUBLIC_URL=url).split()[-1]
        site = SimpleNamespace(url=url, first_account_link=link)
        teacher, students = seated_lesson(site, "davinci", 3)
        sockets = [each.connect() for each in students]
        with running([*MANAGE, "worker"], home), ThreadPoolExecutor() as threads:
            endings = list(threads.map(lambda each: each.play_to_the_end(Random(1)), sockets))
            assert 1 in endings[0]["standings"]
            teacher.wait_for_analysis()
            assert any(sum(numbers.values()) for numbers in teacher.report().values())
            wait_until(
                lambda: httpx.get(f"{url}/health.json", trust_env=False).json()["ok"], "health"
            )
        polled = students[0].http.post("/play/poll/", json={"type": "ping"}).json()
        assert [each["type"] for each in polled] == ["view", "pong"]
        assert students[0].http.get("/static/site/base.css").status_code == 200
        assert close_code(PlaySocket(url, "")) == 4401
        sockets[0].connection.send("x" * 70_000)
        assert close_code(sockets[0]) == too_large


def test_an_unmigrated_or_newer_database_stops_the_server_with_what_to_do(tmp_path):
    def failure(server):
        output = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
        return said_by(begin(command_of(server, free_port()), tmp_path, **output), code=1)

    assert "Run `sumsleuth migrate`" in failure("uvicorn")
    manage(tmp_path, "migrate")
    Server(tmp_path).query(
        "INSERT INTO django_migrations (app, name, applied) VALUES ('games', '9999_later', '2099')"
    )
    assert "is from a newer release" in failure("daphne")
