"""The stock model admin, confined to one league for each request and speaking its sport's words."""

import copy
from collections.abc import Callable, Mapping
from typing import Any, Self

from django.contrib import admin
from django.core.exceptions import BadRequest
from django.db.models import Model, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import URLPattern, path
from django.utils.text import capfirst

from league.admin.access import league_holding, league_or_404, leagues_of, row_or_404, rows_of
from league.admin.desk import Link, desk_context, edit_url, list_link, list_url, nouns
from league.admin.lists import RowList
from league.models import League


class OpenToOrganisers:
    """Access goes by league, so Django's permissions on whole tables play no part."""

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return True

    has_add_permission = has_change_permission = has_delete_permission = has_view_permission


class ScopedAdmin(OpenToOrganisers, admin.ModelAdmin):
    """Each request is served by a copy that knows its league: the row's own, or the one in `?league=`."""

    league: League
    # Address parameters that narrow the list to another row's, each with the path to that row.
    parent_paths: Mapping[str, str] = {}
    parents: dict[str, Model]
    loaded_revision: int

    change_list_template = "admin/desk/row_list.html"
    list_per_page = 100
    list_max_show_all = 0
    show_full_result_count = False
    show_facets = admin.ShowFacets.NEVER
    view_on_site = False

    def get_urls(self) -> list[URLPattern]:
        routes = {
            "changelist": "",
            "add": "add/",
            "change": "<int:object_id>/change/",
            "delete": "<int:object_id>/delete/",
        }
        return [
            path(route, self._scoped(f"{view}_view"), name=f"league_{self.opts.model_name}_{view}")
            for view, route in routes.items()
        ]

    def _scoped(self, view: str) -> Callable[..., HttpResponse]:
        def serve(request: HttpRequest, object_id: int | None = None) -> Any:
            if object_id is not None:
                league = league_holding(request, self.model, object_id)
                return getattr(self._within(league, {}), view)(request, str(object_id))
            if "league" in request.GET:
                league = league_or_404(request, request.GET["league"])
            elif len(leagues := leagues_of(request)) == 1:
                league = leagues[0]
            else:
                return redirect("admin:index")
            return getattr(self._within(league, request.GET), view)(request)

        return self.admin_site.admin_view(serve)

    def _within(self, league: League, query: Mapping[str, Any]) -> Self:
        scoped = copy.copy(self)
        scoped.league, scoped.loaded_revision, scoped.opts = league, league.revision, copy.copy(self.opts)
        scoped.opts.verbose_name, scoped.opts.verbose_name_plural = nouns(league, self.model)
        scoped.parents = {
            name: row_or_404(league, self.opts.apps.get_model("league", name), query[name])
            for name in self.parent_paths
            if name in query
        }
        return scoped

    def get_queryset(self, request: HttpRequest) -> QuerySet[Any]:
        within = {self.parent_paths[name]: row for name, row in self.parents.items()}
        return rows_of(self.league, self.model).filter(**within)

    def get_changelist(self, request: HttpRequest, **kwargs: Any) -> type[RowList]:
        return RowList

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        return any(lookup == getattr(each, "parameter_name", None) for each in self.list_filter)

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        if not all(pk.isdecimal() and len(pk) < 19 for pk in request.POST.getlist("_selected_action")):
            raise BadRequest("Rows are chosen by their numbers.")
        context = {
            **desk_context(self.league),
            "title": capfirst(self.opts.verbose_name_plural),
            "subtitle": ", ".join(map(str, self.parents.values())),
            "trail": [link for row in self.parents.values() for link in self.trail_through(row)],
            "tools": self.list_tools(),
        }
        return super().changelist_view(request, context)

    def list_tools(self) -> list[Link]:
        """The buttons above the list."""
        within = {name: row.pk for name, row in self.parents.items()}
        return [(f"Add {self.opts.verbose_name}", list_url(self.league, self.model, "add", **within))]

    def trail_through(self, row: Model) -> list[Link]:
        return [list_link(self.league, type(row)), (str(row), edit_url(row))]
