"""Reading what a platform says. Any part of it may be missing, or of the wrong type."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from django.utils.translation import gettext as _

from classroom.common.errors import CannotDo
from classroom.models.lti import LONGEST_URL
from classroom.models.school_accounts import LONGEST_ID
from classroom.roster.names import LONGEST_NAME, Name, split_name, tidy

CORE = "https://purl.imsglobal.org/spec/lti/claim/"
DEEP_LINKING = "https://purl.imsglobal.org/spec/lti-dl/claim/"
_ROSTER = "https://purl.imsglobal.org/spec/lti-nrps/claim/namesroleservice"
_GRADES = "https://purl.imsglobal.org/spec/lti-ags/claim/endpoint"
_COURSE_ROLE = "http://purl.imsglobal.org/vocab/lis/v2/membership#"
_TEST_USER = "http://purl.imsglobal.org/vocab/lti/system/person#TestUser"

VERSION = "1.3.0"
OPEN_A_LINK, PICK_A_LINK = "LtiResourceLinkRequest", "LtiDeepLinkingRequest"
# All of our custom parameters begin with it.
PREFIX = "sumsleuth_"
# Asks for the ids of the courses that a course was copied from.
HISTORY_PARAMETER = {f"{PREFIX}history": "$Context.id.history"}
_LONGEST_TITLE = 80


class Role(StrEnum):
    TEACHER = "teacher"
    STUDENT = "student"
    TEST_STUDENT = "test_student"
    OTHER = "other"


@dataclass(frozen=True)
class Member:
    """Somebody in a course. An email address is never read."""

    subject: str
    role: str
    # Empty if the platform shares no names.
    given: str
    family: str

    @property
    def name(self) -> Name:
        return Name(self.given, self.family) if self.given else placeholder_for(self.subject)


@dataclass(frozen=True)
class Launch:
    """What we use of a platform's message, once its signature has been checked."""

    nonce: str
    deployment_id: int
    member: Member
    course_id: str
    course_title: str
    link_id: str
    # Our own custom parameters, without their prefix.
    custom: dict[str, str]
    roster_url: str
    line_items_url: str
    line_item_url: str
    # Only for Deep Linking: where the reply goes, and the `data` that it must carry back.
    return_url: str
    echo: dict[str, Any]
    language: str

    @property
    def copied_from(self) -> list[str]:
        """The ids of earlier courses, the newest first."""
        return [each.strip() for each in self.custom.get("history", "").split(",") if each.strip()]


def placeholder_for(subject: str) -> Name:
    """In no language, so that it can be told from a name that a teacher has typed."""
    return Name("#" + hashlib.sha256(subject.encode()).hexdigest()[:5].upper())


def part_of(said: Mapping[str, Any], name: str) -> Mapping[str, Any]:
    part = said.get(name)
    return part if isinstance(part, dict) else {}


def text_of(said: Mapping[str, Any], name: str, longest: int = LONGEST_ID) -> str:
    """For an id or an address. One that is too long counts as missing, since a part is no use."""
    value = said.get(name)
    text = str(value) if isinstance(value, str | int) else ""
    return text if text.isprintable() and len(text) <= longest else ""


def words_of(said: Mapping[str, Any], name: str, longest: int) -> str:
    """For a name or a title. A platform sends a variable that it does not know as it stands."""
    value = said.get(name)
    if not isinstance(value, str) or _is_variable(value):
        return ""
    return tidy(value)[:longest].strip()


def _is_variable(text: str) -> bool:
    return text.startswith("$") and "." in text and " " not in text


def member_in(said: Mapping[str, Any], subject: str, roles: object) -> Member:
    name = Name(*(words_of(said, each, LONGEST_NAME) for each in ("given_name", "family_name")))
    if not name.given:
        name = split_name(words_of(said, "name", LONGEST_NAME) or name.family)
    if "@" in name.full:
        # Some platforms put the email address where they have no name.
        name = Name("")
    return Member(subject, _role_in(roles), name.given, name.family)


def _role_in(roles: object) -> Role:
    """Only roles in the course count, since a school's instructor may be a student in this one."""
    listed = roles if isinstance(roles, list) else []
    # Moodle's rosters use the short form.
    names = {str(each).removeprefix(_COURSE_ROLE) for each in listed}
    if _TEST_USER in names:
        return Role.TEST_STUDENT
    if "Instructor" in names:
        return Role.TEACHER
    return Role.STUDENT if "Learner" in names else Role.OTHER


def launch_in(claims: Mapping[str, Any], deployment_id: int) -> Launch:
    kind, course = claims.get(CORE + "message_type"), part_of(claims, CORE + "context")
    link_id = text_of(part_of(claims, CORE + "resource_link"), "id")
    picking = part_of(claims, DEEP_LINKING + "deep_linking_settings") if kind == PICK_A_LINK else {}
    return_url = text_of(picking, "deep_link_return_url", 8 * LONGEST_URL)
    is_known = (kind == OPEN_A_LINK and link_id) or return_url
    if claims.get(CORE + "version") != VERSION or not is_known:
        raise CannotDo(_("The platform sent a kind of message that Sumsleuth does not know."))
    if not text_of(claims, "sub"):
        raise CannotDo(_("The platform did not say who you are."))
    if not text_of(course, "id"):
        raise CannotDo(_("Sumsleuth can be opened only from inside a course."))
    grades, locale = part_of(claims, _GRADES), part_of(claims, CORE + "launch_presentation")
    return Launch(
        nonce=claims["nonce"],
        deployment_id=deployment_id,
        member=member_in(claims, text_of(claims, "sub"), claims.get(CORE + "roles")),
        course_id=text_of(course, "id"),
        course_title=course_title_in(claims),
        link_id=link_id,
        custom=_own_parameters(part_of(claims, CORE + "custom")),
        roster_url=text_of(part_of(claims, _ROSTER), "context_memberships_url", LONGEST_URL),
        line_items_url=text_of(grades, "lineitems", LONGEST_URL),
        line_item_url=text_of(grades, "lineitem", LONGEST_URL),
        return_url=return_url,
        echo={DEEP_LINKING + "data": picking["data"]} if "data" in picking else {},
        language=text_of(locale, "locale")[:2].lower(),
    )


def course_title_in(claims: Mapping[str, Any]) -> str:
    course = part_of(claims, CORE + "context")
    return words_of(course, "title", _LONGEST_TITLE) or words_of(course, "label", _LONGEST_TITLE)


def _own_parameters(custom: Mapping[str, Any]) -> dict[str, str]:
    ours = [name for name in custom if name.startswith(PREFIX)]
    values = {name.removeprefix(PREFIX): text_of(custom, name, LONGEST_URL) for name in ours}
    return {name: value for name, value in values.items() if not _is_variable(value)}
