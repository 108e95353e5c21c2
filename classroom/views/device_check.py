from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render


@login_not_required
def device_check(request: HttpRequest) -> HttpResponse:
    """The test page that a teacher opens on a student's device."""
    return render(request, "classroom/device_check.html")
