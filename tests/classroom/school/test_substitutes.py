from datetime import datetime, time, timedelta

from django.test import Client
from django.urls import reverse

from classroom.lessons.actions.clock import end_session
from classroom.models import School, Teacher
from classroom.privacy.actions import erasing, retention
from tests.support.room import let_pass, soup
from tests.support.school import substitute_for
from tests.support.staff import link_on


def test_a_link_works_on_its_day_only_and_its_login_ends_at_the_schools_midnight(owner, session):
    School.objects.create(pk=1, time_zone="Pacific/Kiritimati")
    school, device = School.current(), Client()
    tomorrow = school.today + timedelta(days=1)
    link = link_on(owner.post("substitutes", session.school_class_id, day=tomorrow))
    assert "works only on" in device.post(link).text

    substitutes = session.school_class.substitutes
    substitutes.update(substitute_on=school.today)
    assert device.get(link[:-2] + "x/").status_code == 404
    assert device.post(link, follow=True).request["PATH_INFO"] == reverse("substitute")
    assert device.session.get_expiry_date() == datetime.combine(tomorrow, time.min, school.zone)

    substitutes.update(substitute_on=school.today - timedelta(days=1))
    assert Client().post(link).status_code == 404
    retention.clear_expired()
    assert not substitutes.exists()


def test_a_day_that_is_past_or_far_off_is_refused_and_a_day_has_one_link(owner, session):
    today, class_id = School.current().today, session.school_class_id
    for days in (-1, 61):
        told = owner.told("substitutes", class_id, day=today + timedelta(days=days))
        assert told == "Choose today, or one of the next 60 days."
    assert len({link_on(owner.post("substitutes", class_id, day=today)) for _ in range(2)}) == 1


def test_a_teacher_who_opens_the_link_to_try_it_stays_logged_in(owner, session):
    link = link_on(owner.post("substitutes", session.school_class_id, day=School.current().today))
    assert "logs this browser out" in owner.client.get(link).text
    assert owner.status("classes") == 200


def test_a_substitute_sees_no_login_code_and_no_lesson_of_an_earlier_day(room):
    substitute, (ada, ben, *_) = substitute_for(room.session.school_class), room.students
    room.start([ada, ben])
    page = substitute.get(reverse("attendee", args=[room.session.pk, ada.pk]))
    assert ada.spaced_login_code not in page.text
    assert "Remove from this lesson" in page.text

    pages = [room.url, reverse("watch", args=[room.table_of(ada).pk])]
    end_session(room.session)
    assert [substitute.get(each).status_code for each in pages] == [200, 200]
    let_pass(13 * 60 * 60)
    assert [substitute.get(each).status_code for each in pages] == [404, 404]


def test_every_link_that_a_substitute_is_shown_works_for_them(room):
    substitute = substitute_for(room.session.school_class)
    room.start(room.students[:4])
    room.post("end-table", room.table_of(room.students[0]).pk)
    seen, to_open = set(), [reverse("substitute"), room.url]

    def open_them_all():
        while to_open:
            url = to_open.pop()
            seen.add(url)
            response = substitute.get(url, follow=True)
            assert response.status_code == 200, url
            page = soup(response)
            for hidden in page.select(".not-for-substitutes"):
                hidden.decompose()
            links = {each["href"] for each in page.select("a[href^='/teach/']")}
            to_open.extend(each for each in links - seen - set(to_open) if "/guide/" not in each)

    open_them_all()
    end_session(room.session)
    to_open += [reverse("substitute"), room.url]
    open_them_all()
    assert len(seen) > 15


def test_an_administrators_link_is_told_to_the_owner_who_can_cancel_it(principal, owner, session):
    class_id, today = session.school_class_id, School.current().today
    link = link_on(principal.post("school-substitute", class_id, day=today))
    assert principal.page("school-substitute", class_id).select("[data-part=link]") == []
    assert owner.news() == ["principal made a substitute’s link for Room 12, a class of owner."]
    button = owner.page("substitutes", class_id).select_one("button[name=link]")
    owner.post("cancel-substitute", class_id, link=button["value"])
    assert Client().post(link).status_code == 404


def test_a_substitute_is_no_colleague_and_goes_with_the_class(principal, owner, session):
    substitute_for(session.school_class)
    account = session.school_class.substitutes.get()
    assert len(principal.page("school").select("#accounts li")) == 2
    assert principal.status("school-account", account.pk) == 404
    told = owner.told("add-co-teacher", session.school_class_id, colleague=account.username)
    assert told.startswith("No teacher has that username")
    erasing.erase_class(session.school_class)
    assert not Teacher.objects.contains(account)
