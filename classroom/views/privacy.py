from django.conf import settings
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from classroom.views.student.language import speak_to_newcomer


@login_not_required
def privacy(request: HttpRequest) -> HttpResponse:
    """What is stored and why, as this server is set up."""
    speak_to_newcomer(request)
    context = {
        "days": settings.RETENTION_DAYS,
        "is_encrypted": request.is_secure() or settings.PUBLIC_URL.startswith("https:"),
    }
    return render(request, "classroom/privacy.html", context)
