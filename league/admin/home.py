"""A league's home screen."""

from django.db.models import Exists, OuterRef, Q
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils import timezone

from league.admin import desk
from league.admin.desk import desk_context, desk_panel, desk_url, desk_view, edit_url, list_link, render_desk
from league.admin.events import results_link
from league.admin.layouts import layout_of
from league.models import Category, Club, Competitor, Contest, Entry, Event, League, Result, Season

SHOWN = 4


@desk_view("", name="desk")
def home(request: HttpRequest, league: League) -> HttpResponse:
    panels = [panel(request, league) for _, panel in desk.panels]
    return render_desk(request, league, "admin/desk/home.html", title=league.name, panels=panels)


@desk_panel(30)
def seasons_panel(request: HttpRequest, league: League) -> str:
    """The latest season, and the one before while it is still to be closed."""
    latest = list(league.seasons.reverse()[:2])
    shown = latest[:1] + [season for season in latest[1:] if not season.closed]
    seasons = [(season, edit_url(season), desk.tools_for(league, season)) for season in shown]
    return render_to_string("admin/desk/panels/seasons.html", {**desk_context(league), "seasons": seasons})


@desk_panel(50)
def recent_panel(request: HttpRequest, league: League) -> str:
    # A race with a slip in its date is among the likeliest to need correcting.
    timed = Result.objects.filter(contest__event=OuterRef("pk"), seconds__isnull=False)
    held = league.events.filter(Q(date__lte=timezone.localdate()) | Exists(timed)).order_by("-date", "-id")
    context = {
        "events": [(event, results_link(league, event)[1]) for event in held[:SHOWN]],
        "all_events": desk.list_url(league, Event),
        "new_event": desk.list_url(league, Event, "add"),
        "changes": league.changes.defer("steps").order_by("-revision")[:SHOWN],
    }
    return render_to_string("admin/desk/panels/recent.html", {**desk_context(league), **context})


@desk_panel(90)
def links_panel(request: HttpRequest, league: League) -> str:
    contests = [Contest] if layout_of(league).contest else []
    clubs = [Club] if league.preset.competitors_are_people else []
    models = [Event, *contests, Result, Competitor, *clubs, Category, Season, Entry]
    context = {
        "lists": [list_link(league, model) for model in models],
        "tools": [(label, desk_url(league, name)) for label, name in desk.tools],
    }
    return render_to_string("admin/desk/panels/links.html", {**desk_context(league), **context}, request)
