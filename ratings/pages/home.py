"""The site's home page: its leagues."""

from django.db.models import OuterRef, Subquery
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from league.models import Event, League
from ratings.pages.branding import theme_colours
from ratings.pages.frame import logo_url
from ratings.reports.schedule import HAS_RESULTS


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    held = Event.objects.filter(
        HAS_RESULTS,
        league=OuterRef("pk"),
        cancelled=False,
    )
    leagues = League.objects.annotate(latest=Subquery(held.order_by("-date").values("date")[:1]))
    cards = [
        {"league": league, "logo": logo_url(league), "ink": theme_colours(league.colour[1:])["on-brand"]}
        for league in leagues
    ]
    return HttpResponse(render_to_string("pages/home.html", {"title": _("Leagues"), "cards": cards}))
