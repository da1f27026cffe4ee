"""Who may run which league. A superuser runs them all; other staff, those that list them as organisers."""

from typing import cast

from django.contrib.auth.models import User
from django.db.models import Model, QuerySet
from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404

from league.models import Contest, Entry, League, Result

# The way to its league, for each model that does not name one itself.
_LEAGUE_PATHS: dict[type[Model], str] = {
    Entry: "season__league",
    Contest: "event__league",
    Result: "contest__event__league",
}


def organiser(request: HttpRequest) -> User:
    """The admin lets no one in who has not signed in."""
    return cast(User, request.user)


def leagues_of(request: HttpRequest) -> QuerySet[League]:
    user = organiser(request)
    if not (user.is_active and user.is_staff):
        return League.objects.none()
    return League.objects.all() if user.is_superuser else League.objects.filter(organisers=user)


def league_or_404(request: HttpRequest, slug: str) -> League:
    """Someone else's league looks just like one that does not exist."""
    return get_object_or_404(leagues_of(request), slug=slug.replace("\0", " "))


def league_holding(request: HttpRequest, model: type[Model], pk: int) -> League:
    holder = model._base_manager.filter(pk=pk).values(_LEAGUE_PATHS.get(model, "league"))
    return get_object_or_404(leagues_of(request), pk__in=holder)


def rows_of[M: Model](league: League, model: type[M]) -> QuerySet[M]:
    return model._default_manager.filter(**{_LEAGUE_PATHS.get(model, "league"): league})


def row_or_404[M: Model](league: League, model: type[M], pk: object) -> M:
    try:
        return get_object_or_404(rows_of(league, model), pk=int(str(pk)))
    except ValueError:
        raise Http404 from None
