"""Throwaway Redis and PostgreSQL servers for the tests."""

import os
import subprocess
import sys

import psycopg
import pytest

from clients.services import PostgreSQL, Redis
from scripts.programs import POSTGRESQL, REDIS


def require(program):
    return program.find() or pytest.skip(program.advice)


@pytest.fixture
def redis_server():
    require(REDIS)
    with Redis() as server:
        yield server


@pytest.fixture(scope="session")
def shared_postgresql():
    require(POSTGRESQL)
    with PostgreSQL() as server:
        # No test cuts the power, and emptying the tables after each would wait for the disk.
        server.execute("ALTER SYSTEM SET fsync = off")
        server.execute("SELECT pg_reload_conf()")
        yield server


@pytest.fixture
def postgresql_url(shared_postgresql):
    """An empty database."""
    return shared_postgresql.new_database()


def run_tests_on(postgresql_url, *chosen, slow_too=False):
    """In a process of their own, since a process has only one test database."""
    tier = [] if slow_too else ["-m", "not slow"]
    result = subprocess.run(
        [sys.executable, "-m", "pytest", "-q", "--reuse-db", *tier, *chosen],
        env=os.environ | {"SUMSLEUTH_TEST_DATABASE_URL": postgresql_url},
        capture_output=True,
        text=True,
        check=False,
    )
    assert result.returncode == 0, result.stdout + result.stderr
    with psycopg.connect(postgresql_url) as connection:
        databases = connection.execute("SELECT datname FROM pg_database").fetchall()
    assert (f"test_{postgresql_url.rpartition('/')[2]}",) in databases
