"""The admin, arranged by league rather than by table."""

from typing import Any

from django.contrib import admin
from django.http import HttpRequest
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.urls import URLPattern, URLResolver

from league.admin import desk
from league.admin.access import leagues_of

# Stock views that look up any table, and so know nothing of leagues.
_UNSCOPED = {"autocomplete", "view_on_site"}


class DeskSite(admin.AdminSite):
    site_header = site_title = "Club League"
    enable_nav_sidebar = False

    def get_urls(self) -> list[URLPattern | URLResolver]:
        stock = [url for url in super().get_urls() if getattr(url, "name", None) not in _UNSCOPED]
        return [*desk.urlpatterns, *stock]

    def get_app_list(self, request: HttpRequest, app_label: str | None = None) -> list[Any]:
        return []

    def index(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> Any:
        leagues = list(leagues_of(request))
        if not leagues:
            return redirect("admin:new_league")
        if len(leagues) == 1:
            return redirect(desk.desk_url(leagues[0]))
        context = {**self.each_context(request), "title": "Your leagues", "leagues": leagues}
        return TemplateResponse(request, "admin/desk/leagues.html", context)

    def app_index(self, request: HttpRequest, app_label: str, extra_context: Any = None) -> Any:
        return redirect("admin:index")
