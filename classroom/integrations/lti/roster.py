"""Reading a course's students from the platform."""

import time

from django.utils.translation import gettext as _

from classroom.common.errors import CannotDo
from classroom.integrations.lti import client
from classroom.integrations.lti.claims import Member, Role, member_in, text_of
from classroom.models import Course

MOST_PAGES = 50
MOST_SECONDS = 20
# Open edX sends a whole course at once unless it is given a limit. Canvas sends at most this.
_PAGE_SIZE = 50
_MEDIA_TYPE = "application/vnd.ims.lti-nrps.v2.membershipcontainer+json"


def students_in(course: Course) -> list[Member]:
    """All of them, or it raises."""
    if not course.roster_url:
        raise CannotDo(
            _(
                "The platform has not shared this course’s class list. "
                "Each student is added when they first open Sumsleuth."
            )
        )
    platform, stop_at = course.deployment.platform, time.monotonic() + MOST_SECONDS
    client.check_address(platform, course.roster_url)
    url = client.with_query(course.roster_url, limit=_PAGE_SIZE)
    students: dict[str, Member] = {}
    for _page in range(MOST_PAGES):
        answer = client.use_service(platform, client.ROSTER_SCOPE, url, _MEDIA_TYPE)
        for said in client.objects_in(answer.as_object().get("members")):
            member = member_in(said, text_of(said, "user_id"), said.get("roles"))
            is_active = said.get("status") in (None, "Active")
            if member.subject and member.role == Role.STUDENT and is_active:
                students[member.subject] = member
        url = answer.next_page
        if not url:
            return list(students.values())
        if time.monotonic() > stop_at:
            break
    raise CannotDo(_("The course’s class list is too long, or comes too slowly."))
