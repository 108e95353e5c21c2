from django.http import HttpResponse
from django.utils.http import content_disposition_header


def as_download(response: HttpResponse, file_name: str) -> HttpResponse:
    response["Content-Disposition"] = content_disposition_header(True, file_name) or ""
    return response
