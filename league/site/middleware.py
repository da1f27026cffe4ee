from collections.abc import Callable

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from league.importing.limits import MAX_UPLOAD_BYTES, MEGABYTE

Handler = Callable[[HttpRequest], HttpResponse]


def refuse_huge_requests(get_response: Handler) -> Handler:
    """Django would write an upload of any size to disk before a form could refuse it."""

    def middleware(request: HttpRequest) -> HttpResponse:
        length = str(request.META.get("CONTENT_LENGTH", ""))
        if length.isdecimal() and float(length) > settings.DATA_UPLOAD_MAX_MEMORY_SIZE:
            return render(request, "site/too_large.html", {"limit": MAX_UPLOAD_BYTES // MEGABYTE}, status=413)
        return get_response(request)

    return middleware
