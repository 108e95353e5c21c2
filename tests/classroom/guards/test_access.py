"""Every route, as every kind of visitor. tests/support/access_matrix.py says what each gets."""

import re

import pytest
from django.urls import get_resolver, path

from tests.support.access_matrix import FRAMABLE, MATRIX, NAMES_EVERY_CLASS
from tests.support.access_rules import STRANGERS, VISITORS, answer_of
from tests.support.routes import ROUTES, School, routes_in, undone

CSRF_TOKEN = re.compile(r"\w{64}")


@pytest.fixture
def school(db):
    return School()


def secrets_in(response, school, may_name_class=False):
    secrets = [] if may_name_class else [school.school_class.name]
    for student in school.students:
        secrets += [student.given, student.family, student.login_code, student.spaced_login_code]
    # Random tokens can spell a short name.
    page = CSRF_TOKEN.sub("", response.content.decode(errors="replace"))
    # Adak is a time zone.
    return [each for each in secrets if each in page.replace("Adak", "")]


def bars_to_framing(response):
    is_in_policy = "frame-ancestors 'none'" in response["Content-Security-Policy"]
    return is_in_policy + ("X-Frame-Options" in response)


def test_every_route_is_in_the_matrix_once():
    assert sorted(name for name, _ in routes_in(get_resolver().url_patterns)) == sorted(MATRIX)


def test_a_route_without_a_name_is_noticed_too():
    assert dict(routes_in([path("door/<int:key>/", print)])) == {"door/<int:key>/": ("key",)}


@pytest.mark.parametrize("visitor", VISITORS)
def test_the_matrix_holds_and_a_refusal_changes_and_shows_nothing_for(visitor, school):
    faults = []
    for route, rule in MATRIX.items():
        for method, expected in zip(("get", "post"), rule.answers[visitor], strict=True):
            with undone() as writes:
                response = school.visit(visitor, method, route)
            is_refused = visitor in rule.refused
            if answer_of(response) != expected:
                faults.append((route, method, f"{answer_of(response)}, not {expected}"))
            if is_refused and writes:
                faults.append((route, method, writes))
            shown = secrets_in(response, school, route in NAMES_EVERY_CLASS and not is_refused)
            if (visitor in STRANGERS or is_refused) and shown:
                faults.append((route, method, shown))
            if "default-src 'self';" not in response["Content-Security-Policy"]:
                faults.append((route, method, "no policy"))
            if bars_to_framing(response) != (0 if route in FRAMABLE else 2):
                faults.append((route, method, "framing"))
    assert faults == []


def test_no_route_takes_a_post_without_its_csrf_token(school):
    for route, rule in MATRIX.items():
        visitor = rule.served
        with undone() as writes:
            response = school.device(visitor, enforce_csrf_checks=True).post(school.url(route))
        assert (route, response.status_code, writes) == (route, 403, [])


def test_a_teachers_own_class_is_no_way_to_a_student_of_another(school):
    own = school.next_door.session
    ids = {"session_id": own.pk, "class_id": own.school_class_id}
    for route, parameters in ROUTES.items():
        if set(ids) & set(parameters) and {"student_id", "teacher_id"} & set(parameters):
            with undone():
                response = school.device("other teacher").post(school.url(route, **ids))
            assert (route, response.status_code) == (route, 404)
