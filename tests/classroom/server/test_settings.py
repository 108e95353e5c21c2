"""Each bad setting is named, with its cure."""

import re
import resource
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from django.core.exceptions import ImproperlyConfigured
from django.core.management import CommandError

from classroom.backups import errors
from classroom.project import environment
from classroom.server import advice

ROOT = Path(__file__).parents[3]


@pytest.fixture
def warnings(monkeypatch):
    def warn(host="0.0.0.0", **variables):
        with monkeypatch.context() as patch:
            patch.delenv("SUMSLEUTH_TEST_DATABASE_URL", raising=False)
            for name, value in variables.items():
                patch.setenv(name, value)
            return "\n".join(each for each in advice.for_server(host) if "open files" not in each)

    return warn


def test_every_setting_is_known_to_the_check_for_typos_and_is_in_the_manual():
    read = re.findall(r'\("([A-Z]+_[A-Z_]+)"[,)]', Path(environment.__file__).read_text())
    listed = re.findall(r"(?m)^\| `([A-Z_]+)` \|", (ROOT / "docs" / "settings.md").read_text())
    assert {*read, "FORWARDED_ALLOW_IPS"} == set(advice.VARIABLES) == set(listed)


@pytest.mark.parametrize(
    ("typo", "meant"),
    [
        ("SUMSLEUTH_PUBLIC_URI", "SUMSLEUTH_PUBLIC_URL"),
        ("SUMSLUETH_HOME", "SUMSLEUTH_HOME"),
        ("SUMSLEUTH_DATABASE_URL", "DATABASE_URL"),
    ],
)
def test_a_mistyped_name_gets_the_right_one(warnings, typo, meant):
    assert warnings() == ""
    assert (
        warnings(**{typo: "x"}) == f"{typo} is not a setting, and is ignored. Did you mean {meant}?"
    )


def test_a_proxy_that_would_not_be_trusted_or_could_be_forged_is_named(warnings, settings):
    settings.PUBLIC_URL = "https://games.school.example"
    assert "set FORWARDED_ALLOW_IPS" in warnings()
    assert "claim any address" in warnings(FORWARDED_ALLOW_IPS="*")
    assert "takes addresses" in warnings(FORWARDED_ALLOW_IPS="proxy")
    assert warnings("127.0.0.1") == warnings(FORWARDED_ALLOW_IPS="10.0.0.5, 10.1.0.0/24") == ""


def test_a_short_key_and_a_nearly_full_disk_are_named(warnings, settings, monkeypatch):
    settings.SECRET_KEY = "hunter2"
    monkeypatch.setattr(advice, "LEAST_FREE_MB", 2**40)
    key, disk = warnings().splitlines()
    assert key.startswith("SUMSLEUTH_SECRET_KEY")
    assert "hunter2" not in key
    assert "SUMSLEUTH_HOME" in disk


@pytest.mark.parametrize(("hard", "raised"), [(4096, 4096), (500_000, 65_536)])
def test_the_limit_on_open_files_is_raised_and_a_low_one_is_named(monkeypatch, hard, raised):
    limits = [(1024, hard)]
    monkeypatch.setattr(resource, "getrlimit", lambda kind: limits[-1])
    monkeypatch.setattr(resource, "setrlimit", lambda kind, pair: limits.append(pair))
    said = "".join(advice.for_server("127.0.0.1"))
    assert limits[-1] == (raised, hard)
    assert ("LimitNOFILE" in said) == (hard == 4096)


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("DATABASE_URL", "postgresql://me@127.0.0.1"),
        ("SUMSLEUTH_PUBLIC_URL", "https://me:hunter2@games.school.example"),
        ("SUMSLEUTH_PUBLIC_URL", "https://games.school.example?x"),
        ("SUMSLEUTH_HOME", "~nobody-at-all/data"),
    ],
)
def test_a_value_that_cannot_work_is_refused_by_name(monkeypatch, name, value):
    monkeypatch.setenv(name, value)
    with pytest.raises(ImproperlyConfigured, match=name):
        environment.Environment.read()


def test_threads_that_ask_for_a_new_secret_key_at_once_get_the_same(tmp_path, monkeypatch):
    monkeypatch.delenv("SUMSLEUTH_SECRET_KEY", raising=False)
    with ThreadPoolExecutor(8) as threads:
        for number in range(50):
            home = tmp_path / str(number)
            keys = set(threads.map(environment.secret_key, [home] * 8))
            assert keys == {(home / "secret-key").read_text()}


def test_a_sqlite_that_is_too_old_is_refused_with_the_cure(monkeypatch):
    monkeypatch.delenv("DATABASE_URL", raising=False)
    monkeypatch.setattr("sqlite3.sqlite_version_info", (3, 31, 1))
    with pytest.raises(ImproperlyConfigured, match="newer Python"):
        environment.Environment.read()


def test_the_public_address_is_spelled_as_browsers_spell_it(monkeypatch):
    monkeypatch.setenv("SUMSLEUTH_PUBLIC_URL", "HTTPS://Games.School.example:443/")
    assert environment.Environment.read().public_url == "https://games.school.example"


@pytest.mark.parametrize(
    ("pragma", "cure"), [("max_page_count=1", "Free some space"), ("query_only=1", "Let this user")]
)
def test_a_full_or_read_only_database_gets_its_cure(pragma, cure):
    database = sqlite3.connect(":memory:")
    database.execute(f"PRAGMA {pragma}")
    with pytest.raises(CommandError, match=cure), errors.explained():
        database.execute("CREATE TABLE more (room text)")
