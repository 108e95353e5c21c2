"""The ways in that the README offers."""

import json
import os
import subprocess
import sys
import venv
from pathlib import Path
from random import Random

import httpx
import pytest

from bench.server import Server, environment
from tests.support.lessons import seated_lesson

pytestmark = pytest.mark.slow
ROOT = Path(__file__).parents[1]


def test_a_wheel_gives_a_command_that_serves_from_any_folder(tmp_path):
    subprocess.run([sys.executable, "-m", "build", "--wheel", "-o", tmp_path, ROOT], check=True)
    venv.create(tmp_path / "venv", with_pip=True)
    programs = tmp_path / "venv" / ("Scripts" if os.name == "nt" else "bin")
    (wheel,) = tmp_path.glob("*.whl")
    subprocess.run([programs / "pip", "install", "--quiet", "--no-compile", wheel], check=True)

    with Server(tmp_path / "home", command=[str(programs / "sumsleuth"), "serve"]) as server:
        teacher, (student,) = seated_lesson(server, "davinci", 1)
        assert student.http.get("/static/games/davinci/board.js").status_code == 200
        assert "Entra a tu clase" in student.http.get("/?language=es").text
        student.connect().play_to_the_end(Random(1))
        teacher.wait_for_analysis()
        (tmp_path / "game.json").write_text(json.dumps(teacher.records()[0]))
    review = [programs / "sumsleuth", "review", "game.json"]
    assert " won." in subprocess.check_output(review, cwd=tmp_path, text=True)


def test_the_start_script_serves_and_passes_on_a_signal_to_stop(tmp_path):
    command = [sys.executable, str(ROOT / "scripts" / "start")]
    with Server(tmp_path, command=command) as server:
        assert httpx.get(server.first_account_link, trust_env=False).status_code == 200
    assert server.process.returncode == 0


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
