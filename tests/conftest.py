import os

import pytest
from hypothesis import HealthCheck, settings

from bench.server import Server

pytest_plugins = [
    "tests.support.laptop",
    "tests.support.school",
    "tests.support.room",
    "tests.support.history",
    "tests.support.results",
    "tests.support.services",
    "tests.support.site",
    "tests.support.unmarked",
]

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("CI") == "true":
        report.outcome = "failed"
        report.longrepr = f"Nothing may be skipped in CI. {report.longrepr[2]}"
    return report


@pytest.fixture
def server(tmp_path):
    """A whole `serve` process, with its worker."""
    with Server(tmp_path / "home") as running:
        yield running
        assert "Traceback" not in running.output, running.output
