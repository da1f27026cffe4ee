"""The admin, arranged by league rather than by table."""

from typing import Any

from django.contrib import admin
from django.http import HttpRequest
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.urls import URLPattern, URLResolver

from league.admin import desk
from league.admin.access import leagues_of


class DeskSite(admin.AdminSite):
    site_header = site_title = "Club League"
    enable_nav_sidebar = False

    def get_urls(self) -> list[URLPattern | URLResolver]:
        return [*desk.urlpatterns, *super().get_urls()]

    def index(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> Any:
        leagues = list(leagues_of(request))
        if len(leagues) == 1:
            return redirect(desk.desk_url(leagues[0]))
        context = {**self.each_context(request), "title": "Your leagues", "leagues": leagues}
        return TemplateResponse(request, "admin/desk/leagues.html", context)
