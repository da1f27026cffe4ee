"""The home screen's first panel: the ways to upload, and the drafts waiting."""

from django.http import HttpRequest
from django.template.loader import render_to_string

from league.admin.desk import desk_panel
from league.models import League, Upload

MOST_LISTED = 20


@desk_panel(10)
def uploads_panel(request: HttpRequest, league: League) -> str:
    waiting = league.uploads.filter(state=Upload.State.DRAFT)
    drafts = waiting.select_related("user").defer("answers", "columns")[:MOST_LISTED]
    context = {"league": league, "drafts": drafts, "older": max(waiting.count() - MOST_LISTED, 0)}
    return render_to_string("admin/uploads/panel.html", context, request)
