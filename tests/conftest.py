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

# What is thorough under tests/: folders, files, and tests by the start of their names.
THOROUGH = (
    "analytics/coach/test_badges.py::test_trying_earns_a_badge",
    "analytics/practice/test_kinds.py::test_probes_confirm_a_real_error",
    "analytics/test_dashboards.py",
    "analytics/test_importing_exports.py",
    "analytics/test_languages.py",
    "analytics/test_pipeline.py::test_tasks_in_any_order",
    "classroom/classes/importing",
    "classroom/guards",
    "classroom/integrations/lti",
    "classroom/integrations/sign_in/test_refusals.py",
    "classroom/integrations/sign_in/test_set_up.py",
    "classroom/integrations/sign_in/test_students.py",
    "classroom/joining/test_cards.py::test_150_students",
    "classroom/joining/test_cards.py::test_dropping_cookies",
    "classroom/lessons/seating",
    "classroom/live",
    "classroom/pages/test_marking.py::test_a_teachers_pages_are_marked",
    "classroom/roster/test_layouts.py::test_how_a_table_is_saved",
    "classroom/roster/test_matching.py::test_after_any_lists",
    "games/engine/arithmetic/test_topics.py::test_at_every_level_four_turns_in_five",
    "games/engine/davinci/test_referee.py::test_the_counts_agree_with_listing",
    "games/engine/mystic/test_referee.py::test_shortest_and_longest_agree",
    "games/engine/test_first_games.py::test_whatever_a_child_chooses",
    "games/engine/test_in_spanish.py::test_every_kind_of_verdict",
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
