from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _

from analytics.coach import avatars, badges
from analytics.coach.progress import progress_of
from analytics.reports.games_played import played
from classroom import access
from classroom.classes.actions.preferences import set_avatar
from classroom.common import attendance
from classroom.common.errors import CannotDo
from classroom.models import SignIn
from classroom.pages.student_requests import activity, for_student


@for_student
def my_badges(request: HttpRequest, current: SignIn) -> HttpResponse:
    """A post of `choice` also changes that part of their avatar."""
    student = current.student
    if attendance.person(current.class_session, student).partner:
        raise CannotDo(_("Your progress is just for you. Look when you have a device to yourself."))
    deeds = badges.Deeds(progress_of(student), played(access.own_ended_seats(current)))
    reasoning = badges.earnings(badges.FOR_REASONING, deeds)
    sticking = badges.earnings(badges.FOR_STICKING_AT_IT, deeds)
    prizes = [each.badge.prize for each in (*reasoning, *sticking) if each.is_earned]
    choices = {each.key: each for each in avatars.choices_with(prizes)}
    look, picked = student.avatar or avatars.FIRST_LOOK, request.POST.get("choice")
    if picked is not None:
        if picked not in choices:
            raise CannotDo(_("Earn its badge first."))
        look = choices[picked].applied_to(look)
        set_avatar(current, look)
    context = {
        "name": student.label,
        "look": look,
        "picked": picked,
        "choices": [{"choice": each, "look": each.applied_to(look)} for each in choices.values()],
        "deeds": deeds,
        "groups": [
            (title, [(each, each.badge.prize.applied_to(look)) for each in group])
            for title, group in (
                (_("For reasoning"), reasoning),
                (_("For sticking at it"), sticking),
            )
        ],
    }
    return activity(request, "analytics/coach/badges.html", context)
