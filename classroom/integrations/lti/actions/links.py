"""Links to assignments: the Deep Linking reply, and what a launch of such a link opens.

A link describes its assignment, and never names a class. So it still works in a copied course,
even after the original has been erased.
"""

from datetime import date, timedelta
from typing import Any

from django.utils import timezone
from django.utils.dateparse import parse_datetime
from django.utils.translation import gettext as _

from classroom.assignments.actions import assign, new_link_code
from classroom.assignments.forms import AssignmentForm, CheckForm, school_day_after
from classroom.common.errors import CannotDo
from classroom.common.locks import locking, reread
from classroom.integrations.lti import keys
from classroom.integrations.lti.claims import (
    CORE,
    DEEP_LINKING,
    HISTORY_PARAMETER,
    PREFIX,
    VERSION,
    Launch,
)
from classroom.lessons.topics import value_of_choice
from classroom.models import Assignment, Course, CourseLink, School, SchoolClass, Task
from games.engine.arithmetic.topics import TOPICS
from games.engine.catalog import TURN_BASED

FULL_MARKS = 100
# For a copied link whose platform gives no due date.
DAYS_FOR_A_COPY = 7
_LONGEST_CODE = 16


def pick(course: Course, launch: Launch, assignment: Assignment | None, launch_url: str) -> str:
    """The signed reply. With no assignment, the link opens whatever the class is doing."""
    item: dict[str, Any] = {"type": "ltiResourceLink", "url": launch_url, "title": "Sumsleuth"}
    item["custom"] = HISTORY_PARAMETER
    if assignment:
        with locking(course.school_class_id):
            links = reread(course).links
            # It may be picked again for the same link, whose column must not get each score twice.
            if not links.filter(activity=assignment.link_code).exists():
                links.create(activity=assignment.link_code, assignment=reread(assignment))
        own = {PREFIX + name: value for name, value in _described(assignment).items() if value}
        item |= {"title": assignment.name, "custom": HISTORY_PARAMETER | own}
        item["lineItem"] = line_item_for(assignment, assignment.link_code)
    platform = course.deployment.platform
    reply = {
        "iss": platform.client_id,
        "aud": platform.issuer,
        "nonce": launch.nonce,
        CORE + "deployment_id": course.deployment.lti_id,
        CORE + "message_type": "LtiDeepLinkingResponse",
        CORE + "version": VERSION,
        DEEP_LINKING + "content_items": [item],
    }
    return keys.signed(reply | launch.echo)


def line_item_for(assignment: Assignment, activity: str) -> dict[str, Any]:
    return {"label": assignment.name, "scoreMaximum": FULL_MARKS, "resourceId": activity}


def _described(assignment: Assignment) -> dict[str, str]:
    """As the form that sets an assignment takes it, so that the same form can check it."""
    choice = assignment.choice
    return {
        "activity": assignment.link_code,
        "task": assignment.task,
        "amount": str(assignment.amount),
        "game": assignment.game if assignment.task == Task.GAMES else "",
        "topic": choice.topic.key if choice else "",
        "level": value_of_choice(choice) if choice else "",
        "form": assignment.form,
        "scoring": assignment.scoring,
        "title": assignment.title,
        "due": "$ResourceLink.submission.endDateTime",
    }


def assignment_for(course: Course, launch: Launch) -> Assignment | None:
    """None for a link to the class as a whole."""
    activity = launch.custom.get("activity", "")[:_LONGEST_CODE]
    if not activity:
        return None
    with locking(course.school_class_id):
        link = _link_for(reread(course), activity, launch)
        if launch.line_item_url and launch.line_item_url != link.line_item_url:
            link.line_item_url = launch.line_item_url
            # Its scores go to this column. It may be the old one by another address, so each
            # counts as tried, and is looked for before it is sent.
            link.scores.update(sent_at=None, tries=1, fault="", next_try_at=timezone.now())
        link.lti_id = launch.link_id
        link.save()
    if link.assignment is None:
        raise CannotDo(_("This link’s assignment has been deleted."))
    return link.assignment


def _link_for(locked_course: Course, activity: str, launch: Launch) -> CourseLink:
    # A link that has been given another assignment must not get the old one's scores as well.
    locked_course.links.filter(lti_id=launch.link_id).exclude(activity=activity).delete()
    same = locked_course.links.filter(activity=activity)
    if known := same.filter(lti_id=launch.link_id).first() or same.filter(lti_id="").first():
        return known
    school_class = locked_course.school_class
    others = CourseLink.objects.filter(course__school_class=school_class, activity=activity)
    if other := others.first():
        assignment = other.assignment
    else:
        assignment = school_class.assignments.filter(link_code=activity).first()
        assignment = assignment or _set_again(school_class, launch)
    return locked_course.links.create(activity=activity, assignment=assignment)


def _set_again(locked_class: SchoolClass, launch: Launch) -> Assignment:
    """A course's teachers can edit a link's parameters, so they are checked like any form's."""
    said, today = launch.custom, School.current().today
    # The form wants a level and a game even for a task that has none.
    unused = {"level": f"{next(iter(TOPICS))}:1", "game": next(iter(TURN_BASED))}
    fields: dict[str, Any] = unused | {name: value for name, value in said.items() if value}
    fields |= {said.get("task", ""): said.get("amount"), "link_code": new_link_code()}
    kind = CheckForm if said.get("task") == Task.CHECK else AssignmentForm
    # The school's retention period can rule out a distant day.
    for due_on in (_due_in(said), school_day_after(today, DAYS_FOR_A_COPY), today):
        days = {"starts_on": today, "due_on": due_on}
        form = kind(fields | days, locked_class, SchoolClass.objects.none(), locked_class.owner, {})
        if form.is_valid():
            return assign({locked_class: ()}, **form.assignment_fields)[0]
    raise CannotDo(_("This link is damaged. A teacher can pick its assignment again."))


def _due_in(said: dict[str, str]) -> date | None:
    try:
        moment = parse_datetime(said.get("due", ""))
        if moment is None or timezone.is_naive(moment):
            return None
        # Work that is due at midnight is due on the day before.
        return School.current().day_of(moment - timedelta(seconds=1))
    except (OverflowError, ValueError):
        return None
