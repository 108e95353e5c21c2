"""What a learning platform's launch may reach, and who may look after what it made."""

from collections.abc import Collection
from urllib.parse import urlsplit

from django.db.models import QuerySet
from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from django.utils import timezone

from classroom.access.school import administrator
from classroom.access.teachers import classes
from classroom.models import (
    Course,
    CourseLink,
    Deployment,
    Invitation,
    Platform,
    PlatformAccount,
    PlatformInvitation,
    SchoolClassQuerySet,
    Student,
    Teacher,
)


def all_platforms(request: HttpRequest) -> QuerySet[Platform]:
    administrator(request)
    return Platform.objects.order_by("pk")


def any_platform(request: HttpRequest, platform_id: int) -> Platform:
    return get_object_or_404(all_platforms(request), pk=platform_id)


def any_deployment(request: HttpRequest, deployment_id: int) -> Deployment:
    return get_object_or_404(Deployment, platform__in=all_platforms(request), pk=deployment_id)


def platform_invitation(token: str) -> PlatformInvitation | None:
    """It ends with its maker's role."""
    usable = PlatformInvitation.objects.filter(
        expires_at__gt=timezone.now(), invited_by__is_active=True, invited_by__is_administrator=True
    )
    return usable.filter(token_hash=Invitation.hash_of(token)).first()


def launching_platform(issuer: str, client_id: str) -> Platform | None:
    """A platform may leave out the client id, which will do only if its issuer has just one."""
    if not (issuer + client_id).isprintable():
        return None
    found = Platform.objects.filter(issuer=issuer)
    found = found.filter(client_id=client_id) if client_id else found
    return found[0] if len(found) == 1 else None


def platform_course(deployment: Deployment, lti_id: str) -> Course | None:
    return deployment.courses.select_related("school_class").filter(lti_id=lti_id).first()


def same_site(deployment: Deployment) -> list[Deployment]:
    """The installs that know people by the same ids. Open edX makes one for each component.

    Any server can call itself by another's issuer, so its keys must come from the same host too.
    """
    platform = deployment.platform
    host = urlsplit(platform.keyset_url).netloc
    others = Deployment.objects.filter(platform__issuer=platform.issuer, is_allowed=True)
    return [
        each
        for each in others.select_related("platform")
        if urlsplit(each.platform.keyset_url).netloc == host
    ]


def platform_teacher(deployment: Deployment, subject: str) -> Teacher | None:
    """An administrator is known only at an install that they have linked themselves."""
    accounts = PlatformAccount.objects.filter(subject=subject, student=None)
    elsewhere = accounts.filter(
        deployment__in=same_site(deployment), teacher__is_administrator=False
    )
    found = accounts.filter(deployment=deployment).first() or elsewhere.order_by("pk").first()
    return found.teacher if found else None


def platform_students(deployment: Deployment, subjects: Collection[str]) -> dict[str, Student]:
    accounts = PlatformAccount.objects.filter(
        deployment__in=same_site(deployment), subject__in=subjects
    )
    # The install's own come last, and so count.
    in_order = sorted(
        accounts.select_related("student__school_class"),
        key=lambda each: each.deployment_id == deployment.pk,
    )
    return {each.subject: each.student for each in in_order if each.student}


def classes_for_course(teacher: Teacher, deployment: Deployment) -> SchoolClassQuerySet:
    """Only its owner can share a class with a course, and a copy cannot take its original's."""
    return teacher.classes.current().exclude(courses__deployment=deployment)


def course(request: HttpRequest, course_id: int) -> Course:
    own = Course.objects.filter(school_class__in=classes(request))
    return get_object_or_404(
        own.select_related("school_class", "deployment__platform"), pk=course_id
    )


def course_link(request: HttpRequest, link_id: int) -> CourseLink:
    own = CourseLink.objects.filter(course__school_class__in=classes(request))
    links = own.exclude(assignment=None).select_related("course__deployment__platform")
    return get_object_or_404(links, pk=link_id)
