"""Whether a league's ratings are current, on its home screen."""

import logging

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.loader import render_to_string
from django.views.decorators.http import require_POST

from league.admin.desk import RATINGS_PANEL, desk_panel, desk_url, desk_view
from league.models import League
from ratings.engine.freshness import freshness, rating_warnings
from ratings.engine.recompute import recompute

logger = logging.getLogger(__name__)


@desk_panel(RATINGS_PANEL)
def status_panel(request: HttpRequest, league: League) -> str:
    context = {"league": league, "freshness": freshness(league), "warnings": rating_warnings(league)}
    return render_to_string("admin/desk/panels/ratings.html", context, request)


@desk_view("rate/", name="rate_now")
@require_POST
def rate_now(request: HttpRequest, league: League) -> HttpResponse:
    """Here and now, because a worker that has stopped is the likeliest reason to ask."""
    try:
        recompute(league.pk, everything=True)
    except Exception:
        # The cause has been recorded, and the home screen shows it.
        logger.exception("League %s could not be rated", league.slug)
    return redirect(desk_url(league))
