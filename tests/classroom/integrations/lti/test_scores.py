"""Scores reach the platform once each, whatever goes wrong on the way."""

from datetime import timedelta

import pytest
from django.utils import timezone

from classroom.assignments import actions as assignments
from classroom.classes.actions.lists import add_students
from classroom.classes.actions.membership import archive_student
from classroom.integrations import transport
from classroom.integrations.lti.actions import scores
from classroom.models import CourseLink, Deployment, Platform, SentScore
from classroom.roster.names import Name
from classroom.tasks import send_scores
from classroom.year_end.actions import Ending, end_year
from tests.support.assignments import Homework, let_days_pass, set_check, set_homework
from tests.support.lti import ADA, BEN, RIVERA, work
from tests.support.lti_platform import CANVAS, GRADES
from tests.support.room import words


@pytest.fixture
def check(campus, math):
    """It is on paper, so nobody ever opens its link."""
    made = set_check(math)
    campus.pick(made)
    return made


def enter(check, **right):
    students = {each.given: each.pk for each in check.school_class.current_students}
    assignments.enter_paper_scores(check, {students[name]: right[name] for name in right})


def statuses(desk):
    page = desk.page("sent-scores", CourseLink.objects.get().pk)
    return {words(row.th).split()[0]: words(row.select("td")[1]) for row in page.select("tbody tr")}


def do_homework(campus, link, assignment, who, *results):
    student = assignment.school_class.students.get(given=who["given_name"])
    Homework(campus.enter(who, link).client, student, assignment).do(*results)


def test_a_score_goes_when_the_work_is_finished_or_past_due_and_only_once(campus, math, platform):
    homework = set_homework(math, amount=2, scoring="accuracy")
    link = campus.pick(homework)
    do_homework(campus, link, homework, ADA, True, False)
    do_homework(campus, link, homework, BEN, True)
    work()
    work()
    assert platform.gradebook == [("s-1", 50)]
    let_days_pass(4)
    work()
    work(hours=2)
    assert platform.gradebook == [("s-1", 50), ("s-2", 50)]
    assert platform.calls.count("token") == 2


def test_the_teacher_sees_what_was_sent_what_failed_and_why(campus, math, check, rivera):
    add_students(math, [Name("Zoe")])
    campus.course.members.remove(BEN)
    enter(check, Ada=6, Ben=12, Zoe=3)
    assert statuses(rivera)["Ada"] == "Waiting"
    work()
    found = statuses(rivera)
    assert found["Ada"].startswith("Sent")
    assert found["Ben"].startswith("Failed The platform takes no score for this student.")
    assert "(422 User not found in course or is not a student)" in found["Ben"]
    assert (found["Cleo"], found["Zoe"]) == ("No score to send yet", "Not found in the course")
    for page in (rivera.page("assignment", check.pk), rivera.page("course", math.courses.get().pk)):
        assert "Sent: 1 Failed: 1" in words(page)


def test_a_failed_score_is_still_explained_when_its_student_has_left(campus, math, check, rivera):
    campus.course.members.remove(BEN)
    enter(check, Ben=12)
    work()
    archive_student(math.students.get(given="Ben"))
    assert statuses(rivera)["Ben"].startswith("Failed The platform takes no score")


def test_a_correction_is_later_by_a_whole_second_and_uses_no_attempt(check, platform):
    for right in (6, 9, 6):
        enter(check, Ada=right)
        work()
    assert platform.gradebook == [("s-1", 50), ("s-1", 75), ("s-1", 50)]
    extensions = [each[CANVAS + "submission"] for each in platform.scores]
    assert [each["new_submission"] for each in extensions] == [True, False, False]
    assert all(each["prioritize_non_tool_grade"] for each in extensions)


@pytest.mark.parametrize("down", ["token", "columns", "scores"])
def test_scores_wait_out_an_outage_with_longer_and_longer_pauses(check, platform, rivera, down):
    enter(check, Ada=6, Ben=12)
    platform.faults[down] = lambda call: (503, "<html>Down</html>", [])
    pauses = []
    for _ in range(9):
        work(hours=1)
        pauses.append(round((Platform.objects.get().next_send_at - timezone.now()).seconds / 30))
    assert pauses == [1, 2, 4, 8, 16, 32, 64, 120, 120]
    calls = len(platform.calls)
    work(minutes=50)
    assert len(platform.calls) == calls
    page = words(rivera.page("sent-scores", CourseLink.objects.get().pk))
    assert "The platform is busy, or has a fault of its own. (503) Scores are kept" in page
    platform.faults.clear()
    work(minutes=11)
    assert sorted(platform.gradebook) == [("s-1", 50), ("s-2", 100)]
    assert Platform.objects.get().fault == ""


def test_a_platform_that_asks_for_a_pause_gets_it(check, platform):
    enter(check, Ada=6, Ben=12)
    platform.faults["scores"] = lambda call: (429, {}, [("Retry-After", "600")])
    work()
    platform.faults.clear()
    work(minutes=9)
    assert (platform.calls.count("scores"), platform.gradebook) == (1, [])
    work(minutes=2)
    assert len(platform.gradebook) == 2


def test_a_score_whose_answer_was_lost_is_not_sent_again(check, platform, rivera):
    enter(check, Ada=6)
    platform.faults["scores"] = lambda call: platform.answer(call) and None
    work()
    assert statuses(rivera)["Ada"] == "Waiting"
    work(minutes=1)
    assert platform.calls.count("scores") == 1
    assert statuses(rivera)["Ada"].startswith("Sent")


def test_a_refusal_of_a_score_that_the_platform_has_counts_as_sent(check, platform, rivera):
    enter(check, Ada=6)
    platform.faults["scores"] = lambda call: platform.answer(call) and (400, "It is here.", [])
    work()
    assert statuses(rivera)["Ada"].startswith("Sent")


def test_a_later_mark_on_the_platform_stays_until_the_teacher_sends_again(check, platform, rivera):
    enter(check, Ada=6)
    platform.faults["scores"] = lambda call: (503, {}, [])
    work()
    platform.faults.clear()
    SentScore.objects.update(stamped_at=timezone.now() - timedelta(hours=1))
    marked_at = (timezone.now() - timedelta(minutes=5)).isoformat()
    platform.scores.append(
        {"column": "1", "userId": "s-1", "scoreGiven": 90, "timestamp": marked_at}
    )
    work(minutes=1)
    assert "a later score is here" in statuses(rivera)["Ada"]
    rivera.post("send-scores", CourseLink.objects.get().pk)
    work(seconds=0)
    assert platform.gradebook == [("s-1", 90), ("s-1", 50)]


def test_a_refused_score_is_tried_for_about_a_week_and_then_at_the_teachers_word(
    campus, check, platform, rivera
):
    enter(check, Ben=12)
    campus.course.members.remove(BEN)
    for _ in range(30):
        work(hours=12)
    assert platform.calls.count("scores") == scores.MOST_TRIES_WHEN_REFUSED
    assert "tried again" not in statuses(rivera)["Ben"]
    campus.course.members.append(BEN)
    rivera.post("send-scores", CourseLink.objects.get().pk)
    work(seconds=0)
    assert platform.gradebook == [("s-2", 100)]


@pytest.mark.parametrize("status", [401, 500])
def test_one_score_that_always_fails_holds_up_no_other(check, platform, status):
    platform.faults["scores"] = lambda call: (
        (status, {}, []) if "s-1" in call.body else platform.answer(call)
    )
    enter(check, Ada=6, Ben=12, Cleo=3)
    work()
    work(minutes=1)
    assert platform.gradebook == [("s-2", 100), ("s-3", 25)]


def test_a_403_that_means_too_fast_is_an_outage_and_no_refusal(check, platform):
    enter(check, Ada=6, Ben=12)
    platform.faults["scores"] = lambda call: (403, "403 Forbidden (Rate Limit Exceeded)", [])
    work()
    assert (platform.calls.count("scores"), Platform.objects.get().fault) == (1, "busy")


def test_a_token_that_has_run_out_is_renewed_once(check, platform):
    enter(check, Ada=6)
    work()
    platform.tokens.clear()
    platform.calls.clear()
    enter(check, Ben=12)
    work()
    assert platform.calls == ["scores", "token", "scores"]
    assert len(platform.gradebook) == 2


def test_two_registrations_under_one_issuer_never_share_a_token(campus, math, platform):
    platform.client_id = "another-school"
    campus.register()
    platform.calls.clear()
    campus.make_class(platform.add_course("Theirs", [ADA]))
    assert platform.calls == ["token", "members"]


def test_a_tool_that_is_still_pending_keeps_its_scores(campus, check, platform, rivera):
    enter(check, Ada=6)
    platform.faults["token"] = lambda call: (400, {"error": "invalid_client"}, [])
    work()
    assert "Sumsleuth is turned on there" in words(campus.office.page("platforms"))
    platform.faults.clear()
    rivera.post("send-scores", CourseLink.objects.get().pk)
    work(seconds=0)
    assert platform.gradebook == [("s-1", 50)]


def test_a_column_is_made_only_for_a_link_that_the_course_really_has(campus, math, rivera):
    platform, check = campus.platform, set_check(math)
    link = campus.pick(check)
    platform.columns.clear()
    link.column = None
    enter(check, Ada=6, Ben=12)
    work()
    assert "no grade column" in statuses(rivera)["Ada"]
    campus.enter(RIVERA, link)
    work(minutes=1)
    assert [each["resourceLinkId"] for each in platform.columns.values()] == [link.id]
    assert len(platform.gradebook) == 2


def test_no_score_or_token_goes_to_a_host_that_is_not_registered(campus, math, rivera):
    platform, check = campus.platform, set_check(math)
    link = campus.pick(check)
    elsewhere = link.column.replace("localhost", "127.0.0.1")
    campus.enter(RIVERA, link, changes={GRADES: {"lineitem": elsewhere}})
    enter(check, Ada=6)
    platform.calls.clear()
    work()
    assert platform.calls == []
    host = elsewhere.split("/")[2]
    assert f"settings in Sumsleuth. ({host})" in statuses(rivera)["Ada"]
    changed = platform.settings | {"service_hosts": host}
    campus.office.post("platform-settings", Platform.objects.get().pk, **changed)
    work(minutes=1)
    assert platform.gradebook == [("s-1", 50)]


def test_a_link_that_is_given_another_assignment_gets_only_that_ones_scores(campus, math):
    first, second = set_check(math, "A"), set_check(math, "B")
    link = campus.pick(first)
    campus.enter(RIVERA, link)
    link.custom = campus.pick(second).custom
    campus.enter(RIVERA, link)
    enter(first, Ada=3)
    enter(second, Ada=6)
    work()
    assert campus.platform.gradebook == [("s-1", 50)]


def test_picking_the_same_assignment_again_sends_no_score_twice(campus, math):
    check = set_check(math)
    campus.enter(RIVERA, campus.pick(check))
    campus.pick(check)
    enter(check, Ada=6)
    work()
    assert campus.platform.calls.count("scores") == 1


def test_a_backlog_queues_one_more_run_at_a_time_until_the_next_timer(check, monkeypatch):
    enter(check, Ada=6, Ben=12)
    queued = []
    monkeypatch.setattr(scores, "SECONDS_A_RUN", 0)
    monkeypatch.setattr(send_scores, "delay", queued.append)
    send_scores()
    send_scores(until=1)
    assert len(queued) == 1


def test_a_waiting_score_outlasts_the_year_but_not_being_excused(math, check, platform):
    enter(check, Ada=6, Ben=12)
    Deployment.objects.update(is_allowed=False)
    work()
    assignments.excuse(check, [math.students.get(given="Ben").pk], is_excused=True)
    end_year(math.owner, [Ending(math, "Grade 6")])
    assert platform.gradebook == []
    Deployment.objects.update(is_allowed=True)
    work()
    assert platform.gradebook == [("s-1", 50)]


def test_a_run_stops_for_time_and_a_silent_platform_costs_it_one_call(check, platform, monkeypatch):
    enter(check, Ada=6, Ben=12, Cleo=3)
    monkeypatch.setattr(scores, "SECONDS_A_RUN", 0)
    assert scores.work_a_little()
    assert len(platform.gradebook) == 1
    monkeypatch.setattr(scores, "SECONDS_A_RUN", 60)
    monkeypatch.setattr(transport, "MOST_SECONDS", 0.2)
    platform.faults["scores"] = lambda call: platform.stopping.wait() and None
    assert not scores.work_a_little()
    assert sorted(SentScore.objects.values_list("tries", flat=True)) == [0, 1, 1]
    assert Platform.objects.get().fault_detail == "It took more than 0.2 seconds."


def test_a_second_worker_waits_its_turn_and_takes_over_from_one_that_died(
    check, monkeypatch, platform
):
    def die(*arguments):
        raise SystemExit

    enter(check, Ada=6)
    with monkeypatch.context() as patch, pytest.raises(SystemExit):  # noqa: PT012
        patch.setattr(scores.grades, "deliver", die)
        work()
    work(minutes=1)
    assert platform.gradebook == []
    work(minutes=2)
    assert platform.gradebook == [("s-1", 50)]
