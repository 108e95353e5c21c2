"""What each release stored opens whole in this one. Never edit the files in releases/."""

import json
import sqlite3
import subprocess
from contextlib import closing

import pytest
from bs4 import BeautifulSoup

from bench.server import MANAGE, Server, environment
from bench.teacher import PASSWORD, Teacher
from bench.waiting import wait_until
from games.engine.record import review_record
from tests.promises.store_release import RELEASES, play, report_rows, seated_sockets

every_release = pytest.mark.parametrize(
    "release", sorted(RELEASES.iterdir()), ids=lambda folder: folder.name
)


def expected_of(release):
    return json.loads((release / "expected.json").read_text(encoding="utf-8"))


def holds(now, then):
    """Whether all that was there still is. A later release may add fields."""
    if isinstance(then, dict):
        return all(key in now and holds(now[key], value) for key, value in then.items())
    if isinstance(then, list):
        return len(now) == len(then) and all(map(holds, now, then))
    return now == then


@pytest.fixture
def returning_teacher(release, tmp_path):
    with closing(sqlite3.connect(tmp_path / "sumsleuth.sqlite3")) as database:
        database.executescript((release / "database.sql").read_text(encoding="utf-8"))
    with Server(tmp_path) as server:
        teacher = Teacher(server.url)
        teacher.submit("/teach/login/", {"username": "teacher", "password": PASSWORD})
        teacher.login_codes = expected_of(release)["login_codes"]
        yield teacher
        assert "Traceback" not in server.output, server.output


@every_release
def test_its_downloaded_records_replay_to_the_same_winner(release):
    records = [record for lesson in expected_of(release)["lessons"] for record in lesson["records"]]
    assert {record["game"] for record in records} == {"mystic", "davinci"}
    for record in records:
        assert review_record(record).winner == record["standings"].index(1)


@pytest.mark.slow
@every_release
def test_its_games_and_reports_are_the_same_before_and_after_a_rebuild(
    release, returning_teacher, tmp_path
):
    def check_every_lesson():
        for lesson in expected_of(release)["lessons"]:
            returning_teacher.session_url = lesson["url"]
            assert holds(returning_teacher.records(), lesson["records"])
            rows = report_rows(returning_teacher)
            assert [row for row in lesson["report"] if row not in rows] == []

    def verdicts_read_in_spanish():
        url = f"{expected_of(release)['lessons'][0]['url']}report/moves/"
        page = returning_teacher.http.get(url, headers={"Accept-Language": "es"}).text
        verdicts = [each.text for each in BeautifulSoup(page, "html.parser").select(".sentence")]
        english = [each.text for each in returning_teacher.page(url).select(".sentence")]
        return verdicts and not set(verdicts) & set(english)

    check_every_lesson()
    wait_until(verdicts_read_in_spanish, "the worker to reword the reviews")
    check_every_lesson()
    subprocess.run([*MANAGE, "rebuild_reports"], env=environment(tmp_path), check=True)
    check_every_lesson()


@pytest.mark.slow
@every_release
def test_a_game_that_it_kept_for_another_day_is_finished_with_the_same_cards(
    release, returning_teacher
):
    kept = expected_of(release)["lessons"][-1]
    returning_teacher.session_url = kept["url"]
    returning_teacher.press("reopen")
    sockets = seated_sockets(returning_teacher)
    assert holds([each.wait_for_version(0)["view"] for each in sockets], kept["views"])
    # A computer covers each seat until the server has noticed that its student is back.
    for each in sockets:
        each.wait_for(lambda latest: not latest["covered"])
    returning_teacher.press("resume")
    for each in sockets:
        each.wait_for(lambda latest: not latest["paused"])
    assert 1 in play(sockets)[0]["standings"]
