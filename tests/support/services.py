"""Throwaway Redis and PostgreSQL servers on free loopback ports."""

import os
import shutil
import socket
import subprocess
import sys
import tempfile
from contextlib import suppress

import psycopg
import pytest
import redis

from bench.waiting import wait_until
from scripts.programs import POSTGRESQL, REDIS, is_root


def require(program):
    return program.find() or pytest.skip(program.advice)


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


class Redis:
    def __init__(self, folder):
        port = free_port()
        self.url = f"redis://127.0.0.1:{port}/0"
        self._command = [require(REDIS), "--bind", "127.0.0.1", "--port", str(port), "--save", ""]
        self._folder = folder

    def start(self):
        self._process = subprocess.Popen(self._command, cwd=self._folder, stdout=subprocess.DEVNULL)
        wait_until(self._answers, "Redis")

    def stop(self):
        self._process.kill()
        self._process.wait()

    def _answers(self):
        with suppress(redis.ConnectionError), redis.Redis.from_url(self.url) as client:
            return client.ping()


@pytest.fixture
def redis_server(tmp_path):
    server = Redis(tmp_path)
    server.start()
    yield server
    server.stop()


@pytest.fixture
def postgresql_url():
    programs = require(POSTGRESQL).resolve().parent
    port = free_port()
    url = f"postgresql://sumsleuth@127.0.0.1:{port}/postgres"

    def answers():
        with suppress(psycopg.OperationalError), psycopg.connect(url):
            return True

    with tempfile.TemporaryDirectory() as folder:
        # PostgreSQL refuses to run as root.
        user = "nobody" if is_root() else None
        if user:
            shutil.chown(folder, user)
        how = {"user": user, "cwd": folder, "stdout": subprocess.DEVNULL}
        initdb = ["-U", "sumsleuth", "-A", "trust", "-E", "UTF8", "--no-locale", "--no-sync"]
        subprocess.run([programs / "initdb", "-D", "data", *initdb], check=True, **how)
        address = ["-h", "127.0.0.1", "-p", str(port), "-k", ""]
        process = subprocess.Popen([programs / "postgres", "-D", "data", *address], **how)
        try:
            wait_until(answers, "PostgreSQL")
            yield url
        finally:
            stop = [programs / "pg_ctl", "stop", "-D", "data", "-m", "immediate", "-W"]
            subprocess.run(stop, check=False, **how)
            process.wait()


def run_tests_on(postgresql_url, *chosen):
    """In a process of their own, since a process has only one test database."""
    result = subprocess.run(
        [sys.executable, "-m", "pytest", "-q", "--reuse-db", "-m", "not slow", *chosen],
        env=os.environ | {"SUMSLEUTH_TEST_DATABASE_URL": postgresql_url},
        capture_output=True,
        text=True,
        check=False,
    )
    assert result.returncode == 0, result.stdout + result.stderr
    with psycopg.connect(postgresql_url) as connection:
        databases = connection.execute("SELECT datname FROM pg_database").fetchall()
    assert ("test_postgres",) in databases
