"""The way in. django-ninja is imported by the first API request, so commands and workers never load it."""

from django.core.exceptions import BadRequest
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.urls import re_path, resolve
from django.utils.translation import gettext as _
from django.views.decorators.csrf import csrf_exempt

from league.models import League
from ratings.pages.page import Page
from ratings.pages.serving import Kept, check_query, serve_kept

METHODS = ("GET", "HEAD", "OPTIONS")
OPEN_TO_ALL = {
    "Access-Control-Allow-Origin": "*",
    "Access-Control-Allow-Methods": ", ".join(METHODS),
    "Access-Control-Allow-Headers": "If-None-Match",
    "Access-Control-Expose-Headers": "ETag",
    "Allow": ", ".join(METHODS),
}


class LeagueRequest(HttpRequest):
    """What an endpoint under /leagues/{league} is given."""

    page: Page


@csrf_exempt
def serve(request: LeagueRequest) -> HttpResponse:
    try:
        response = _answer(request)
    except Http404:
        response = JsonResponse({"detail": _("There is nothing at this address.")}, status=404)
    except BadRequest as error:
        response = JsonResponse({"detail": str(error)}, status=400)
    for name, value in OPEN_TO_ALL.items():
        response[name] = value
    return response


def _answer(request: LeagueRequest) -> HttpResponse:
    if request.method not in METHODS:
        return JsonResponse({"detail": _("The API is read-only.")}, status=405)
    if request.method == "OPTIONS":
        return HttpResponse(status=204)
    if "\0" in request.path_info:
        raise Http404
    match = resolve(request.path_info.removesuffix("/"), "ratings.api.routes")

    def call() -> HttpResponse:
        response: HttpResponse = match.func(request, **match.kwargs)
        return response

    def build(league: League) -> HttpResponse:
        request.page = Page(request, league)
        return call()

    if "league" in match.kwargs:
        return serve_kept(request, match.kwargs["league"], build)
    check_query(request)
    response = call()
    return Kept.of(response).answer(request) if response.status_code == 200 else response


urlpatterns = [re_path(r"^api(?:/|$)", serve)]
