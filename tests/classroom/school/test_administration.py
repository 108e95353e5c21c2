import io
import json
import zipfile
from datetime import timedelta

import pytest
from django.core.management import CommandError, call_command
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from classroom.accounts.actions import add_co_teacher, invite_teacher
from classroom.administration import actions
from classroom.backups import archive
from classroom.common.errors import CannotDo
from classroom.lessons.actions.clock import end_session
from classroom.models import ClassSession, LogEntry, School, Student, Teacher
from classroom.privacy.actions import erasing, retention
from classroom.privacy.exports import export_of
from tests.support.room import Room, soup, words
from tests.support.school import substitute_for
from tests.support.staff import Desk, link_on

PASSWORD = "a quiet staff room"


@pytest.fixture(autouse=True)
def quick_passwords(settings):
    settings.PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]


def join_by(link, username):
    fields = {"username": username, "password1": PASSWORD, "password2": PASSWORD}
    return Client().post(link, fields).status_code


def logs_in(username):
    fields = {"username": username, "password": PASSWORD}
    return Client().post(reverse("login"), fields).status_code == 302


def with_password(teacher):
    teacher.set_password(PASSWORD)
    teacher.save()
    return Desk(teacher)


def test_the_first_teacher_is_the_administrator_and_the_second_is_not(db):
    for name in ("first", "second"):
        join_by(reverse("welcome", args=[invite_teacher()]), name)
    roles = dict(Teacher.objects.values_list("username", "is_administrator"))
    assert roles == {"first": True, "second": False}


def test_one_link_serves_as_many_teachers_as_the_administrator_said(principal):
    link = link_on(principal.post("invite-teachers", places=2))
    # A username that is taken uses up no place.
    assert [join_by(link, name) for name in ("ann", "ann", "bob", "cy")] == [302, 200, 302, 404]
    assert principal.log() == [
        "principal made an invitation link for 2 teachers.",
        "ann made an account.",
        "bob made an account.",
    ]


def test_an_administrator_cancels_the_links_of_every_teacher(principal, owner):
    link = link_on(owner.post("invite-colleague"))
    principal.post("cancel-all-links")
    assert join_by(link, "ann") == 404


def test_a_reset_link_needs_no_shell_and_its_teacher_is_told(principal, teacher):
    link = link_on(principal.post("make-reset-link", teacher.pk))
    Client().post(link, {"new_password1": PASSWORD, "new_password2": PASSWORD})
    assert logs_in("owner")
    teacher.refresh_from_db()
    assert Desk(teacher).news() == ["principal made a password reset link for owner."]
    assert principal.news() == []


def test_a_deactivated_teacher_has_no_way_in_and_their_class_stays(principal, session):
    owner = with_password(session.school_class.owner)
    invitation = link_on(owner.post("invite-colleague"))
    reset = link_on(principal.post("make-reset-link", owner.teacher.pk))
    substitute = substitute_for(session.school_class)
    other_device = Desk(owner.teacher)

    principal.post("deactivate", owner.teacher.pk)
    assert (owner.status("classes"), logs_in("owner")) == (302, False)
    assert (join_by(invitation, "back"), Client().get(reset).status_code) == (404, 404)
    assert substitute.get(reverse("substitute")).status_code == 302
    assert "is deactivated" in principal.told("make-reset-link", owner.teacher.pk)
    assert "Its owner is deactivated" in principal.page("school-classes").text

    principal.post("reactivate", owner.teacher.pk)
    assert (other_device.status("classes"), logs_in("owner")) == (302, True)
    assert Desk(owner.teacher).status("session", session.pk) == 200


def test_an_administrator_cannot_leave_the_school_without_one(principal, outsider):
    me = principal.teacher
    assert "Only another administrator" in principal.told("deactivate", me.pk)
    assert "Only another administrator" in principal.told("set-roles", me.pk)
    assert "only administrator" in principal.page("erase-account").text

    principal.post("set-roles", outsider.pk, is_administrator="on")
    assert "only administrator" not in principal.page("erase-account").text
    Desk(outsider).post("set-roles", me.pk)
    # Their own request to do the same was already on its way.
    with pytest.raises(CannotDo, match="no longer an administrator"):
        actions.set_roles(me, outsider, is_administrator=False, is_coach=False)
    assert principal.status("school") == 404


@pytest.mark.django_db(transaction=True)
def test_the_command_grants_the_role_even_to_a_deactivated_teacher():
    teacher = Teacher.objects.create(username="rivera", is_active=False)
    call_command("make_administrator", "Rivera", stdout=io.StringIO())
    assert Desk(teacher).log()[-1] == "A command on the server made rivera an administrator."
    with pytest.raises(CommandError, match="No teacher is named"):
        call_command("make_administrator", "nobody")


def test_a_class_is_handed_over_in_the_middle_of_its_lesson(principal, owner, outsider, session):
    school_class = session.school_class
    (device,) = Room(session).arrive([school_class.students.first()])
    add_co_teacher(school_class, outsider)
    way_back = link_on(owner.post("invite-co-teacher", school_class.pk))

    told = principal.told("school-classes", classes=school_class.pk, receiver=outsider.pk)
    assert told == "outsider now owns the class."
    assert (owner.status("session", session.pk), owner.client.get(way_back).status_code) == (
        404,
        404,
    )
    assert Desk(outsider).status("erase-class", school_class.pk) == 200
    assert not school_class.co_teachers.exists()
    assert device.get(reverse("play")).status_code == 200
    news = ["principal handed Room 12 from owner to outsider."]
    assert owner.news() == Desk(outsider).news() == news


def test_a_hand_over_with_nothing_ticked_says_so(principal, outsider, session):
    assert "Tick at least one class" in principal.told("school-classes", receiver=outsider.pk)


def test_the_schools_name_is_on_the_login_page_and_the_privacy_page(principal, client):
    principal.post("school-settings", name="Maple <b>School", time_zone="Europe/Madrid")
    for route in ("login", "privacy"):
        assert "Maple <b>School" in soup(client.get(reverse(route))).text
    assert principal.log() == [
        "principal changed the school’s name to “Maple <b>School”.",
        "principal set the time zone to Europe/Madrid.",
    ]


def test_a_period_that_would_erase_work_is_counted_out_and_confirmed_first(principal, session):
    Room(session).arrive(session.school_class.students.all()[:2])
    end_session(session)
    long_ago = timezone.now() - timedelta(days=50)
    ClassSession.objects.update(started_at=long_ago, ended_at=long_ago)
    session.sign_ins.update(online_until=long_ago, ended_at=long_ago)
    Student.objects.exclude(pk=Student.objects.last().pk).update(listed_at=long_ago)

    def choose(days, **tick):
        told = principal.told("school-settings", time_zone="UTC", retention_days=days, **tick)
        return told, School.current().retention_days

    told, days = choose(40)
    assert ("at home: 1. Assignments: 0. Students: 4." in told, days) == (True, None)
    assert choose(4, erases_after_40="on")[1] is None
    assert choose(400)[1] == 400
    assert choose(40, erases_after_40="on")[1] == 40
    while retention.enforce():
        pass
    assert (ClassSession.objects.count(), Student.objects.count()) == (0, 1)
    assert "40 days" in soup(Client().get(reverse("privacy"))).text


def test_the_servers_own_period_cannot_be_changed_from_the_page(principal, settings):
    settings.RETENTION_DAYS = 400
    principal.post("school-settings", time_zone="UTC", retention_days=5)
    assert (School.current().retention_days, principal.log()) == (400, [])


@pytest.mark.django_db(transaction=True)
def test_a_backup_asks_for_the_password_and_every_teacher_can_see_that_it_was_made(
    owner, session, tmp_path, settings, monkeypatch
):
    settings.DATA_HOME = home = tmp_path / "home"
    home.mkdir()
    principal = with_password(Teacher(username="principal", is_administrator=True))
    assert principal.told("school-backup", password="a guess") == "That is not your password."
    assert owner.log("own-log") == []

    download = principal.client.post(reverse("school-backup"), {"password": PASSWORD})
    (tmp_path / "backup.zip").write_bytes(download.content)
    counts = {each.name: each.rows for each in archive.verify(tmp_path / "backup.zip").tables}
    assert counts["classroom_student"] == 5
    assert owner.log("own-log") == ["principal downloaded a backup of the whole school."]

    monkeypatch.setattr(actions, "LARGEST_DOWNLOAD_MB", 0)
    assert "backup command" in principal.told("school-backup", password=PASSWORD)
    assert list(home.rglob("*.zip")) == []


def test_the_log_is_exported_loses_erased_names_and_is_kept_for_400_days(
    principal, owner, outsider, session
):
    principal.post("school-classes", classes=session.school_class_id, receiver=outsider.pk)
    principal.post("make-reset-link", outsider.pk)
    with zipfile.ZipFile(io.BytesIO(export_of(owner.teacher).content)) as export:
        assert [each["action"] for each in json.loads(export.read("teacher.json"))["log"]] == [
            "handed_over"
        ]
    erasing.erase_teacher(outsider)
    assert principal.log()[0] == "principal handed (erased class) from owner to (erased account)."

    LogEntry.objects.filter(action="reset").update(made_at=timezone.now() - timedelta(days=401))
    retention.clear_expired()
    assert len(principal.log()) == 1


def test_a_teacher_alone_on_a_laptop_sees_nothing_of_the_school_on_their_home_page(principal):
    assert "school" not in words(principal.page("classes").select_one(".heading")).lower()
    assert principal.page("classes").select("a[href^='/teach/school/']") == []
