"""Sending scores. The worker works out from the database what is owed, so no task can be lost."""

import logging
import time
from collections.abc import Sequence
from datetime import datetime, timedelta

from django.db.models import QuerySet
from django.utils import timezone

from classroom.assignments.progress import Progress, progress_in, works_in
from classroom.common.errors import Gone
from classroom.common.locks import locking, reread
from classroom.integrations.lti import grades
from classroom.integrations.lti.errors import CallFailed
from classroom.models import CourseLink, Fault, Platform, PlatformAccount, SentScore

logger = logging.getLogger(__name__)

# The worker does one task at a time, and a live lesson's reviews wait behind this one.
SECONDS_A_RUN = 0.5
LOOK_WHILE_OPEN = timedelta(seconds=30)
# A closed assignment's scores can still change: a paper is entered, or the scoring is changed.
LOOK_WHEN_CLOSED = timedelta(hours=1)
FIRST_WAIT, LONGEST_WAIT = timedelta(seconds=30), timedelta(hours=1)
# A score that is refused may be taken later, as when its assignment has been published.
LONGEST_WAIT_AFTER_REFUSAL, MOST_TRIES_WHEN_REFUSED = timedelta(hours=12), 24
# If a worker dies while it is sending, another goes on after this.
_TURN_LASTS = timedelta(minutes=2)
_MOST_COUNTED = 1000


def work_a_little() -> bool:
    """True if it stopped for time, and should be run again."""
    has_more_to_find = _find_new(time.monotonic() + SECONDS_A_RUN)
    stop_at, now = time.monotonic() + SECONDS_A_RUN, timezone.now()
    owed = Platform.objects.filter(pk__in=_due().values("link__course__deployment__platform"))
    for platform in owed.filter(next_send_at__lte=now).order_by("next_send_at"):
        _send_to(platform, stop_at)
        if time.monotonic() > stop_at:
            return True
    return has_more_to_find


def _find_new(stop_at: float) -> bool:
    links = CourseLink.objects.filter(next_look_at__lte=timezone.now()).exclude(assignment=None)
    for link in links.select_related("assignment", "course").order_by("next_look_at")[:200]:
        try:
            _note_scores(link)
        except Gone:
            continue
        if time.monotonic() > stop_at:
            return True
    return False


def score_to_send(progress: Progress) -> float | None:
    """Nothing goes while a student is still working in time, so most scores are sent once."""
    return progress.score if progress.is_finished or progress.is_past_due else None


def _note_scores(link: CourseLink) -> None:
    assert link.assignment is not None
    found = progress_in(works_in([link.assignment]))
    is_open = any(each.today <= each.work.closes_on + timedelta(days=1) for each in found)
    with locking(link.course.school_class_id):
        _store(reread(link), found)
        next_look_at = timezone.now() + (LOOK_WHILE_OPEN if is_open else LOOK_WHEN_CLOSED)
        CourseLink.objects.filter(pk=link.pk).update(next_look_at=next_look_at)


def _store(locked_link: CourseLink, found: Sequence[Progress]) -> None:
    accounts = PlatformAccount.objects.filter(
        deployment=locked_link.course.deployment_id,
        student__assigned_work__assignment=locked_link.assignment_id,
    )
    account_ids = dict(accounts.values_list("student", "pk"))
    stored = {each.work_id: each for each in locked_link.scores.all()}
    for progress in found:
        value, score = score_to_send(progress), stored.get(progress.work.pk)
        account_id = account_ids.get(progress.work.student_id)
        if value is None and score and score.sent_at is None:
            # They have been excused or given longer since.
            score.delete()
        elif value is not None and account_id and not (score and score.value == value):
            if score is None:
                score = SentScore(link=locked_link, work_id=progress.work.pk, account_id=account_id)
            score.value = value
            _start_over(score)


def _start_over(score: SentScore) -> None:
    now = timezone.now()
    # Moodle compares whole seconds, and refuses a score that is no later than the last.
    score.stamped_at = max(now, score.stamped_at + timedelta(seconds=1)) if score.pk else now
    score.is_correction |= score.sent_at is not None
    score.tries, score.next_try_at, score.sent_at = 0, now, None
    score.fault = score.fault_detail = ""
    score.save()


def send_now(link: CourseLink) -> None:
    """For a teacher who has mended something. What has been sent is not sent again."""
    now = timezone.now()
    with locking(link.course.school_class_id):
        for score in reread(link).scores.filter(sent_at=None):
            if score.fault == Fault.REFUSED:
                # The platform may hold a later change, which only a later time can replace.
                _start_over(score)
        link.scores.filter(sent_at=None).update(next_try_at=now)
        CourseLink.objects.filter(pk=link.pk).update(next_look_at=now)
    failing = Platform.objects.filter(pk=link.course.deployment.platform_id, failures__gt=0)
    failing.update(next_send_at=now)


def _due() -> QuerySet[SentScore]:
    allowed = SentScore.objects.filter(link__course__deployment__is_allowed=True)
    return allowed.filter(next_try_at__lte=timezone.now())


def _send_to(platform: Platform, stop_at: float) -> None:
    """One worker at a time sends to a platform, and one score at a time."""
    row, now = Platform.objects.filter(pk=platform.pk), timezone.now()
    if not row.filter(next_send_at__lte=now).update(next_send_at=now + _TURN_LASTS):
        return
    # New ones first, so that a score which always fails holds up no other.
    due = _due().filter(link__course__deployment__platform=platform).order_by("tries", "pk")
    try:
        while score := due.select_related("link__course", "link__assignment", "account").first():
            _send(platform, score)
            platform.failures = 0
            if time.monotonic() > stop_at:
                break
    except CallFailed as failure:
        logger.warning("Platform %s takes no scores just now: %s", platform.pk, failure.fault.value)
        asked = min(timedelta(seconds=failure.wait_seconds), LONGEST_WAIT)
        row.update(
            next_send_at=timezone.now() + max(_wait_after(platform.failures), asked),
            failures=min(platform.failures + 1, _MOST_COUNTED),
            fault=failure.fault,
            fault_detail=failure.detail,
        )
    else:
        row.update(next_send_at=timezone.now(), failures=0, fault="", fault_detail="")


def _send(platform: Platform, score: SentScore) -> None:
    """It raises only if the platform as a whole has failed."""
    link = score.link
    # If the value changes meanwhile, the new one must stay unsent.
    row = SentScore.objects.filter(pk=score.pk, stamped_at=score.stamped_at)
    # Before the call, so that a worker which dies in it leaves word of the try.
    row.update(
        tries=min(score.tries + 1, _MOST_COUNTED),
        next_try_at=timezone.now() + _wait_after(score.tries),
    )
    try:
        if not link.line_item_url:
            link.line_item_url = grades.column_for(platform, link)
            unnamed = CourseLink.objects.filter(pk=link.pk, line_item_url="")
            unnamed.update(line_item_url=link.line_item_url)
        grades.deliver(platform, link.line_item_url, score)
    except CallFailed as failure:
        row.update(fault=failure.fault, fault_detail=failure.detail)
        if failure.is_platform_wide:
            raise
        row.update(next_try_at=_next_try_after_refusal(score))
    else:
        row.update(sent_at=timezone.now(), next_try_at=None, fault="", fault_detail="")


def _wait_after(failures: int, longest: timedelta = LONGEST_WAIT) -> timedelta:
    wait: timedelta = FIRST_WAIT * 2 ** min(failures, 20)
    return min(wait, longest)


def _next_try_after_refusal(score: SentScore) -> datetime | None:
    if score.tries + 1 >= MOST_TRIES_WHEN_REFUSED:
        return None
    return timezone.now() + _wait_after(score.tries, LONGEST_WAIT_AFTER_REFUSAL)
