"""The commands, settings and proxy configuration in deploy/, run without Docker."""

import re
import ssl
from concurrent.futures import ThreadPoolExecutor
from random import Random
from types import SimpleNamespace

import httpx
import psutil
import psycopg
import pytest

from scripts.programs import CADDY, REDIS
from tests.support.compose import DEPLOY, SERVICES, VARIABLE, Compose, example_variables
from tests.support.installs import not_as_locked
from tests.support.lessons import seated_lesson
from tests.support.services import require


def test_every_service_restarts_and_is_checked_and_only_the_proxy_can_be_reached():
    assert set(SERVICES) == {"web", "worker", "scheduler", "postgres", "redis", "proxy"}
    for name, service in SERVICES.items():
        assert service["restart"] == "unless-stopped"
        assert service["healthcheck"]["test"][0] == "CMD"
        assert ("ports" in service) == (name == "proxy")


def test_the_example_settings_are_those_that_the_compose_file_reads():
    read = set(VARIABLE.findall((DEPLOY / "compose.yaml").read_text()))
    assert read == set(example_variables()) - {"COMPOSE_PROJECT_NAME"}


def test_the_image_does_not_run_as_root():
    assert re.findall(r"(?m)^USER (.*)", (DEPLOY / "Dockerfile").read_text()) == ["sumsleuth"]


@pytest.fixture
def compose(tmp_path, postgresql_url, monkeypatch):
    require(CADDY)
    require(REDIS)
    running = Compose(tmp_path, postgresql_url)
    try:
        running.up()
        monkeypatch.setenv("SSL_CERT_FILE", str(running.authority))
        yield running
    finally:
        running.down()


@pytest.mark.slow
def test_a_school_runs_behind_the_proxy(compose, postgresql_url):
    """One test, since starting it all is most of the time."""
    assert not_as_locked(compose.install.folder) == {}
    checks = [compose.health_check(name) for name in ("web", "worker", "scheduler")]
    a_game_is_played_over_tls_and_reviewed(compose)
    the_throttle_gets_each_clients_own_address(compose, postgresql_url)

    assert [check.wait() for check in checks] == [0, 0, 0]
    proxy_check = compose.local(SERVICES["proxy"]["healthcheck"]["test"][-1])
    assert httpx.get(proxy_check, trust_env=False).text == "ok"
    listening = psutil.Process(compose.processes["proxy"].pid).net_connections()
    assert {each.laddr.ip for each in listening} == {"127.0.0.1"}
    for name in ("web", "worker", "scheduler"):
        assert not re.search("Traceback|ERROR|Warning: (?!The system allows)", compose.log(name))


def a_game_is_played_over_tls_and_reviewed(compose):
    link = re.search(r"https://\S+/welcome/\S+", compose.log("web"))[0]
    site = SimpleNamespace(url=compose.url, first_account_link=link)
    teacher, students = seated_lesson(site, "davinci", 2)
    assert all(cookie.secure for cookie in students[0].http.cookies.jar)
    sockets = [student.connect() for student in students]
    assert isinstance(sockets[0].connection.socket, ssl.SSLSocket)
    with ThreadPoolExecutor() as pool:
        endings = list(pool.map(lambda each: each.play_to_the_end(Random(1)), sockets))
    assert sorted(endings[0]["standings"]) == [1, 2]
    teacher.wait_for_analysis()
    assert any(sum(numbers.values()) for numbers in teacher.report().values())
    checks = teacher.http.get("/health.json").json()["checks"]
    assert {check["state"] for check in checks.values()} == {"ok"}
    for each in sockets:
        each.close()


def the_throttle_gets_each_clients_own_address(compose, postgresql_url):
    def counted_against(sender, site=compose.url, claims=None):
        transport = httpx.HTTPTransport(local_address=sender, verify=False)
        headers = {"X-Forwarded-For": claims, "X-Forwarded-Proto": "https"} if claims else {}
        with httpx.Client(transport=transport, trust_env=False) as client:
            client.get(f"{site}/join/WRONG/", headers=headers)
        with psycopg.connect(postgresql_url) as database:
            (row,) = database.execute("DELETE FROM classroom_try RETURNING address").fetchall()
        return row

    own = counted_against("127.0.0.2")
    assert counted_against("127.0.0.3") != own
    assert counted_against("127.0.0.2", claims="127.0.0.3") == own
    past_the_proxy = f"http://127.0.0.1:{compose.web_port}"
    assert counted_against("127.0.0.2", past_the_proxy, claims="127.0.0.3") == own
