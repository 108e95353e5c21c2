"""The `serve` command, as a real process."""

import signal
import socket
import subprocess
from random import Random

import httpx
import psutil
import pytest

from clients.players import choose_move
from clients.server import MANAGE, Server, environment
from clients.services import free_port, is_alive
from clients.waiting import wait_until
from tests.support.lessons import seated_lesson

pytestmark = pytest.mark.slow


def worker_of(server):
    return wait_until(psutil.Process(server.process.pid).children, "the worker")[0]


def sockets_by_seat(students):
    sockets = [student.connect() for student in students]
    return sorted(sockets, key=lambda each: each.wait_for_version(0)["seat"])


def draw_and_guess(mover):
    for _ in range(2):
        mover.move(choose_move(mover.latest, Random(1)))


def test_a_first_start_makes_everything_in_a_data_folder_of_any_name(tmp_path):
    with Server(tmp_path / "Ms. Peña’s 100% data?") as server:
        assert f"Students open:  {server.url}" in server.output
        assert (server.home / "secret-key").stat().st_mode & 0o077 == 0
        missing = httpx.get(f"{server.url}/nowhere/", trust_env=False)
        assert "There is no such page" in missing.text
        assert httpx.get(f"{server.url}/static/site/base.css", trust_env=False).status_code == 200

        teacher, students = seated_lesson(server, "davinci", 2)
        draw_and_guess(sockets_by_seat(students)[0])
        teacher.wait_for_analysis()
        assert (server.home / "queue.sqlite3").exists()
    assert [path.name for path in tmp_path.iterdir()] == [server.home.name]


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGTERM], ids=str)
def test_stopping_the_server_stops_its_worker_too(server, how):
    worker = worker_of(server)
    server.process.send_signal(how)
    assert server.process.wait(30) == 0
    assert wait_until(lambda: not is_alive(worker), "the worker to end")


def test_moves_played_with_no_worker_are_caught_up_even_if_their_tasks_are_lost(tmp_path):
    with Server(tmp_path, flags=["--no-worker"]) as server:
        teacher, students = seated_lesson(server, "davinci", 2)
        draw_and_guess(sockets_by_seat(students)[0])
        assert teacher.unreviewed_moves() == 2
        server.stop()
        (tmp_path / "queue.sqlite3").unlink(missing_ok=True)
        server.flags = []
        server.start()
        teacher.wait_for_analysis()
        assert sum(sum(numbers.values()) for numbers in teacher.report().values()) == 1


def failure(home, *flags, **settings):
    command = [*MANAGE, "serve", "--host", "127.0.0.1", "--port", "0", *flags]
    env = environment(home, settings)
    result = subprocess.run(command, env=env, capture_output=True, text=True, timeout=60)
    assert result.returncode == 1
    (line,) = (result.stdout + result.stderr).splitlines()
    return line


def test_a_busy_or_impossible_port_gets_one_clear_line(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        port = busy.getsockname()[1]
        assert f"Port {port} is already in use" in failure(tmp_path, "--port", str(port))
    assert "0 to 65535" in failure(tmp_path, "--port", "70000")


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("DATABASE_URL", "mysql://127.0.0.1/school"),
        ("DATABASE_URL", "postgresql://me:hunter2@127.0.0.1:port/school"),
        ("DATABASE_URL", "postgresql://me:hunter2@127.0.0.1:{closed}/school"),
        ("REDIS_URL", "127.0.0.1"),
        ("REDIS_URL", "redis://:hunter2@127.0.0.1:{closed}"),
        ("SUMSLEUTH_PUBLIC_URL", "games.school.example"),
        ("SUMSLEUTH_COMPUTER_PAUSE", "soon"),
    ],
)
def test_a_bad_setting_gets_one_line_that_names_it_and_shows_no_password(tmp_path, name, value):
    line = failure(tmp_path, **{name: value.format(closed=free_port())})
    assert name in line
    assert "hunter2" not in line


def test_an_unusable_data_folder_or_database_gets_one_clear_line(tmp_path):
    (tmp_path / "sumsleuth.sqlite3").write_text("not a database" * 100)
    assert "SUMSLEUTH_HOME" in failure(tmp_path / "sumsleuth.sqlite3")
    assert "sumsleuth.sqlite3 cannot be used" in failure(tmp_path)
