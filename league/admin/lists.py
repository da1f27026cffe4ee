"""The pieces of a list of one league's rows."""

from bisect import bisect_left, bisect_right
from collections.abc import Mapping
from functools import cached_property
from itertools import accumulate
from typing import Any

from django.contrib import admin
from django.contrib.admin.options import IncorrectLookupParameters
from django.contrib.admin.views.main import ChangeList
from django.core.paginator import Page, Paginator
from django.db.models import Count, Q, QuerySet
from django.http import HttpRequest

from league.admin.access import row_or_404
from league.models import Contest, Season

RESULT_DAY = "contest__event__date"


class RowList(ChangeList):
    """The league and the parent row say where the list is, so they outlast searches and cleared filters."""

    model_admin: Any

    def get_filters_params(self, params: Any = None) -> dict[str, Any]:
        fixed = {"league", *self.model_admin.parent_paths}
        return {key: value for key, value in super().get_filters_params(params).items() if key not in fixed}

    def get_results(self, request: HttpRequest) -> None:
        self.opts = self.model_admin.opts
        try:
            super().get_results(request)
        except IncorrectLookupParameters:  # a page past the end, for which Django would drop the league
            self.page_num = 1
            super().get_results(request)
        if not self.multi_page:  # which the stock list would fetch without its paginator
            self.result_list = self.paginator.page(1).object_list


class ResultsByDay(Paginator):
    """Pages of results, latest day first. Each reads only its own days, and sorts no row before them."""

    object_list: Any

    @cached_property
    def _days(self) -> list[tuple[Any, int]]:
        return list(
            self.object_list.values_list(RESULT_DAY).annotate(size=Count("*")).order_by(f"-{RESULT_DAY}")
        )

    @cached_property
    def count(self) -> int:
        return sum(size for _, size in self._days)

    def page(self, number: Any) -> Page:
        number = self.validate_number(number)
        if not self.count:
            return Page(self.object_list.none(), number, self)
        start, stop = (number - 1) * self.per_page, min(number * self.per_page, self.count)
        day_starts = [0, *accumulate(size for _, size in self._days)]
        first, last = bisect_right(day_starts, start) - 1, bisect_left(day_starts, stop) - 1
        days = [day for day, _ in self._days[first : last + 1]]
        rows = self.object_list.filter(contest__in=Contest.objects.filter(event__date__in=days))
        return Page(rows[start - day_starts[first] : stop - day_starts[first]], number, self)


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
