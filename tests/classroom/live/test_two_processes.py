"""Two web processes on real PostgreSQL and Redis, with the worker on Celery's Redis broker."""

from concurrent.futures import ThreadPoolExecutor
from random import Random

import pytest
import redis
from websockets.exceptions import ConnectionClosedError

from clients.players import choose_move
from clients.server import Server
from clients.student import Student
from clients.waiting import wait_until
from tests.support.lessons import seated_lesson
from tests.support.open_pages import OpenPage, close_code, socket_to

pytestmark = pytest.mark.slow


@pytest.fixture
def servers(tmp_path, postgresql_url, redis_server):
    settings = {"DATABASE_URL": postgresql_url, "REDIS_URL": redis_server.url}
    with (
        Server(tmp_path / "home", settings) as one,
        Server(tmp_path / "home", settings, flags=["--no-worker"]) as other,
    ):
        yield one, other
    assert not list((tmp_path / "home").glob("*.sqlite3"))


def test_moves_pauses_and_changes_of_device_reach_the_other_process(servers, redis_server):
    teacher, students = seated_lesson(servers[0], "davinci", 2, {"turn_seconds": "120"})
    tabs = [[student.connect(server.url) for server in servers] for student in students]
    here, old = next(pair for pair in tabs if pair[0].wait_for_version(0)["seat"] == 0)
    old.wait_for_version(0)
    # The board is served by a process that did not render it.
    cookies = "; ".join(f"{name}={value}" for name, value in teacher.http.cookies.items())
    board = OpenPage(servers[1].url, teacher.page(teacher.session_url), cookies)
    assert "sections" not in board.first
    with_a_nul = 'sumsleuth_session="nonsense\\000"'
    with socket_to(servers[1].url, "/ws/teach/sessions/1/board/", with_a_nul) as stranger:
        assert close_code(stranger) == 4403

    move = here.envelope(choose_move(here.latest, Random(1)))
    with redis.Redis.from_url(redis_server.url) as client, client.pubsub() as listener:
        listener.psubscribe("sumsleuth*")
        with ThreadPoolExecutor(2) as pool:
            answers = list(pool.map(lambda tab: tab.ask(move), [here, old]))
        assert wait_until(lambda: listener.get_message(ignore_subscribe_messages=True), "news")
    assert answers == [{"type": "ack", "id": move["id"], "version": 1}] * 2

    move = old.envelope(choose_move(old.wait_for_version(1), Random(1)))
    teacher.press("pause")
    assert old.ask(move)["code"] == "paused"
    teacher.press("resume")

    spare = Student(servers[0].url)
    name = old.latest["name"]
    spare.type_card(
        next(code for full, code in teacher.login_codes.items() if full.startswith(name))
    )
    with pytest.raises(ConnectionClosedError, match="4401"):
        old.ask(move)
    new = spare.connect()
    assert new.ask(move)["version"] == 2
    wait_until(lambda: teacher.alerts() == [], "an all clear")
    board.table_at(2)
    new.close()
    while (name, "disconnected") not in board.new_alerts():
        pass
    board.close()
    new = spare.connect()

    teacher.press("suspend")
    assert new.wait_for(lambda latest: latest["suspended"])["version"] == 2
    teacher.press("reopen")
    teacher.press("end")
    assert len(teacher.records()) == 1
    assert "Traceback" not in servers[0].output + servers[1].output
