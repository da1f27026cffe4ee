"""How far an organiser's upload has got. It is kept in a file, as SQLite is locked while publishing."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress

from django.conf import settings
from django.core.cache.backends.filebased import FileBasedCache
from django.http import HttpRequest, JsonResponse

from league.admin.desk import desk_view
from league.models import League
from league.planning.checking import Report


def _reports() -> FileBasedCache:
    return FileBasedCache(str(settings.DATA_DIR / "progress"), {})


def _key(request: HttpRequest, league: League) -> str:
    return f"{league.pk}-{request.user.pk}"


@contextmanager
def reporting(request: HttpRequest, league: League) -> Iterator[Report]:
    key = _key(request, league)

    def report(stage: str, done: int, total: int) -> None:
        # The work matters more than the report of it.
        with suppress(OSError):
            _reports().set(key, {"stage": stage, "done": done, "total": total})

    try:
        yield report
    finally:
        with suppress(OSError):
            _reports().delete(key)


@desk_view("upload/progress/", name="upload-progress")
def progress(request: HttpRequest, league: League) -> JsonResponse:
    return JsonResponse(_reports().get(_key(request, league), {}))
