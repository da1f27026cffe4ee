"""Results, listed and corrected one at a time."""

from collections.abc import Iterator
from typing import Any

from django.contrib import admin, messages
from django.contrib.admin.views.main import ORDER_VAR
from django.core.paginator import Paginator
from django.db.models import F, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from league.admin.desk import Link, edit_url, list_url, nouns, row_tools
from league.admin.events import add_link
from league.admin.layouts import layout_of
from league.admin.lists import RESULT_DAY, ResultsByDay, state_filter
from league.admin.lookups import search
from league.admin.result_forms import ResultForm, result_fields
from league.admin.rows import RowAdmin
from league.clock import clock_text
from league.importing.names import tidy_name
from league.models import Competitor, Contest, Event, League, Result


def outcome_text(result: Result) -> str:
    parts = [
        result.status,
        result.seconds and clock_text(result.seconds),
        result.place and f"place {result.place}",
        result.score is not None and f"{result.score:.12g}",
        not result.rated and "unrated",
    ]
    return ", ".join(str(part) for part in parts if part)


def named_like(league: League, text: str) -> Q:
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

    def added_to(self) -> Link:
        if not (parent := self.parents.get("contest") or self.parents.get("event")):
            return super().added_to()
        return str(parent), list_url(self.league, self.model, **{str(parent._meta.model_name): parent.pk})

    def list_tools(self) -> list[Link]:
        if isinstance(event := self.parents.get("event"), Event):
            edit = f"Edit {self.league.preset.words.event}", edit_url(event)
            return [add_link(self.league, event), edit]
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
        return queryset.filter(named_like(self.league, text)) if text else queryset, False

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
