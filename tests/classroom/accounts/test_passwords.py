import re
from datetime import datetime, timedelta
from io import StringIO

import pytest
from django.contrib.auth.tokens import default_token_generator
from django.core.management import CommandError, call_command
from django.test import Client
from django.utils import timezone

from classroom.accounts.actions import invite_teacher, set_password
from classroom.common.errors import CannotDo
from classroom.models import Teacher
from tests.support.school import logged_in

# The command migrates, which SQLite refuses inside a transaction.
pytestmark = pytest.mark.django_db(transaction=True)
OLD = "chalk and protractor"
NEW = "compass and ruler"


@pytest.fixture
def rivera():
    teacher = Teacher(username="rivera")
    teacher.set_password(OLD)
    teacher.save()
    return teacher


def reset_password(*arguments):
    output = StringIO()
    call_command("reset_password", *arguments, stdout=output)
    return output.getvalue()


def reset_link(username="rivera"):
    return re.search(r"/teach/reset/\S+", reset_password(username))[0]


def choose(client, url, password=NEW, **more):
    fields = {"new_password1": password, "new_password2": password, **more}
    return client.post(url, fields, follow=True)


def try_password(browser, password, username="rivera"):
    return browser.post("/teach/login/", {"username": username, "password": password})


def can_log_in(password, browser=None):
    return try_password(browser or Client(), password).status_code == 302


def guess(times, username="rivera", browser=None):
    """Each guess comes from a new browser unless one is given. Returns the last answer."""
    answers = [try_password(browser or Client(), "a guess", username) for _ in range(times)]
    return answers[-1].text


def is_logged_in(client):
    return client.get("/teach/").status_code == 200


def test_changing_the_password_logs_out_every_device_but_this_one(rivera):
    here, elsewhere = logged_in(rivera), logged_in(rivera)
    assert "password is changed" in choose(here, "/teach/account/", old_password=OLD).text
    assert is_logged_in(here)
    assert not is_logged_in(elsewhere)
    assert can_log_in(NEW)
    assert not can_log_in(OLD)


def test_someone_at_an_unattended_laptop_cannot_change_the_password(rivera):
    page = choose(logged_in(rivera), "/teach/account/", old_password="a guess")
    assert "entered incorrectly" in page.text
    assert can_log_in(OLD)


@pytest.mark.parametrize(("guesses", "is_changed"), [(4, True), (5, False)])
def test_guesses_at_the_old_password_are_limited_and_lock_nobody_out(rivera, guesses, is_changed):
    laptop = logged_in(rivera)
    for _ in range(guesses):
        choose(laptop, "/teach/account/", old_password="a guess")
    page = choose(laptop, "/teach/account/", old_password=OLD)
    assert ("Too many wrong passwords" not in page.text) == is_changed
    assert can_log_in(NEW if is_changed else OLD)


def test_a_reset_link_logs_the_teacher_in_and_their_other_devices_out(rivera, client):
    elsewhere = logged_in(rivera)
    assert "Your classes" in choose(client, reset_link(" Rivera")).text
    assert not is_logged_in(elsewhere)
    assert can_log_in(NEW)
    assert not can_log_in(OLD)


def test_a_reset_link_works_once_and_neither_a_look_nor_a_weak_password_uses_it(rivera, client):
    link = reset_link()
    assert "rivera" in client.get(link).text
    assert "too common" in choose(client, link, "password").text
    assert "Your classes" in choose(client, link).text
    assert choose(Client(), link, "a prankster's choice").status_code == 404
    assert can_log_in(NEW)


def test_of_two_resets_at_the_same_moment_only_one_wins(rivera):
    seen_by_the_other = Teacher.objects.get(pk=rivera.pk)
    set_password(rivera, NEW)
    with pytest.raises(CannotDo):
        set_password(seen_by_the_other, "a prankster's choice")
    assert can_log_in(NEW)


@pytest.mark.parametrize(("hours", "status"), [(23, 200), (25, 404)])
def test_a_reset_link_lasts_a_day(rivera, client, monkeypatch, hours, status):
    link = reset_link()
    later = datetime.now() + timedelta(hours=hours)
    monkeypatch.setattr(default_token_generator, "_now", lambda: later)
    assert client.get(link).status_code == status


def test_a_teacher_cannot_turn_their_own_reset_link_on_another_account(rivera, outsider):
    own = reset_link("outsider")
    for victim in (rivera.pk, 10**30):
        altered = own.replace(f"/reset/{outsider.pk}/", f"/reset/{victim}/")
        assert choose(logged_in(outsider), altered).status_code == 404
    assert can_log_in(OLD)


def test_with_no_name_the_command_lists_the_usernames(rivera, outsider):
    assert reset_password().split()[-2:] == ["outsider", "rivera"]


def test_the_command_says_when_a_name_is_unknown(rivera):
    with pytest.raises(CommandError, match='No teacher is named "riviera"'):
        reset_password("riviera")


def test_the_command_names_the_data_folder_when_it_holds_no_teacher(settings):
    with pytest.raises(CommandError, match=re.escape(str(settings.DATA_HOME))):
        reset_password("rivera")


def test_a_reset_link_is_whole_on_a_laptop_and_at_a_hosted_school(rivera, settings):
    assert "http://localhost:8000/teach/reset/" in reset_password("rivera")
    settings.PUBLIC_URL = "https://games.school.example"
    assert "https://games.school.example/teach/reset/" in reset_password("rivera")


def test_the_login_page_names_the_command_but_no_teacher(rivera, client):
    page = client.get("/teach/login/").text
    assert "manage.py reset_password" in page
    assert "rivera" not in page


@pytest.mark.parametrize(("wrong_tries", "gets_in"), [(4, True), (5, False)])
def test_after_five_wrong_passwords_even_the_right_one_waits(rivera, wrong_tries, gets_in):
    guess(wrong_tries, " RIVERA")
    assert can_log_in(OLD) == gets_in


def test_the_wait_ends_after_a_minute_however_often_it_is_tried(rivera, monkeypatch):
    guess(5)
    start = timezone.now()
    monkeypatch.setattr(timezone, "now", lambda: start + timedelta(seconds=30))
    assert "Wait a minute" in guess(5)
    monkeypatch.setattr(timezone, "now", lambda: start + timedelta(seconds=60))
    assert can_log_in(OLD)


def test_a_made_up_username_is_limited_like_a_real_one_and_holds_up_no_other(rivera):
    assert "Wait a minute" in guess(6, "nobody")
    assert can_log_in(OLD)


def test_logging_in_forgives_earlier_typos(rivera):
    guess(4)
    assert can_log_in(OLD)
    assert can_log_in(OLD)


def test_a_prankster_cannot_lock_a_teacher_out_of_a_browser_they_have_used(rivera):
    laptop = Client()
    try_password(laptop, OLD)
    laptop.post("/teach/logout/")
    assert "Wait a minute" in guess(6)
    assert can_log_in(OLD, laptop)


def test_a_reset_link_gets_a_teacher_past_a_prankster_from_then_on(rivera, client):
    guess(5)
    choose(client, reset_link())
    client.post("/teach/logout/")
    assert can_log_in(NEW, client)


def test_the_browser_in_which_an_account_was_made_is_safe_from_a_prankster(client):
    fields = {"username": "Rivera", "password1": OLD, "password2": OLD}
    client.post(f"/teach/welcome/{invite_teacher()}/", fields)
    client.post("/teach/logout/")
    guess(5)
    assert can_log_in(OLD, client)


def test_guesses_at_the_teachers_own_browser_are_limited_too(rivera, client):
    try_password(client, OLD)
    client.post("/teach/logout/")
    assert "Wait a minute" in guess(6, browser=client)


def test_a_colleagues_browser_gives_no_extra_guesses(rivera, outsider, client):
    choose(client, reset_link("outsider"))
    guess(5)
    assert not can_log_in(OLD, client)


def test_a_login_with_no_username_is_asked_for_one(client):
    assert "This field is required" in try_password(client, OLD, username="").text
