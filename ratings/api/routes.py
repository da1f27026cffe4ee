"""The API's own URL configuration, and how it reports errors."""

from functools import cache
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.urls import path
from ninja import NinjaAPI
from ninja.errors import ValidationError

from ratings.api import competitors, events, leagues, standings
from ratings.api.reference import reference_page

api = NinjaAPI(
    title="Club League API",
    description="Everything on the public pages, as JSON. It is read-only and needs no key.",
    openapi_url=None,
    urls_namespace="api",
)
for module in (leagues, standings, events, competitors):
    api.add_router("", module.router)


@api.exception_handler(Http404)
def _not_found(request: HttpRequest, error: Exception) -> HttpResponse:
    """Left to `urls.serve`, which also answers for leagues and addresses that do not exist."""
    raise error


@api.exception_handler(ValidationError)
def _invalid(request: HttpRequest, error: Any) -> HttpResponse:
    causes = [f"{each['loc'][-1]}: {each['msg']}." for each in error.errors]
    return JsonResponse({"detail": " ".join(causes)}, status=422)


@cache
def openapi() -> dict[str, Any]:
    schema = dict(api.get_openapi_schema(path_prefix="/api/"))
    # HEAD is answered wherever GET is, and needs no entry of its own.
    schema["paths"] = {address: {"get": methods["get"]} for address, methods in schema["paths"].items()}
    return schema


urlpatterns = [
    path("api", lambda request: reference_page(openapi())),
    path("api/openapi.json", lambda request: JsonResponse(openapi())),
    path("api/", api.urls),
]
