"""The reports use JSON lookups, window functions and row locks, which differ between databases."""

import os
import subprocess
import sys
from pathlib import Path

import psycopg
import pytest

pytestmark = pytest.mark.slow


def test_the_reports_pass_their_tests_on_postgresql_too(postgresql_url):
    folder = Path(__file__).parent
    chosen = [folder, "--ignore", folder / "learning", "-m", "not slow"]
    result = subprocess.run(
        [sys.executable, "-m", "pytest", "-q", "--reuse-db", *chosen],
        env=os.environ | {"SUMSLEUTH_TEST_DATABASE_URL": postgresql_url},
        capture_output=True,
        text=True,
        check=False,
    )
    assert result.returncode == 0, result.stdout + result.stderr
    with psycopg.connect(postgresql_url) as connection:
        databases = connection.execute("SELECT datname FROM pg_database").fetchall()
    assert ("test_postgres",) in databases
