"""Beat your prediction: how each ride compared with what was expected of it."""

import math
from typing import NamedTuple

import numpy as np
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from league.clock import clock_text
from league.models import Event
from ratings.forecasts.outlook import Outlook
from ratings.pages.columns import Column, NumberColumn, PersonColumn, TimeColumn
from ratings.pages.components import Section
from ratings.pages.forecasts.shared import shown_people
from ratings.pages.formats import delta
from ratings.pages.page import Page
from ratings.pages.rows import SlicedRows
from ratings.pages.tables import Table
from ratings.reports.names import Name


def time_range(low: float, high: float) -> str:
    return "" if math.isnan(low) else f"{clock_text(low, 0)}–{clock_text(high, 0)}"


class Ride(NamedTuple):
    who: Name
    seconds: float
    predicted: float
    range: str
    gain: float  # % of the predicted time


class RideTable(Table):
    who = PersonColumn(gettext_lazy("{competitor}"), css="main")
    seconds = TimeColumn(gettext_lazy("Time"))
    predicted = TimeColumn(gettext_lazy("Predicted"))
    range = Column(gettext_lazy("Likely range"), css="num wide muted")
    gain = NumberColumn(gettext_lazy("Gain %"))

    def render_gain(self, ride: Ride) -> str:
        return delta(ride.gain, 1)


def _rides(page: Page, found: np.ndarray) -> list[Ride]:
    people = shown_people(page, found["competitor"].tolist())
    return [
        Ride(people[pk], seconds, round(predicted), time_range(low, high), 100 * (1 - seconds / predicted))
        for _event, pk, seconds, predicted, low, high in found.tolist()
        if pk in people
    ]


def beat_your_prediction(page: Page, event: Event, outlook: Outlook) -> Section | None:
    found = outlook.rides[outlook.rides["event"] == event.pk]
    found = found[[page.shows_rating(pk) for pk in found["competitor"].tolist()]]
    if not len(found):
        return None
    found = found[np.argsort(found["seconds"] / found["predicted"], kind="stable")]
    rides = SlicedRows(len(found), lambda which: _rides(page, found[which]))
    by_par = bool(np.isnan(found["low"]).all())
    note = (
        _("This course was new to us, so these predictions allow for how fast the whole field went.")
        if by_par
        else _("Predictions come only from earlier rides, so the day’s weather helps or hinders everyone.")
    )
    heading = _("Beat your prediction")
    table = RideTable(
        page, rides, heading, name="predicted", per_page=10, orderable=False, exclude=["range"] * by_par
    )
    return Section(heading, table, note=f"{note} {_('A first ride has no prediction.')}")
