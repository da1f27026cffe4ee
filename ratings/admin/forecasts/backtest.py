"""Which rating method would have forecast this league's results best."""

from typing import Any, NamedTuple

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from league.admin.desk import desk_url, desk_view, render_desk
from league.models import League
from ratings.admin.forecasts.shared import figure, line, study_context
from ratings.admin.forecasts.tuning import can_tune
from ratings.forecasts.studies import latest_study
from ratings.forecasts.tasks import start_study
from ratings.models import Study

Scores = dict[str, Any]

# With fewer pairs than this, the order of the methods is mostly luck.
FEW_PAIRS = 300
FEWEST_PLOTTED = 10  # pairs behind a point


class Measure(NamedTuple):
    key: str
    label: str
    style: str
    meaning: str


MEASURES = (
    Measure(
        "wrong_order",
        "Wrong order",
        ".1%",
        "Of every two who met and did not tie, how often the favourite came behind. Guessing scores 50%.",
    ),
    Measure(
        "log_loss",
        "Log loss",
        ".3f",
        "Judges the chances as well as the order, and punishes being sure and wrong. Guessing scores 0.693.",
    ),
    Measure(
        "squared_error",
        "Squared error",
        ".4f",
        "How far results fell from the chances given. Guessing scores 0.25 where there are no draws.",
    ),
    Measure(
        "ranked_probability",
        "Ranked probability score",
        ".4f",
        "Judges the chances of a win, a draw and a loss together. Guessing scores about 0.23 in football.",
    ),
)


@desk_view("backtest/", name="backtest", tool="How good are the ratings?")
def backtest(request: HttpRequest, league: League) -> HttpResponse:
    kind = Study.Kind.BACKTEST
    study = latest_study(league, kind)
    if request.method == "POST":
        start_study(league, kind)
        return redirect(desk_url(league, "backtest"))
    if study is None or study.changed_at != league.changed_at:
        start_study(league, kind)
        study = latest_study(league, kind)
    context = study_context(league, study)
    if (
        study
        and study.findings
        and (methods := [each for each in study.findings["methods"] if each["pairs"]])
    ):
        context |= _report(league, methods)
    return render_desk(
        request, league, "admin/forecasts/backtest.html", title="How good are the ratings?", **context
    )


def _report(league: League, methods: list[Scores]) -> dict[str, Any]:
    methods.sort(key=lambda each: each["log_loss"])
    season, timed = league.seasons.last(), next((each for each in methods if each["timed"]), None)
    best = methods[0] if round(methods[0]["log_loss"], 3) < round(methods[1]["log_loss"], 3) else None
    return {
        "methods": methods,
        "best": best,
        "season": season,
        "in_use": next((each for each in methods if season and each["key"] == season.method), None),
        "can_tune": season and can_tune(season),
        "few": methods[0]["pairs"] < FEW_PAIRS,
        "rows": [(each, _cells(each, methods)) for each in MEASURES if methods[0][each.key] is not None],
        "timed": timed,
        "time_error": timed and f"{timed['time_error']:.1%}",
        "figure": _calibration(methods),
    }


def _cells(measure: Measure, methods: list[Scores]) -> list[tuple[str, bool]]:
    """Each method's score, and whether it is the best as shown."""
    lowest = format(min(each[measure.key] for each in methods), measure.style)
    return [(text := format(each[measure.key], measure.style), text == lowest) for each in methods]


def _calibration(methods: list[Scores]) -> str:
    traces = [
        line(
            each["label"],
            [(at["forecast"], at["observed"]) for at in each["calibration"] if at["pairs"] >= FEWEST_PLOTTED],
            mode="lines+markers",
        )
        for each in methods
    ]
    traces.append(line("Perfect", [(0, 0), (1, 1)], mode="lines", meta="guide", line={"dash": "dot"}))
    share = {"range": [-0.02, 1.02], "tickformat": ".0%"}
    return figure(
        traces,
        xaxis={"title": {"text": "Chance given"}, **share},
        yaxis={"title": {"text": "How often it happened"}, **share},
    )
