"""What each release stored opens whole in this one. Never edit the files in releases/."""

import json
import sqlite3
from contextlib import closing, contextmanager

import pytest
from bs4 import BeautifulSoup

from clients.server import Server
from clients.teacher import PASSWORD, Teacher
from clients.waiting import wait_until
from games.engine.record import review_record
from tests.promises.beside_the_games import seen_beside_the_games
from tests.promises.store_release import play, report_rows, seated_sockets
from tests.promises.whole_school import seen_by_the_colleague
from tests.support.backups import RELEASES, manage, put_release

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


@contextmanager
def back_at_school(home):
    with Server(home) as server:
        teacher = Teacher(server.url)
        teacher.submit("/teach/login/", {"username": "teacher", "password": PASSWORD})
        yield teacher
        assert "Traceback" not in server.output, server.output


@pytest.fixture
def returning_teacher(release, tmp_path):
    put_release(release.name, tmp_path)
    with back_at_school(tmp_path) as teacher:
        yield teacher


def check_the_school(teacher, release):
    expected = expected_of(release)
    for lesson in expected["lessons"]:
        check_lesson(teacher, lesson)
    if spanish := expected.get("spanish_class"):
        check_lesson(teacher, spanish["lesson"])
        teacher.class_url, teacher.login_codes = spanish["class_url"], spanish["login_codes"]
        assert seen_beside_the_games(teacher) == spanish["seen"]
    if colleague := expected.get("colleague"):
        assert holds(seen_by_the_colleague(teacher.site), colleague)


def check_lesson(teacher, lesson):
    teacher.session_url = lesson["url"]
    assert holds(teacher.records(), lesson["records"])
    rows = report_rows(teacher)
    assert [row for row in lesson["report"] if row not in rows] == []


@every_release
def test_its_downloaded_records_replay_to_the_same_winner(release):
    records = [record for lesson in expected_of(release)["lessons"] for record in lesson["records"]]
    assert {record["game"] for record in records} == {"mystic", "davinci"}
    for record in records:
        assert review_record(record).winner == record["standings"].index(1)


@pytest.mark.slow
@every_release
def test_its_reports_are_the_same_before_and_after_a_rebuild_and_a_kept_game_goes_on(
    release, returning_teacher, tmp_path
):
    def verdicts_read_in_spanish():
        url = f"{expected_of(release)['lessons'][0]['url']}report/moves/"
        page = returning_teacher.http.get(url, headers={"Accept-Language": "es"}).text
        verdicts = [each.text for each in BeautifulSoup(page, "html.parser").select(".sentence")]
        english = [each.text for each in returning_teacher.page(url).select(".sentence")]
        return verdicts and not set(verdicts) & set(english)

    check_the_school(returning_teacher, release)
    assert "Administrator" in returning_teacher.page("/teach/school/").select_one("#accounts").text
    wait_until(verdicts_read_in_spanish, "the worker to reword the reviews")
    check_the_school(returning_teacher, release)
    manage(tmp_path, "rebuild_reports")
    check_the_school(returning_teacher, release)
    finish_the_kept_game(returning_teacher, expected_of(release))


@pytest.mark.slow
@every_release
def test_its_backup_restores_whole(release, tmp_path):
    backup = release / "backup.zip"
    if not backup.exists():
        # The first release had no backups, so this is the one that an upgrade makes of it.
        put_release(release.name, tmp_path / "old")
        manage(tmp_path / "old", "backup", backup := tmp_path / "backup.zip")
    manage(tmp_path / "new", "restore", backup)
    with back_at_school(tmp_path / "new") as teacher:
        check_the_school(teacher, release)
        finish_the_kept_game(teacher, expected_of(release))


def finish_the_kept_game(teacher, expected):
    kept = expected["lessons"][-1]
    teacher.login_codes = expected["login_codes"]
    teacher.session_url = kept["url"]
    teacher.press("reopen")
    sockets = seated_sockets(teacher)
    assert holds([each.wait_for_version(0)["view"] for each in sockets], kept["views"])
    # A computer covers each seat until the server has noticed that its student is back.
    for each in sockets:
        each.wait_for(lambda latest: not latest["covered"])
    teacher.press("resume")
    for each in sockets:
        each.wait_for(lambda latest: not latest["paused"])
    assert 1 in play(sockets)[0]["standings"]


@pytest.mark.slow
def test_a_stored_week_at_home_becomes_a_report_for_each_day(tmp_path):
    put_release("0.2", tmp_path)
    at_home = "class_session_id IN (SELECT id FROM classroom_classsession WHERE is_home_practice)"

    def query(sql):
        with closing(sqlite3.connect(tmp_path / "sumsleuth.sqlite3")) as database, database:
            return database.execute(sql).fetchall()

    ((last,),) = query(f"SELECT max(id) FROM classroom_exercise WHERE {at_home}")
    query(f"UPDATE classroom_exercise SET done_at = datetime(done_at, '+2 days') WHERE id = {last}")
    ((day, student),) = query(
        f"SELECT date(done_at), student_id FROM classroom_exercise WHERE id = {last}"
    )
    with back_at_school(tmp_path) as teacher:
        url = f"/teach/students/{student}/progress/moves/?from={day}&to={day}"
        assert len(teacher.page(url).select("[data-exercise]")) == 1
        of_that_day = f"SELECT student_id FROM analytics_summary WHERE date(held_at) = '{day}'"
        wait_until(lambda: query(of_that_day) == [(student,)], "the day's summary")
    summaries = "SELECT student_id, class_session_id, counts, levels FROM analytics_summary"
    migrated = sorted(query(summaries))
    manage(tmp_path, "rebuild_reports")
    assert sorted(query(summaries)) == migrated
