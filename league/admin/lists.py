"""The pieces of a list of one league's rows."""

from collections.abc import Mapping
from typing import Any

from django.contrib import admin
from django.contrib.admin.views.main import ChangeList
from django.db.models import Q, QuerySet
from django.http import HttpRequest

from league.admin.access import row_or_404
from league.models import Season


class RowList(ChangeList):
    """The league and the parent row say where the list is, so they outlast searches and cleared filters."""

    model_admin: Any

    def get_filters_params(self, params: Any = None) -> dict[str, Any]:
        fixed = {"league", *self.model_admin.parent_paths}
        return {key: value for key, value in super().get_filters_params(params).items() if key not in fixed}

    def get_results(self, request: HttpRequest) -> None:
        self.opts = self.model_admin.opts
        super().get_results(request)


class SeasonFilter(admin.SimpleListFilter):
    title = parameter_name = "season"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        self.league = model_admin.league
        return list(self.league.seasons.reverse().values_list("pk", "name"))

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        chosen = self.value()
        return queryset.filter(season=row_or_404(self.league, Season, chosen)) if chosen else queryset


def state_filter(states: Mapping[str, tuple[str, Q]]) -> type[admin.SimpleListFilter]:
    """A filter with a label and a condition for each of its values."""

    class StateFilter(admin.SimpleListFilter):
        title = parameter_name = "state"

        def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
            return [(value, label) for value, (label, _) in states.items()]

        def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
            return queryset.filter(states.get(self.value() or "", ("", Q()))[1])

    return StateFilter
