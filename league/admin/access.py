"""Who may run which league. A superuser runs them all; other staff, those that list them as organisers."""

from typing import cast

from django.contrib.auth.models import User
from django.db.models import QuerySet
from django.http import HttpRequest
from django.shortcuts import get_object_or_404

from league.models import League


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
    return get_object_or_404(leagues_of(request), slug=slug)
