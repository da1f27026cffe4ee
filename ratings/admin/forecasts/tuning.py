"""Fits a season's Elo settings to the league's results, and applies them."""

import datetime as dt
from collections.abc import Iterator, Mapping
from dataclasses import fields
from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from league.admin.access import organiser, row_or_404
from league.admin.desk import Link, desk_url, desk_view, render_desk, report_change, row_tools
from league.admin.steps import posted
from league.models import League, Season
from league.writing.journal import RefusedError
from ratings.admin.forecasts.shared import figure, line, study_context
from ratings.engine.replay import season_method
from ratings.forecasts.studies import apply_tuning, latest_study
from ratings.forecasts.tasks import start_study
from ratings.methods.base import Method
from ratings.methods.forecasting.tuning import tunable
from ratings.models import Study

# A smaller share of the error than this is as likely to be luck.
WORTHWHILE_GAIN = 0.001


def can_tune(season: Season) -> bool:
    try:
        return bool(tunable(season_method(season)))
    except ValueError:  # unusable settings, which the home screen reports
        return False


def _labels(method: Method) -> dict[str, str]:
    return {each.name: each.metadata["label"] for each in fields(method.rules)}


class TuningForm(forms.Form):
    names = forms.MultipleChoiceField(
        label="What to fit",
        widget=forms.CheckboxSelectMultiple,
        help_text="Forecasts depend only on K divided by D, so if you tick both, D stays as it is.",
        error_messages={"required": "Tick at least one setting."},
    )

    def __init__(self, method: Method, data: Any, ticked: list[str]) -> None:
        super().__init__(data, initial={"names": ticked})
        field: Any = self.fields["names"]
        field.choices = [(name, _labels(method)[name]) for name in tunable(method)]


@row_tools(Season)
def tuning_link(league: League, season: Season) -> Iterator[Link]:
    if can_tune(season) and not season.closed:
        yield "Tune", desk_url(league, "tune", season.pk)


@desk_view("seasons/<int:season_id>/tune/", name="tune")
def tune(request: HttpRequest, league: League, season_id: int) -> HttpResponse:
    season = row_or_404(league, Season, season_id)
    if not can_tune(season):
        raise RefusedError(f"Season {season} has no K to tune. Only the Elo methods have one.")
    method, here = season_method(season), desk_url(league, "tune", season.pk)
    study = latest_study(league, Study.Kind.TUNING)
    study = study if study and study.options["season"] == season.pk else None
    if "apply" in request.POST:
        return _apply(request, league, study)

    form = TuningForm(method, posted(request), study.options["names"] if study else ["k"])
    if form.is_valid():
        start_study(league, Study.Kind.TUNING, season=season.pk, names=form.cleaned_data["names"])
        return redirect(here)
    context = {"form": form, "season": season, "method": method, **study_context(league, study)}
    if study and study.findings and not context["outdated"]:
        context |= _report(league, method, study.findings)
    return render_desk(
        request, league, "admin/forecasts/tuning.html", title=f"Tune season {season}", **context
    )


def _apply(request: HttpRequest, league: League, study: Study | None) -> HttpResponse:
    if study is None or not study.findings or request.POST["apply"] != str(study.pk):
        raise RefusedError("Another tuning has replaced the one that you saw, so nothing was changed.")
    revision = league.revision
    apply_tuning(league, study, user=organiser(request))
    report_change(request, league, revision)
    return redirect(desk_url(league))


def _report(league: League, method: Method, found: Mapping[str, Any]) -> dict[str, Any]:
    now, tuned, labels = found["now"], found["settings"], _labels(method)
    leaders = [pk for _, before, after in found["titles"] for pk in before + after]
    people = league.competitors.filter(pk__in=[*leaders, *(row[0] for row in found["standings"])])
    names = dict(people.values_list("id", "name"))

    def rating(value: float) -> str:
        return f"{value:.{method.decimals}f}"

    def listed(ids: list[int]) -> str:
        return ", ".join(names[pk] for pk in ids) or "no one"

    return {
        "found": found,
        "capped": getattr(method.rules, "field_cap", None) is not None,
        "settings": [(labels[name], f"{now[name]:g}", f"{value:g}") for name, value in tuned.items()],
        "unchanged": all(now[name] == value for name, value in tuned.items()),
        "helps": found["gain"] >= WORTHWHILE_GAIN,
        "harms": found["gain"] <= -WORTHWHILE_GAIN,
        "gain": f"{abs(found['gain']):.1%}",
        "trial_from": dt.date.fromordinal(found["trial"]["from_day"]),
        "trial_settings": ", ".join(
            f"{labels[name]} {value:g}" for name, value in found["trial"]["settings"].items()
        ),
        "standings": [
            (names[pk], rank, new_rank, rating(before), rating(after))
            for pk, rank, new_rank, before, after in found["standings"]
        ],
        "titles": [(name, listed(before), listed(after)) for name, before, after in found["titles"]],
        "figure": _error_curve(found),
    }


def _error_curve(found: Mapping[str, Any]) -> str:
    k = found["now"]["k"]
    traces = [
        line("Each K", found["curve"], mode="lines"),
        line("Now", [(k, found["error_now"])], mode="markers", marker={"size": 12, "symbol": "diamond"}),
        line(
            "Tuned",
            [(found["settings"].get("k", k), found["error_tuned"])],
            mode="markers",
            marker={"size": 12},
        ),
    ]
    ticks = [k for k, _ in found["curve"][4:-1:4]]
    return figure(
        traces,
        xaxis={"title": {"text": "K"}, "type": "log", "tickvals": ticks},
        yaxis={"title": {"text": "Error"}, "exponentformat": "none"},
    )
