"""What the backtest and tuning screens have in common."""

from collections.abc import Sequence
from typing import Any

from django.utils.html import json_script

from league.models import League
from ratings.forecasts.studies import is_lost
from ratings.models import Study
from ratings.pages.charts import scatter


def study_context(league: League, study: Study | None) -> dict[str, Any]:
    """For admin/forecasts/base.html."""
    if study is None:
        return {}
    lost = is_lost(study)
    return {
        "study": study,
        "lost": lost,
        "running": not study.ended and not lost,
        "outdated": study.changed_at != league.changed_at,
    }


def line(name: str, points: Sequence[Sequence[float]], **options: Any) -> Any:
    return scatter(name=name, x=[point[0] for point in points], y=[point[1] for point in points], **options)


def figure(traces: Sequence[Any], **layout: Any) -> str:
    """For static/pages/charts.js."""
    return json_script({"data": [trace.to_plotly_json() for trace in traces], "layout": layout})
