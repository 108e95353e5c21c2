"""The platform's gradebook: its columns, and the score in each student's cell."""

import math

from classroom.integrations.lti import client
from classroom.integrations.lti.actions.links import FULL_MARKS, line_item_for
from classroom.integrations.lti.claims import text_of
from classroom.integrations.lti.errors import CallFailed
from classroom.models import CourseLink, Fault, Platform, SentScore
from classroom.models.lti import LONGEST_URL

_LINE_ITEMS = "application/vnd.ims.lis.v2.lineitemcontainer+json"
_LINE_ITEM = "application/vnd.ims.lis.v2.lineitem+json"
_RESULTS = "application/vnd.ims.lis.v2.resultcontainer+json"
_SCORE = "application/vnd.ims.lis.v1.score+json"


def column_for(platform: Platform, link: CourseLink) -> str:
    """For a link whose launches have named none, or that nobody has opened yet."""
    columns = link.course.line_items_url
    if not columns or link.assignment is None:
        raise CallFailed(Fault.NO_COLUMN)
    client.check_address(platform, columns)
    query = {"resource_link_id": link.lti_id} if link.lti_id else {"resource_id": link.activity}
    key, wanted = ("resourceLinkId", link.lti_id) if link.lti_id else ("resourceId", link.activity)
    try:
        url = client.with_query(columns, "", **query)
        listed = client.use_service(platform, client.LINE_ITEM_SCOPE, url, _LINE_ITEMS).as_list()
        found = next((each for each in listed if each.get(key) == wanted), {})
        # Without a launch, the teacher may have left the platform's dialog and made no link.
        if not found and link.lti_id:
            new = line_item_for(link.assignment, link.activity) | {key: wanted}
            made = client.use_service(platform, client.LINE_ITEM_SCOPE, columns, _LINE_ITEM, new)
            found = made.as_object()
    except CallFailed as failure:
        if failure.is_platform_wide:
            raise
        raise CallFailed(Fault.NO_COLUMN, failure.detail) from failure
    if not text_of(found, "id", LONGEST_URL):
        raise CallFailed(Fault.NO_COLUMN)
    return text_of(found, "id", LONGEST_URL)


def deliver(platform: Platform, column: str, score: SentScore) -> None:
    client.check_address(platform, column)
    # An earlier try may have arrived, though its answer never came.
    if score.tries and _is_there(platform, column, score):
        return
    url = client.with_query(column, "/scores")
    try:
        client.use_service(platform, client.SCORE_SCOPE, url, _SCORE, _as_json(score))
    except CallFailed as failure:
        # Platforms refuse a score that they have already, each with a status of its own.
        if failure.fault != Fault.REFUSED or not _is_there(platform, column, score):
            raise


def _as_json(score: SentScore) -> dict[str, object]:
    return {
        "userId": score.account.subject,
        "scoreGiven": score.value,
        "scoreMaximum": FULL_MARKS,
        # With any other progress, Canvas clears the grade.
        "activityProgress": "Completed",
        "gradingProgress": "FullyGraded",
        "timestamp": score.stamped_at.isoformat(timespec="milliseconds"),
        # Or in Canvas a correction would use up an attempt, and replace the teacher's own mark.
        "https://canvas.instructure.com/lti/submission": {
            "new_submission": not score.is_correction,
            "prioritize_non_tool_grade": True,
        },
    }


def _is_there(platform: Platform, column: str, score: SentScore) -> bool:
    url = client.with_query(column, "/results", user_id=score.account.subject)
    try:
        results = client.use_service(platform, client.RESULT_SCOPE, url, _RESULTS).as_list()
    except CallFailed as failure:
        if failure.fault in (Fault.NO_ANSWER, Fault.BUSY):
            raise
        # Not every school lets a tool read results.
        return False
    for each in results:
        given, most = each.get("resultScore"), each.get("resultMaximum")
        if text_of(each, "userId") != score.account.subject:
            continue
        if isinstance(given, int | float) and isinstance(most, int | float) and most:
            # The platform scales it to its own column, and rounds it.
            return math.isclose(FULL_MARKS * given / most, score.value, abs_tol=0.05)
    return False
