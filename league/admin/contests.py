"""Debates, matches and games, each corrected together with its results."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from django.contrib import admin
from django.db.models import Prefetch, Q, QuerySet
from django.http import HttpRequest
from django.utils.text import Truncator, capfirst

from league.admin.access import rows_of
from league.admin.desk import Link, list_link, row_tools
from league.admin.events import results_link
from league.admin.layouts import layout_of
from league.admin.result_forms import ContestResults, ResultFields, result_fields
from league.admin.results import PartOfEvent, named_like, outcome_text
from league.admin.rows import RowInline
from league.importing.names import tidy_name
from league.models import Contest, League, Result

# A bigger contest is corrected from its list, one result at a time.
MAX_INLINE_RESULTS = 40


class ResultsInline(RowInline):
    model = Result
    form = ResultFields
    formset = ContestResults
    fk_name = "contest"
    ordering = ["side", "id"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Any]:
        return super().get_queryset(request).select_related("competitor", "contest__event")

    def get_fields(self, request: HttpRequest, obj: Any = None) -> list[Any]:
        return result_fields(self.league)

    def get_extra(self, request: HttpRequest, obj: Any = None, **kwargs: Any) -> int:
        return 0 if obj else layout_of(self.league).rows

    def get_max_num(self, request: HttpRequest, obj: Any = None, **kwargs: Any) -> int:
        return self.league.preset.sides or MAX_INLINE_RESULTS


@admin.register(Contest)
class ContestAdmin(PartOfEvent):
    parent_paths = {"event": "event"}
    results_path = "contest"
    list_display = list_display_links = ("title", "sides")
    sortable_by = ()

    def get_fields(self, request: HttpRequest, obj: Any = None) -> list[Any]:
        return ["event", *layout_of(self.league).contest]

    def get_inlines(self, request: HttpRequest, obj: Any) -> list[Any]:
        small = obj is None or not obj.pk or obj.results.count() <= MAX_INLINE_RESULTS
        return [ResultsInline] if small and layout_of(self.league).contest else []

    def get_queryset(self, request: HttpRequest) -> QuerySet[Any]:
        results = Result.objects.select_related("competitor").order_by("side", "id")
        shown = Prefetch("results", results[:MAX_INLINE_RESULTS], to_attr="shown")
        return super().get_queryset(request).select_related("event").prefetch_related(shown)

    def get_ordering(self, request: HttpRequest) -> list[Any]:
        return ["order", "id"] if self.parents else ["-id"]

    @admin.display(description="Name")
    def title(self, contest: Contest) -> str:
        own = ", ".join(filter(None, [contest.round, contest.name]))
        return (own or capfirst(str(self.opts.verbose_name))) if self.parents else str(contest)

    def sides(self, contest: Any) -> str:
        sides: dict[int, list[Result]] = defaultdict(list)
        for result in contest.shown:
            sides[result.side].append(result)
        names = [
            (
                mates[0].team or " & ".join(str(each.competitor or "?") for each in mates),
                outcome_text(mates[0]),
            )
            for mates in sides.values()
        ]
        text = " v ".join(f"{name} ({outcome})" if outcome else name for name, outcome in names)
        return Truncator(text or "No results yet").chars(240)

    def get_search_results(self, request: HttpRequest, queryset: Any, search_term: str) -> tuple[Any, bool]:
        if not (text := tidy_name(search_term)):
            return queryset, False
        played = rows_of(self.league, Result).filter(named_like(self.league, text)).values("contest")
        return queryset.filter(Q(pk__in=played) | Q(round__icontains=text) | Q(name__icontains=text)), False

    def can_add(self) -> bool:
        return "event" in self.parents and bool(layout_of(self.league).contest)

    def get_changeform_initial_data(self, request: HttpRequest) -> dict[str, Any]:
        last = self.get_queryset(request).last()
        following = {"round": last.round, "kind": last.kind, "order": last.order + 1} if last else {}
        return {**following, **super().get_changeform_initial_data(request)}

    def listed_at(self, row: Contest) -> Link:
        return str(row.event), results_link(self.league, row.event)[1]


@row_tools(Contest)
def contest_results(league: League, contest: Contest) -> Iterator[Link]:
    yield list_link(league, Result, contest=contest.pk)
