"""Predicted times for a race that is still to be ridden."""

from collections.abc import Collection
from typing import Any, NamedTuple

import numpy as np
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from league.clock import clock_text
from league.models import Competitor, Event, Result
from ratings.forecasts.history import method_in
from ratings.forecasts.outlook import Outlook
from ratings.forecasts.remaining import course_of
from ratings.methods.forecasting.times import predict_times
from ratings.pages.columns import Column, PersonColumn, TimeColumn
from ratings.pages.components import Items, Section
from ratings.pages.forecasts.rides import time_range
from ratings.pages.forecasts.shared import shown_people
from ratings.pages.links import Link
from ratings.pages.page import Page
from ratings.pages.schedule import event_item, upcoming
from ratings.pages.tables import Table
from ratings.reports.names import Name
from ratings.reports.standings import latest_season

MOST_RIDERS = 400
RANGE_NOTE = gettext_lazy("About four times in five should fall inside the range.")


class Prediction(NamedTuple):
    who: Name
    seconds: int
    range: str
    handicap: int  # after the slowest


class PredictionTable(Table):
    who = PersonColumn(gettext_lazy("{competitor}"), css="main")
    seconds = TimeColumn(gettext_lazy("Predicted"), css="strong")
    range = Column(gettext_lazy("Likely range"), css="num muted", orderable=False)


class Predictor:
    """Predicts only for those who have finished a race, are named, and have a rating in public."""

    def __init__(self, page: Page, outlook: Outlook) -> None:
        self.page, self.outlook = page, outlook
        self.season = latest_season(page.league) or page.season

    def riders(self, ids: Collection[int]) -> dict[int, Name]:
        finishers = self.outlook.competitor_ids[self.outlook.state["played"] > 0]
        people = shown_people(self.page, np.intersect1d(finishers, list(ids)).tolist(), self.season)
        return {pk: who for pk, who in people.items() if who.slug}

    def likely_riders(self, event: Event) -> dict[int, Name]:
        """Those on its start list or, with none, the season's most frequent riders."""
        entered = Result.objects.filter(contest__event=event, seconds=None, status="").exclude(
            competitor=None
        )
        if ids := list(entered.values_list("competitor", flat=True)):
            return self.riders(ids)
        standings = self.page.standings_of(self.season)
        tally, rode = standings.tally, np.flatnonzero(standings.listed & (standings.tally.events > 0))
        keenest = rode[np.argsort(-tally.events[rode], kind="stable")[:MOST_RIDERS]]
        return self.riders(tally.competitor_id[keenest].tolist())

    def predict(
        self, event: Event, riders: dict[int, Name], typical: float | None = None
    ) -> list[Prediction]:
        """Slowest first; empty if nothing tells how long the course takes. A past event is ridden today."""
        ids = self.outlook.competitor_ids
        numbers = np.flatnonzero(np.isin(ids, list(riders)))
        form: Any = method_in(self.season, "form")
        day = max(event.date, timezone.localdate()).toordinal()
        times = predict_times(form, self.outlook.state, numbers, day, course_of(event), typical)
        if times is None:
            return []
        # Rounded first, so that each handicap and time on the page add up to the same finish.
        seconds = times.seconds.round().astype(int).tolist()
        slowest = max(seconds)
        return [
            Prediction(
                riders[ids[numbers[n]]],
                seconds[n],
                time_range(times.low[n], times.high[n]),
                slowest - seconds[n],
            )
            for n in times.start_order.tolist()
        ]


def predicted_times(page: Page, event: Event, outlook: Outlook) -> Section | None:
    predictor, heading = Predictor(page, outlook), _("Predicted times")
    if not (riders := predictor.likely_riders(event)):
        return None
    more = Link(_("Handicap start list"), page.links.to("handicaps", event=event.slug))
    if not (rows := predictor.predict(event, riders)):
        text = _(
            "This course is new to us. Give the start list a typical time, and it will predict the rest."
        )
        return Section(heading, text, more=more)
    table = PredictionTable(page, rows[::-1], heading, name="predicted", per_page=25)
    return Section(heading, table, note=RANGE_NOTE, more=more)


def own_time(page: Page, competitor: Competitor, outlook: Outlook) -> Section | None:
    event = upcoming(page.league.events.filter(cancelled=False)).first()
    if event is None or competitor.left:
        return None
    predictor = Predictor(page, outlook)
    if not (rows := predictor.predict(event, predictor.riders([competitor.pk]))):
        return None
    likely = _("Likely range {}.").format(rows[0].range)
    item = event_item(page, event, clock_text(rows[0].seconds))
    return Section(_("Prediction for next time"), Items([item]), note=f"{likely} {RANGE_NOTE}", half=True)
