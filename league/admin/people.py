"""Competitors, clubs, categories, and what the organiser sets for someone in one season."""

from collections.abc import Iterator
from functools import cached_property
from typing import Any

from django.contrib import admin, messages
from django.core.exceptions import ValidationError
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from league.admin.desk import Link, desk_url, list_link, row_tools
from league.admin.layouts import affiliation_fields, layout_of
from league.admin.lists import SeasonFilter, state_filter
from league.admin.lookups import search
from league.admin.row_forms import RowForm
from league.admin.rows import RowAdmin, RowInline
from league.importing.names import name_key
from league.models import Category, Club, ClubAlias, Competitor, CompetitorAlias, Entry, League, Result


def _refuse_if_taken(league: League, model: Any, name: str, owner_id: int | None) -> str:
    key = name_key(name)
    others = model.objects.filter(league=league).exclude(pk=owner_id)
    if other := others.filter(key=key).first() or others.filter(aliases__key=key).first():
        raise ValidationError(f"That spelling already stands for {other}. If they are the same, merge them.")
    return name


class AliasForm(RowForm):
    def clean_name(self) -> str:
        name: str = self.cleaned_data["name"]
        if "name" not in self.changed_data:
            return name
        owners = self.instance._meta.get_field("owner").related_model
        return _refuse_if_taken(self.league, owners, name, self.instance.owner_id)


class Aliases(RowInline):
    form = AliasForm
    fk_name = "owner"
    verbose_name = "spelling"
    verbose_name_plural = "other spellings"


class ClubAliases(Aliases):
    model = ClubAlias
    fields = ["name"]


class CompetitorAliases(Aliases):
    model = CompetitorAlias
    fields = ["name", "number"]


class NamedAdmin(RowAdmin):
    actions = ["merge_selected", "delete_selected"]
    search_fields = ["name"]

    def get_search_results(self, request: HttpRequest, queryset: Any, search_term: str) -> tuple[Any, bool]:
        return queryset & search(self.league, self.model, search_term), False

    def list_tools(self) -> list[Link]:
        return [*super().list_tools(), ("Likely duplicates", desk_url(self.league, "duplicates"))]

    @admin.action(description="Merge these two")
    def merge_selected(self, request: HttpRequest, queryset: QuerySet[Any]) -> HttpResponse | None:
        ids = list(queryset.order_by("pk").values_list("pk", flat=True)[:3])
        if len(ids) != 2:
            messages.error(request, "Choose exactly two to merge.")
            return None
        return redirect(
            f"{desk_url(self.league, 'merge', self.opts.model_name)}?keep={ids[0]}&remove={ids[1]}"
        )


@admin.register(Competitor)
class CompetitorAdmin(NamedAdmin):
    list_display = ["name", "number", "hidden_in_public", "left"]
    list_filter = [
        state_filter({"hidden": ("Hidden", Q(hidden=True)), "left": ("Left the list", ~Q(left=""))})
    ]
    fields = ["name", "number", "hidden", "left", "left_on"]
    inlines = [CompetitorAliases]

    @admin.display(description="In public", ordering="hidden")
    def hidden_in_public(self, competitor: Competitor) -> str:
        return "Hidden" if competitor.hidden else "Named"


class ClubForm(RowForm):
    def clean_name(self) -> str:
        return _refuse_if_taken(self.league, Club, self.cleaned_data["name"], self.instance.pk)


@admin.register(Club)
class ClubAdmin(NamedAdmin):
    form = ClubForm
    list_display = fields = ("name", "region")
    inlines = [ClubAliases]


@row_tools(Competitor, Club)
def own_rows(league: League, row: Competitor | Club) -> Iterator[Link]:
    for model in (Result, Entry):
        yield list_link(league, model, **{str(row._meta.model_name): row.pk})


@admin.register(Category)
class CategoryAdmin(RowAdmin):
    list_display = fields = ("name", "order", "has_title")

    def get_changeform_initial_data(self, request: HttpRequest) -> dict[str, Any]:
        last = self.league.categories.last()
        return {"order": last.order + 1 if last else 0}


class EntryForm(RowForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if member := self.fields.get("member"):
            member.widget.choices = [("unknown", "As the sheets say"), ("true", "Member"), ("false", "Guest")]
        for name in self.fields.keys() & {"club", "categories"}:
            self.fields[name].help_text = "For the whole season. Leave it out to follow the sheets."


@admin.register(Entry)
class EntryAdmin(RowAdmin):
    form = EntryForm
    parent_paths = {"competitor": "competitor", "club": "club"}
    list_filter = [SeasonFilter]
    list_select_related = ["season", "competitor", "club"]
    ordering = ["-season__starts", "competitor__key"]
    search_fields = ["competitor__name"]

    def get_fields(self, request: HttpRequest, obj: Any = None) -> list[Any]:
        member = ["member"] if self.league.preset.has_home_club else []
        movement = ["promoted", "relegated"] if layout_of(self.league).promotion else []
        return ["competitor", "season", *affiliation_fields(self.league), *member, *movement]

    def get_list_display(self, request: HttpRequest) -> list[Any]:
        shown = {"competitor": "name", "club": self.club_column(), "categories": "category"}
        return [shown.get(name, name) for name in self.get_fields(request)]

    @cached_property
    def category_names(self) -> dict[str, str]:
        return dict(self.league.categories.values_list("slug", "name"))

    def category(self, entry: Entry) -> str:
        return ", ".join(filter(None, map(self.category_names.get, entry.categories.split())))

    @admin.display(ordering="competitor__key")
    def name(self, entry: Entry) -> str:
        return entry.competitor.name

    def get_search_results(self, request: HttpRequest, queryset: Any, search_term: str) -> tuple[Any, bool]:
        return queryset.filter(competitor__in=search(self.league, Competitor, search_term)), False

    def get_changeform_initial_data(self, request: HttpRequest) -> dict[str, Any]:
        return {"season": self.league.seasons.last(), **super().get_changeform_initial_data(request)}
