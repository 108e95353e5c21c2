"""The ways in that the docs offer, each in an environment that holds nothing else."""

import json
import socket
import subprocess
import sys
from contextlib import contextmanager, suppress
from random import Random

import pytest

from clients.server import Server, environment
from clients.student import Student, shake_hands
from clients.waiting import wait_until
from tests.support.installs import (
    LOCKED,
    LOWEST,
    ROOT,
    CleanInstall,
    copy_project,
    installed_versions,
    not_as_locked,
    requirements,
)
from tests.support.lessons import seated_lesson

IMPORT_EVERY_MODULE = """
import importlib, pkgutil
for app in ("games", "classroom", "analytics"):
    for module in pkgutil.walk_packages(importlib.import_module(app).__path__, app + "."):
        importlib.import_module(module.name)
"""


def test_every_requirement_is_locked_at_a_version_that_it_allows():
    for required in requirements("requirements.txt"):
        assert LOCKED[required.name] in required.specifier, "Make constraints.txt again."


@pytest.mark.slow
def test_the_wheel_alone_takes_a_lesson_to_its_report_on_either_database(
    tmp_path, postgresql_url, redis_server
):
    """With the lowest versions that it allows, since every other test has the locked ones."""
    install = install_wheel(tmp_path, LOWEST)
    sumsleuth = str(install.programs / "sumsleuth")
    with_services = {"DATABASE_URL": postgresql_url, "REDIS_URL": redis_server.url}

    with Server(tmp_path / "laptop", command=[sumsleuth, "serve"]) as server:
        teacher, student = a_lesson_reaches_its_report(server)
        (tmp_path / "game.json").write_text(json.dumps(teacher.records()[0]))
        with a_dead_socket_that_must_be_closed(server, student):
            with Server(tmp_path / "school", with_services, [sumsleuth, "serve"]) as other:
                a_lesson_reaches_its_report(other)

            def run(*arguments):
                here = {"cwd": tmp_path, "env": environment(server.home)}
                return subprocess.check_output([sumsleuth, *arguments], text=True, **here)

            assert " won." in run("review", "game.json")
            run("shell", "--command", IMPORT_EVERY_MODULE)


@pytest.mark.slow
def test_the_start_script_installs_what_is_locked_serves_and_stops_on_a_signal(
    tmp_path, redis_server
):
    clone = copy_project(tmp_path / "clone")
    command = [sys.executable, str(clone / "scripts" / "start")]
    with Server(tmp_path / "home", {"REDIS_URL": redis_server.url}, command) as server:
        a_lesson_reaches_its_report(server)
    assert server.process.returncode == 0
    assert not_as_locked(clone / ".venv") == {}

    def installs_again():
        asked = subprocess.run(
            [*command, "--help"],
            capture_output=True,
            text=True,
            env=environment(tmp_path / "home"),
            check=True,
        )
        return "Installing" in asked.stderr

    assert not installs_again()
    with (clone / "constraints.txt").open("a") as constraints:
        constraints.write("# The next release\n")
    assert installs_again()


def install_wheel(folder, versions):
    source = copy_project(folder / "source")
    subprocess.run([sys.executable, "-m", "build", "--wheel", "-o", folder, source], check=True)
    (wheel,) = folder.glob("*.whl")
    constraints = folder / "constraints.txt"
    constraints.write_text("".join(f"{name}=={each}\n" for name, each in versions.items()))
    install = CleanInstall(folder / "venv", "--constraint", constraints, wheel, cwd=folder)
    assert installed_versions(install.folder)["uvicorn"] == versions["uvicorn"]
    return install


def a_lesson_reaches_its_report(server):
    teacher, (student,) = seated_lesson(server, "davinci", 1)
    assert student.http.get("/static/games/davinci/board.js").status_code == 200
    play = student.connect()
    play.play_to_the_end(Random(1))
    play.close()
    teacher.wait_for_analysis()
    (numbers,) = teacher.report().values()
    assert sum(numbers.values()) > 0
    wait_until(lambda: teacher.http.get("/health.json").is_success, "the server to be healthy")
    assert "Entra a tu clase" in Student(server.url).http.get("/?language=es").text
    assert "Traceback" not in server.output, server.output
    return teacher, student


@contextmanager
def a_dead_socket_that_must_be_closed(server, student):
    """The server gives up on it after 40 s, which pass while other things are checked."""
    with socket.create_connection(("127.0.0.1", server.port), timeout=120) as dead:
        assert shake_hands(dead, server.url, student.cookies).handshake_exc is None
        yield
        with suppress(ConnectionResetError):
            while dead.recv(4096):
                pass


@pytest.mark.slow
@pytest.mark.parametrize("game", ["mystic", "davinci"])
def test_the_lesson_benchmark_plays_a_class_and_loses_nothing(game, tmp_path):
    command = [sys.executable, ROOT / "scripts" / "bench", "lesson", "--game", game, "--json"]
    output = subprocess.check_output([*command, "--students", "30"], env=environment(tmp_path))
    figures = json.loads(output)
    assert figures["moves"] > 100
    expected = {
        "students": 30,
        "finished_games": 8,
        "lost_moves": 0,
        "unreviewed_moves": 0,
        "students_with_report": 30,
    }
    assert {name: figures[name] for name in expected} == expected
