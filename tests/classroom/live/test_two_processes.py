"""Two web processes on real PostgreSQL and Redis, with the worker on Celery's Redis broker."""

from concurrent.futures import ThreadPoolExecutor
from random import Random

import pytest
import redis
from websockets.exceptions import ConnectionClosedError

from bench.players import choose_move
from bench.server import Server
from bench.student import Student
from bench.waiting import wait_until
from games.engine.record import review_record
from tests.support.lessons import seated_lesson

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


def test_a_table_is_played_across_both_processes_and_reported(servers, redis_server):
    teacher, students = seated_lesson(servers[0], "davinci", 4)
    sockets = [student.connect(servers[index % 2].url) for index, student in enumerate(students)]
    with redis.Redis.from_url(redis_server.url) as client, client.pubsub() as listener:
        listener.psubscribe("sumsleuth*")
        with ThreadPoolExecutor(4) as pool:
            ends = list(pool.map(lambda socket: socket.play_to_the_end(Random(1)), sockets))
        assert wait_until(lambda: listener.get_message(ignore_subscribe_messages=True), "news")

    (record,) = teacher.records()
    assert {end["version"] for end in ends} == {len(record["moves"])}
    teacher.wait_for_analysis()
    counted = sum(sum(numbers.values()) for numbers in teacher.report().values())
    assert counted == len(review_record(record).steps)
    assert "Traceback" not in servers[0].output + servers[1].output


def test_a_move_sent_to_both_processes_is_made_once_and_play_goes_on_without_redis(
    servers, redis_server
):
    teacher, students = seated_lesson(servers[0], "davinci", 2)
    tabs = [[student.connect(server.url) for server in servers] for student in students]
    here, there = next(pair for pair in tabs if pair[0].wait_for_version(0)["seat"] == 0)
    message = here.envelope(choose_move(here.latest, Random(1)))
    there.wait_for_version(0)
    with ThreadPoolExecutor(2) as pool:
        answers = list(pool.map(lambda tab: tab.ask(message), [here, there]))
    assert answers == [{"type": "ack", "id": message["id"], "version": 1}] * 2

    redis_server.kill()
    here.move(choose_move(here.wait_for_version(1), Random(1)))
    assert there.wait_for_version(2)["version"] == 2
    redis_server.start()
    teacher.end_session()
    assert there.wait_for(lambda latest: latest["ended_early"])["version"] == 3
    teacher.wait_for_analysis()


def test_a_pause_a_change_of_device_and_a_suspension_reach_the_other_process(servers):
    teacher, students = seated_lesson(servers[0], "davinci", 2, {"turn_seconds": "120"})
    sockets = [student.connect(servers[1].url) for student in students]
    old = next(socket for socket in sockets if socket.wait_for_version(0)["seat"] == 0)
    move = old.envelope(choose_move(old.latest, Random(1)))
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
    assert new.ask(move)["version"] == 1
    wait_until(lambda: teacher.alerts() == [], "an all clear")

    teacher.press("suspend")
    assert new.wait_for(lambda latest: latest["suspended"])["version"] == 1
    teacher.press("reopen")
    teacher.press("end")
    assert len(teacher.records()) == 1
    assert "Traceback" not in servers[0].output + servers[1].output
