"""What the forecast sections have in common."""

from collections.abc import Iterable
from typing import NamedTuple

from django.utils.translation import gettext as _

from league.db import batches
from league.models import Competitor, Season
from league.models.people import public_name
from ratings.forecasts.outlook import Outlook, current_outlook
from ratings.forecasts.tasks import request_outlook
from ratings.pages.page import Page


class Who(NamedTuple):
    name: str
    slug: str


def shown_people(page: Page, ids: Iterable[int], season: Season | None = None) -> dict[int, Who]:
    """A forecast gives a rating away, so it is shown only for those whose rating is."""
    shown = [pk for pk in ids if page.shows_rating(pk, season)]
    return {
        pk: Who(public_name(name, hidden=hidden), "" if hidden else slug)
        for batch in batches(shown)
        for pk, name, slug, hidden in Competitor.objects.filter(pk__in=batch)
        .order_by()
        .values_list("id", "name", "slug", "hidden")
    }


def find_outlook(page: Page) -> Outlook | None:
    """None while it is being worked out. Its arrival renews every kept page."""
    outlook = current_outlook(page.league)
    if outlook is None:
        request_outlook(page.league.pk, after=0)
    return outlook


def why_missing(outlook: Outlook | None) -> str:
    """Why there is no forecast, given an outlook that has none."""
    if outlook is None:
        return _("Forecasts are being worked out from the latest results. Look again in a moment.")
    return _("Forecasts are not offered for this league. It may have too many results.")
