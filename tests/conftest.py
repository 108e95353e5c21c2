import gc
import os
import shutil
import subprocess

import pytest
from hypothesis import HealthCheck, settings

from classroom.server.tuning import tune_for_start
from clients.server import MANAGE, Server, environment

pytest_plugins = [
    "tests.support.laptop",
    "tests.support.school",
    "tests.support.room",
    "tests.support.history",
    "tests.support.results",
    "tests.support.services",
    "tests.support.site",
    "tests.support.staff",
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
tune_for_start()

# Files and folders under tests/ whose every test is thorough.
THOROUGH = (
    "analytics/test_dashboards.py",
    "analytics/test_importing_exports.py",
    "analytics/test_languages.py",
    "classroom/classes/importing",
    "classroom/guards",
    "classroom/integrations/lti",
    "classroom/integrations/sign_in/test_refusals.py",
    "classroom/integrations/sign_in/test_set_up.py",
    "classroom/integrations/sign_in/test_students.py",
    "classroom/lessons/seating",
    "classroom/live",
    "games/test_computer_players.py",
)


@pytest.hookimpl(wrapper=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if item.nodeid.removeprefix("tests/").startswith(THOROUGH):
            item.add_marker("thorough")
    yield
    # Or the run would end with one process on a test of minutes, and the others idle. Tests of
    # the database keep pytest-django's order, in which those that empty it come last.
    items.sort(key=lambda item: uses_database(item) or not item.get_closest_marker("slow"))
    # No later collection of garbage walks all that was just imported.
    gc.freeze()


def uses_database(item):
    fixtures = {"db", "transactional_db"}.intersection(item.fixturenames)
    return bool(fixtures or item.get_closest_marker("django_db"))


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("CI") == "true":
        report.outcome = "failed"
        report.longrepr = f"Nothing may be skipped in CI. {report.longrepr[2]}"
    return report


@pytest.fixture(scope="session")
def migrated_home(tmp_path_factory):
    """Copying it is seconds quicker than a first start."""
    home = tmp_path_factory.mktemp("migrated")
    subprocess.run([*MANAGE, "migrate", "-v0"], env=environment(home), check=True)
    return home


@pytest.fixture
def server(tmp_path, migrated_home):
    """A whole `serve` process, with its worker."""
    shutil.copytree(migrated_home, tmp_path / "home")
    with Server(tmp_path / "home") as running:
        yield running
        assert "Traceback" not in running.output, running.output
