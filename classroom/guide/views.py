from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import get_language

from classroom.guide import pages


def page(request: HttpRequest, page_name: str = pages.NAMES[0]) -> HttpResponse:
    if page_name not in pages.NAMES:
        raise Http404
    every_page = {name: pages.page(name, get_language()) for name in pages.NAMES}
    context = {"page": every_page[page_name], "pages": every_page.values()}
    return render(request, "classroom/guide/page.html", context)


def picture(request: HttpRequest, picture_name: str) -> HttpResponse:
    path = settings.DOCS_ROOT / "images" / f"{picture_name}.png"
    if not path.is_file():
        raise Http404
    return HttpResponse(path.read_bytes(), content_type="image/png")
