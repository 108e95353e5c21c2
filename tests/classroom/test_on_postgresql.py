"""SQLite has one writer at a time, so only PostgreSQL shows a lock that is missing or misplaced."""

from pathlib import Path

import pytest

from tests.support.services import run_tests_on

pytestmark = pytest.mark.slow


def test_lessons_pass_their_tests_on_postgresql_too(postgresql_url):
    folder = Path(__file__).parent
    features = ["lessons", "joining", "practice", "class_game", "assignments", "units", "school"]
    run_tests_on(
        postgresql_url,
        *(folder / name for name in features),
        "-k",
        "not stated_length and not played_to_its_end",
        slow_too=True,
    )
