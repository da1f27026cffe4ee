"""Contests and results."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from django.contrib import admin, messages
from django.contrib.admin.views.main import ORDER_VAR
from django.core.paginator import Paginator
from django.db.models import F, Prefetch, Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.text import Truncator, capfirst

from league.admin.access import rows_of
from league.admin.desk import Link, edit_url, list_link, list_url, nouns, row_tools
from league.admin.events import event_results, results_link
from league.admin.layouts import layout_of
from league.admin.lists import RESULT_DAY, ResultsByDay, state_filter
from league.admin.lookups import search
from league.admin.result_forms import ContestResults, ResultFields, ResultForm, result_fields
from league.admin.rows import RowAdmin, RowInline
from league.clock import clock_text
from league.importing.names import tidy_name
from league.models import Competitor, Contest, Event, League, Result

# A bigger contest is corrected from its list, one result at a time.
MAX_INLINE_RESULTS = 40


def outcome_text(result: Result) -> str:
    parts = [
        result.status,
        result.seconds and clock_text(result.seconds),
        result.place and f"place {result.place}",
        result.score is not None and f"{result.score:.12g}",
        not result.rated and "unrated",
    ]
    return ", ".join(str(part) for part in parts if part)


def _matching(league: League, text: str) -> Q:
    """Results by someone, or a team, of that name."""
    named = Q(competitor__in=search(league, Competitor, text))
    return named | Q(team__icontains=text) if layout_of(league).teams else named


class PartOfEvent(RowAdmin):
    """Added from their event, which is where the organiser is sent if none is named."""

    search_fields = ["id"]

    def add_view(self, request: HttpRequest, form_url: str = "", extra_context: Any = None) -> HttpResponse:
        if not self.can_add():
            messages.info(request, f"First open the {self.league.preset.words.event} to add it to.")
            return redirect(list_url(self.league, Event))
        return super().add_view(request, form_url, extra_context)

    def can_add(self) -> bool:
        raise NotImplementedError

    def list_tools(self) -> list[Link]:
        if isinstance(event := self.parents.get("event"), Event):
            *_, add = event_results(self.league, event)
            return [add, (f"Edit {self.league.preset.words.event}", edit_url(event))]
        return super().list_tools() if self.can_add() else []


@admin.register(Result)
class ResultAdmin(PartOfEvent):
    form = ResultForm
    parent_paths = {
        "event": "contest__event",
        "contest": "contest",
        "competitor": "competitor",
        "club": "club",
    }
    list_select_related = ["competitor", "club", "contest__event"]
    list_filter = [
        state_filter({"unrated": ("Unrated", Q(rated=False)), "unfinished": ("No finish", ~Q(status=""))})
    ]

    def get_fields(self, request: HttpRequest, obj: Any = None) -> list[Any]:
        return result_fields(self.league)

    def get_list_display(self, request: HttpRequest) -> list[Any]:
        layout = layout_of(self.league)
        where = ["where"] if layout.contest or "event" not in self.parents else []
        shown = {"team": "team", "club": self.club_column()}
        own = [shown[name] for name in result_fields(self.league) if name in shown]
        return ["name", "outcome", *where, *own]

    def get_ordering(self, request: HttpRequest) -> list[Any]:
        best_first = [F(name).asc(nulls_last=True) for name in ("seconds", "place")]
        return [f"-{RESULT_DAY}", "contest__order", "contest_id", "status", *best_first, "side", "id"]

    def get_sortable_by(self, request: HttpRequest) -> tuple[str, ...]:
        # A whole league's are too many to sort, and a search finds a name sooner.
        return ("name",) if self.parents else ()

    def get_paginator(self, request: HttpRequest, queryset: Any, per_page: int, *args: Any) -> Paginator:
        return (Paginator if ORDER_VAR in request.GET else ResultsByDay)(queryset, per_page)

    @admin.display(ordering="competitor__key")
    def name(self, result: Result) -> str:
        return str(result.competitor or "A placeholder")

    @admin.display(description="Result")
    def outcome(self, result: Result) -> str:
        return outcome_text(result)

    def where(self, result: Result) -> str:
        contest = result.contest
        return f"{contest.round} {contest.name}" if "event" in self.parents else str(contest)

    def get_search_results(self, request: HttpRequest, queryset: Any, search_term: str) -> tuple[Any, bool]:
        text = tidy_name(search_term)
        return queryset.filter(_matching(self.league, text)) if text else queryset, False

    def can_add(self) -> bool:
        return "contest" in self.parents or ("event" in self.parents and not layout_of(self.league).contest)

    def get_form(self, request: HttpRequest, obj: Any = None, change: bool = False, **kwargs: Any) -> Any:
        form = super().get_form(request, obj, change, **kwargs)
        form.contest = obj.contest if obj else self.parents.get("contest")
        if form.contest is None and isinstance(event := self.parents["event"], Event):
            form.contest = event.contests.first() or Contest(event=event)
        return form

    def listed_at(self, row: Result) -> Link:
        return str(row.contest.event), list_url(self.league, Result, event=row.contest.event_id)


@row_tools(Result)
def around_result(league: League, result: Result) -> Iterator[Link]:
    if layout_of(league).contest:
        yield f"Edit the whole {nouns(league, Contest)[0]}", edit_url(result.contest)
    if result.competitor:
        yield f"Edit {nouns(league, Competitor)[0]}", edit_url(result.competitor)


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
        played = rows_of(self.league, Result).filter(_matching(self.league, text)).values("contest")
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
