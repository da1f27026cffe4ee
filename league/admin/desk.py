"""A league's desk: its own screens, under /admin/desk/<league>/, and the panels of its home screen."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from typing import Any
from urllib.parse import urlencode

from django.contrib import admin, messages
from django.core.paginator import Page, Paginator
from django.db.models import Model, QuerySet
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.urls import URLPattern, path, reverse
from django.utils.html import format_html
from django.utils.text import capfirst

from league.admin.access import league_or_404
from league.models import Club, Competitor, Contest, DistinctClubs, DistinctCompetitors, Event, League
from league.writing.journal import RefusedError

Panel = Callable[[HttpRequest, League], str]
Link = tuple[str, str]  # a label and an address
RowTools = Callable[[League, Any], Iterable[Link]]

# The order of the panel that says whether ratings are current, which is also shown after publishing.
RATINGS_PANEL = 20

urlpatterns: list[URLPattern] = []
panels: list[tuple[int, Panel]] = []
# The label and URL name of each screen that the home screen links to.
tools: list[tuple[str, str]] = []
_row_tools: dict[type[Model], list[RowTools]] = defaultdict(list)


def desk_view[View: Callable[..., HttpResponseBase]](
    route: str, *, name: str, tool: str = ""
) -> Callable[[View], View]:
    """Serve `view(request, league, **parts)` to that league's organisers. `tool` labels a link to it."""

    def register(view: View) -> View:
        def scoped(request: HttpRequest, league_slug: str, **parts: Any) -> HttpResponseBase:
            league = league_or_404(request, league_slug)
            try:
                return view(request, league, **parts)
            except RefusedError as refusal:
                messages.error(request, str(refusal))
                return redirect(desk_url(league))

        guarded = admin.site.admin_view(scoped)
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


def row_tools(*models: type[Model]) -> Callable[[RowTools], RowTools]:
    """Put the links that `links(league, row)` yields above the form for a row of any of these models."""

    def register(links: RowTools) -> RowTools:
        for model in models:
            _row_tools[model].append(links)
        return links

    return register


def tools_for(league: League, row: Model) -> list[Link]:
    return [link for links in _row_tools[type(row)] for link in links(league, row)]


def nouns(league: League, model: type[Model]) -> tuple[str, str]:
    """What the league's sport calls one of these, and several."""
    words = league.preset.words
    own: dict[type[Model], tuple[str, str]] = {
        Competitor: (words.competitor, words.competitors),
        Club: (words.club, words.clubs),
        Event: (words.event, words.events),
        Contest: (words.contest, words.contests),
        **dict.fromkeys(
            (DistinctCompetitors, DistinctClubs), ("“not the same” answer", "“not the same” answers")
        ),
    }
    one, many = own.get(model, (model._meta.verbose_name, model._meta.verbose_name_plural))
    return str(one), str(many)


def desk_url(league: League, name: str = "desk", *parts: object) -> str:
    return reverse(f"admin:{name}", args=[league.slug, *parts])


def list_url(league: League, model: type[Model], view: str = "changelist", **filters: object) -> str:
    """The list of a league's rows, or with `view="add"` the form for a new one."""
    address = reverse(f"admin:league_{model._meta.model_name}_{view}")
    return f"{address}?{urlencode({'league': league.slug, **filters})}"


def edit_url(row: Model) -> str:
    return reverse(f"admin:league_{row._meta.model_name}_change", args=[row.pk])


def list_link(league: League, model: type[Model], **filters: Any) -> Link:
    return capfirst(nouns(league, model)[1]), list_url(league, model, **filters)


def page_of(request: HttpRequest, rows: QuerySet[Any], size: int) -> Page:
    """For admin/desk/pages.html."""
    return Paginator(rows, size).get_page(request.GET.get("page"))


def report_change(request: HttpRequest, league: League, since: int) -> None:
    """Tell the organiser what they have done since revision `since`, and offer to undo it."""
    made = league.changes.filter(revision__gt=since, user=request.user.pk).defer("steps").first()
    if made is None:
        messages.info(request, "Nothing was changed.")
    elif made.undoable:
        undo = desk_url(league, "undo", made.pk)
        messages.success(request, format_html('{}. <a href="{}">Undo</a>', made.summary, undo))
    else:
        messages.success(request, f"{made.summary}.")


def desk_context(league: League) -> dict[str, Any]:
    return {"league": league, "words": league.preset.words}


def render_desk(
    request: HttpRequest, league: League, template: str, *, title: str, status: int = 200, **context: Any
) -> HttpResponse:
    """Render a template that extends admin/desk/base.html."""
    context = {**admin.site.each_context(request), **desk_context(league), "title": title, **context}
    return render(request, template, context, status=status)
