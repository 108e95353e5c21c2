"""What releases have offered. These lists may grow, and never shrink."""

import pytest
from django.core.management import get_commands, load_command_class

from classroom.server import advice, heartbeats
from tests.support.games import davinci, mystic
from tests.support.school import set_table

COMMAND_LINES = [
    "serve --host 127.0.0.1 --port 8001 --no-worker --demo",
    "worker",
    "scheduler",
    "backup",
    "backup folder --keep 14",
    "restore --check school.zip",
    "migrate",
    "health",
    "health worker",
    "health scheduler",
    "erase --student Ada --yes",
    "erase --class 5B",
    "export_data --teacher ada --output ada.zip",
    "invite_teacher",
    "make_administrator ada",
    "reset_password",
    "reset_password ada",
    "rebuild_reports",
    "review --json one.json two.json",
    "import_roster list.xlsx --class 5B --teacher ada --dry-run --json --sheet First --group 5B "
    "--column A=given --skip-first-row --encoding cp850 --include-row 2-5",
]
SETTINGS = """
    SUMSLEUTH_HOME DATABASE_URL REDIS_URL SUMSLEUTH_SECRET_KEY SUMSLEUTH_PUBLIC_URL
    SUMSLEUTH_COMPUTER_PAUSE SUMSLEUTH_RETENTION_DAYS FORWARDED_ALLOW_IPS
"""
HEALTH_FIELDS = {
    "database": "",
    "redis": "",
    "worker": "silent_seconds",
    "analysis": "moves students oldest_seconds",
    "disk": "",
    "proxy": "",
}
MESSAGE_FIELDS = """
    type revision name is_pair paused suspended session_ended bell_seconds offers_tables wish
    table table_number version game seat players waiting_for standings ended_early covered skipped
    turn_seconds view
"""
MYSTIC_FIELDS = """
    phase turn log events code hand target round palette tries tries_used max_match to_guess players
"""
DAVINCI_FIELDS = "phase turn log events top dashes arranging pile drawn missed places cracked rows"


@pytest.mark.parametrize("line", COMMAND_LINES)
def test_a_command_still_takes_its_arguments(line):
    name, *arguments = line.split()
    parser = load_command_class(get_commands()[name], name).create_parser("sumsleuth", name)
    _, unknown = parser.parse_known_args(arguments)
    assert unknown == []


@pytest.mark.parametrize(
    "route",
    [
        "/",
        "/join/{code}/",
        "/teach/",
        "/check/",
        "/teach/connection/",
        "/sign-in/callback/",
        "/lti/keys/",
        "/healthz",
    ],
)
def test_a_route_still_answers(route, teachers_client, session, laptop):
    assert teachers_client.get(route.format(code=session.join_code)).status_code == 200


@pytest.mark.parametrize("route", ["/lti/login/", "/lti/launch/", "/lti/register/token/"])
def test_a_route_that_platforms_are_given_still_explains_a_refusal(route, client, db):
    assert "Sumsleuth did not open" in client.post(route).text


def test_every_setting_is_still_known():
    assert set(SETTINGS.split()) <= set(advice.VARIABLES)


def test_a_monitor_still_finds_the_health_page_and_its_fields(client, db):
    heartbeats.beat(heartbeats.WORKER)
    assert client.get("/health/").status_code == 200
    answer = client.get("/health.json").json()
    assert answer["ok"] is True
    for name, fields in HEALTH_FIELDS.items():
        assert {"ok", "state", *fields.split()} <= set(answer["checks"][name])


@pytest.mark.parametrize(
    ("history", "fields"),
    [(mystic([1], [2]), MYSTIC_FIELDS), (davinci("B1 B2 B3 B4", "W1 W2 W3 W4"), DAVINCI_FIELDS)],
    ids=["mystic", "davinci"],
)
def test_a_view_still_has_its_fields(site, session, history, fields):
    message = site.sit_down(set_table(session, history))[0].latest
    assert set(MESSAGE_FIELDS.split()) <= set(message)
    assert set(fields.split()) <= set(message["view"])
