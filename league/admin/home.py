"""A league's home screen."""

from django.http import HttpRequest, HttpResponse

from league.admin import desk
from league.admin.desk import desk_view, render_desk
from league.models import League


@desk_view("", name="desk")
def home(request: HttpRequest, league: League) -> HttpResponse:
    panels = [panel(request, league) for _, panel in desk.panels]
    return render_desk(request, league, "admin/desk/home.html", title=league.name, panels=panels)
