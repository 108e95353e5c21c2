"""The reports use JSON lookups, window functions and row locks, which differ between databases."""

from pathlib import Path

import pytest

from tests.support.services import run_tests_on

pytestmark = pytest.mark.slow


def test_the_reports_pass_their_tests_on_postgresql_too(postgresql_url):
    folder = Path(__file__).parent
    # These ask nothing special of a database.
    left_out = [
        "learning",
        "coach/test_first_game.py",
        "practice/test_kinds.py",
        "coach/test_rules.py",
        "test_importing_exports.py",
        "test_languages.py",
        "test_printing.py",
        "test_replay.py",
    ]
    run_tests_on(postgresql_url, folder, *(f"--ignore={folder / each}" for each in left_out))
