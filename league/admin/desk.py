"""A league's desk: its own screens, under /admin/desk/<league>/, and the panels of its home screen."""

from collections.abc import Callable
from typing import Any, TypeVar
from urllib.parse import urlencode

from django.contrib import admin, messages
from django.db.models import Model
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.urls import URLPattern, path, reverse

from league.admin.access import league_or_404
from league.models import League
from league.writing.journal import RefusedError

View = TypeVar("View", bound=Callable[..., HttpResponseBase])
Panel = Callable[[HttpRequest, League], str]

urlpatterns: list[URLPattern] = []
panels: list[tuple[int, Panel]] = []
# The label and URL name of each screen that the home screen links to.
tools: list[tuple[str, str]] = []


def desk_view(route: str, *, name: str, tool: str = "") -> Callable[[View], View]:
    """Serve `view(request, league, **parts)` to that league's organisers. `tool` labels a link to it."""

    def register(view: View) -> View:
        def scoped(request: HttpRequest, league_slug: str, **parts: Any) -> HttpResponseBase:
            league = league_or_404(request, league_slug)
            try:
                return view(request, league, **parts)
            except RefusedError as refusal:
                messages.error(request, str(refusal))
                return redirect(desk_url(league))

        guarded = admin.site.admin_view(scoped)  # type: ignore[type-var]
        urlpatterns.append(path(f"desk/<slug:league_slug>/{route}", guarded, name=name))
        if tool:
            tools.append((tool, name))
        return view

    return register


def desk_panel(order: int) -> Callable[[Panel], Panel]:
    """Put the HTML that `panel(request, league)` renders on the home screen, lowest `order` first."""

    def register(panel: Panel) -> Panel:
        panels.append((order, panel))
        panels.sort(key=lambda each: each[0])
        return panel

    return register


def desk_url(league: League, name: str = "desk", *parts: object) -> str:
    return reverse(f"admin:{name}", args=[league.slug, *parts])


def list_url(league: League, model: type[Model], view: str = "changelist", **filters: object) -> str:
    """The list of a league's rows, or with `view="add"` the form for a new one."""
    address = reverse(f"admin:league_{model._meta.model_name}_{view}")
    return f"{address}?{urlencode({'league': league.slug, **filters})}"


def edit_url(row: Model) -> str:
    return reverse(f"admin:league_{row._meta.model_name}_change", args=[row.pk])


def desk_context(league: League) -> dict[str, Any]:
    return {"league": league, "words": league.preset.words}


def render_desk(
    request: HttpRequest, league: League, template: str, *, title: str, status: int = 200, **context: Any
) -> HttpResponse:
    """Render a template that extends admin/desk/base.html."""
    context = {**admin.site.each_context(request), **desk_context(league), "title": title, **context}
    return render(request, template, context, status=status)
