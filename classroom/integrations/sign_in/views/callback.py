"""Where the provider sends everybody back to."""

from django.contrib.auth.decorators import login_not_required
from django.http import Http404, HttpRequest, HttpResponse
from django.utils import translation
from django.utils.translation import gettext as _
from django.views.decorators.http import require_GET

from classroom import access
from classroom.common.errors import CannotDo
from classroom.integrations.sign_in import attempts
from classroom.integrations.sign_in.attempts import Purpose
from classroom.integrations.sign_in.views import pages, set_up, students, teachers


@login_not_required
@require_GET
def back_from_provider(request: HttpRequest) -> HttpResponse:
    attempt = attempts.take(request)
    if attempt is None or attempt.teacher_id != request.user.pk:
        problem = CannotDo(_("That sign-in is too old, or has been used already."))
        return pages.failed(request, problem, Purpose.STUDENT, {})
    translation.activate(attempt.language)
    is_test = attempt.purpose == Purpose.TEST
    provider = access.provider_to_set_up(request) if is_test else access.provider_in_use()
    if provider is None:
        raise Http404
    try:
        proof = attempts.finish(request, provider, attempt)
        match attempt.purpose:
            case Purpose.TEST:
                return set_up.passed(request, provider, proof)
            case Purpose.LINK:
                return teachers.finish_link(request, proof)
            case Purpose.TEACHER:
                return teachers.log_in(request, proof, attempt.query)
            case _:
                return students.ask_who_it_is(request, proof, attempt.query)
    except CannotDo as problem:
        return pages.failed(request, problem, attempt.purpose, attempt.query)
