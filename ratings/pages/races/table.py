"""One race's results."""

from collections.abc import Mapping, Sequence
from typing import Any

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from league.clock import clock_text
from league.models import Event
from ratings.pages import formats
from ratings.pages.columns import (
    ChangeColumn,
    Column,
    NumberColumn,
    PersonColumn,
    PlaceColumn,
    RatingColumn,
    TimeColumn,
)
from ratings.pages.components import badge, joined, under
from ratings.pages.links import name_of
from ratings.pages.page import Page
from ratings.pages.results import ResultRow, why_link
from ratings.pages.tables import Table


class RaceTable(Table):
    place = PlaceColumn(_("Place"))
    who = PersonColumn(_("{competitor}"))
    club = Column(_("{club}"), css="wide muted")
    category = Column(_("Category"), css="wide muted")
    seconds = TimeColumn(_("Time"), css="strong")
    status = Column(_("Status"), visible=False)
    speed = NumberColumn(_("Speed"), decimals=1, css="wide")
    share = NumberColumn(_("% of winner"), decimals=1, css="wide")
    before = RatingColumn(_("Before"), css="wide muted")
    after = RatingColumn(_("After"), css="wide")
    change = ChangeColumn(_("Change"))
    note = Column(_("Note"), visible=False)

    def __init__(
        self,
        page: Page,
        event: Event,
        field: Sequence[ResultRow],
        categories: Mapping[int | None, str],
        only: str = "",
        **options: Any,
    ) -> None:
        """`field` is the whole race. With `only`, just that category is listed."""
        self.metres, self.categories = event.metres, categories
        self.decimals = formats.time_decimals(row.seconds for row in field)
        self.best = min((row.seconds for row in field if row.place and row.seconds), default=None)
        useful = {"speed": event.metres, "club": any(row.club for row in field), "category": categories}
        rows = [row for row in field if not only or categories.get(row.competitor_id) == only]
        unused = [name for name, used in useful.items() if not used]
        super().__init__(page, rows, event.name, exclude=unused, per_page=100, **options)
        if event.metres:
            self.columns["speed"].column.verbose_name = gettext("Speed ({})").format(self.fmt.speed_unit)

    def row_class(self, row: ResultRow) -> str:
        return "faded" if row.status or not row.rated else ""

    def value_who(self, row: ResultRow) -> object:
        return row.who or name_of(None)

    def value_category(self, row: ResultRow) -> str | None:
        return self.categories.get(row.competitor_id)

    def value_status(self, row: ResultRow) -> str:
        return row.status or ("" if row.rated else gettext("Not rated"))

    def value_speed(self, row: ResultRow) -> float | None:
        return (
            self.fmt.speed(self.metres, row.seconds)
            if self.metres and row.seconds and not row.status
            else None
        )

    def value_share(self, row: ResultRow) -> float | None:
        return 100 * self.best / row.seconds if self.best and row.seconds and row.place else None

    def render_who(self, row: ResultRow) -> str:
        return under(under(self.links.person(row.who), row.club, "narrow"), row.note)

    def render_seconds(self, row: ResultRow) -> str:
        if row.status or not row.seconds:
            return badge(row.status) if row.status else ""
        speed, share = self.value_speed(row), self.value_share(row)
        time = under(
            clock_text(row.seconds, self.decimals),
            speed and f"{speed:.1f} {self.fmt.speed_unit}",
            "narrow",
        )
        return under(time, share and f"{share:.1f}%", "narrow")

    def render_change(self, row: ResultRow) -> str:
        if row.before is None or row.after is None:
            return "" if row.rated else badge(gettext("Not rated"))
        steps = joined([self.fmt.rating(row.before), self.fmt.rating(row.after)], "<br>→ ")
        return under(why_link(self.owner, row.id, row.who, row.change), steps, "narrow")
