"""Seasons: their dates and who is listed, starting the next one, and reopening a closed one."""

from collections.abc import Iterator
from typing import Any

from django import forms
from django.contrib import admin
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from league.admin.access import organiser, row_or_404
from league.admin.desk import Link, desk_url, desk_view, list_link, row_tools
from league.admin.fields import DayField, NameField
from league.admin.layouts import layout_of
from league.admin.row_forms import RowForm
from league.admin.rows import RowAdmin
from league.admin.steps import form_step, posted
from league.importing.limits import MAX_NAME_LENGTH
from league.importing.names import tidy_name
from league.models import Entry, Event, League, Result, Season
from league.sports import NOVICE
from league.writing.seasons import reopen_season, start_season, suggest_next_season

MAX_PROMOTED = 100


class SeasonForm(RowForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if "points_scheme" in self.fields:
            scheme: Any = self.fields["points_scheme"]
            offered = ("", *self.league.preset.points_schemes)
            scheme.choices = [choice for choice in scheme.choices if choice[0] in offered]


@admin.register(Season)
class SeasonAdmin(RowAdmin):
    form = SeasonForm
    results_path = "contest__event__season"
    list_display = ["name", "starts", "ends", "state"]
    ordering = ["-starts"]

    def state(self, season: Season) -> str:
        return "Closed" if season.closed else "Open"

    def get_fieldsets(self, request: HttpRequest, obj: Any = None) -> list[Any]:
        novice = ["novice_below"] if self.league.categories.filter(slug=NOVICE).exists() else []
        listing = ["min_events", "planned_events", "inactive_months", "public_top", *novice]
        points = ["points_scheme", "points_table", "points_best_of", "points_min_events"]
        return [
            (None, {"fields": ["name", "starts", "ends"]}),
            ("Titles and the public list", {"fields": listing}),
            *([("Points series", {"fields": points})] if self.league.preset.points_schemes else []),
        ]

    def add_view(self, request: HttpRequest, form_url: str = "", extra_context: Any = None) -> HttpResponse:
        return redirect(desk_url(self.league, "next_season"))


@row_tools(Season)
def season_tools(league: League, season: Season) -> Iterator[Link]:
    yield list_link(league, Event, season=season.pk)
    yield list_link(league, Entry, season=season.pk)
    if season.closed:
        yield "Reopen season", desk_url(league, "reopen_season", season.pk)


class NextSeasonForm(forms.Form):
    name = NameField(max_length=60)
    starts = DayField()
    ends = DayField()

    def clean(self) -> None:
        if {"starts", "ends"} <= self.cleaned_data.keys():
            Season(starts=self.cleaned_data["starts"], ends=self.cleaned_data["ends"]).clean()


class PromotionForm(NextSeasonForm):
    promoted = forms.CharField(
        label="Promoted teams, best first",
        help_text="One on each line. The best takes the rating of the best team that went down, and so on.",
        widget=forms.Textarea(attrs={"rows": 4}),
        required=False,
    )

    def __init__(self, league: League, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        played = Result.objects.filter(contest__event__season=league.seasons.last()).values("competitor")
        self.fields["relegated"] = forms.ModelMultipleChoiceField(
            league.competitors.filter(pk__in=played),
            label="Teams that went down",
            help_text="If you tick none, they are worked out from who plays in the new season.",
            widget=forms.CheckboxSelectMultiple,
            required=False,
        )

    def clean_promoted(self) -> list[str]:
        names = list(filter(None, map(tidy_name, self.cleaned_data["promoted"].splitlines())))
        if len(names) > MAX_PROMOTED or any(len(name) > MAX_NAME_LENGTH for name in names):
            raise ValidationError(f"Give up to {MAX_PROMOTED} names of up to {MAX_NAME_LENGTH} characters.")
        return names


@desk_view("seasons/next/", name="next_season")
def next_season(request: HttpRequest, league: League) -> HttpResponse:
    suggested = suggest_next_season(league)
    initial = {"name": suggested.name, "starts": suggested.starts, "ends": suggested.ends}
    data = posted(request)
    promotion = layout_of(league).promotion and suggested.rules.get("promotion", True)
    form = (
        PromotionForm(league, data, initial=initial) if promotion else NextSeasonForm(data, initial=initial)
    )
    return form_step(
        request,
        league,
        form,
        lambda: start_season(league, **form.cleaned_data, user=organiser(request)),
        title="Start next season",
        button="Start season",
        advice=["It takes its settings from the season before, which stays open until you close it."],
    )


@desk_view("seasons/<int:season_id>/reopen/", name="reopen_season")
def reopen(request: HttpRequest, league: League, season_id: int) -> HttpResponse:
    season = row_or_404(league, Season, season_id)
    return form_step(
        request,
        league,
        None,
        lambda: reopen_season(season, user=organiser(request)),
        title=f"Reopen season {season}?",
        button="Reopen season",
        advice=[
            "Its results and rules can then be changed. Its champions are shown as leading, and leave "
            "the roll of honour, until you close it again."
        ],
    )
