from django.conf import settings
from django.contrib.auth import login
from django.contrib.auth.decorators import login_not_required
from django.core import signing
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect

from classroom.demo import school
from classroom.models import Teacher


@login_not_required
def enter(request: HttpRequest, token: str) -> HttpResponse:
    """Logs in by the link that the demo prints. A real school has no such way in."""
    if not settings.IS_DEMO:
        raise Http404
    try:
        teacher = get_object_or_404(Teacher, pk=signing.loads(token, salt=school.SALT))
    except signing.BadSignature as error:
        raise Http404 from error
    login(request, teacher)
    first = teacher.classes.order_by("pk").first()
    return redirect("class-progress", first.pk) if first else redirect("classes")
