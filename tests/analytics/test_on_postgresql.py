"""The reports use JSON lookups, window functions and row locks, which differ between databases."""

from pathlib import Path

import pytest

from tests.support.services import run_tests_on

pytestmark = pytest.mark.slow


def test_the_reports_pass_their_tests_on_postgresql_too(postgresql_url):
    folder = Path(__file__).parent
    run_tests_on(postgresql_url, folder, "--ignore", folder / "learning")
