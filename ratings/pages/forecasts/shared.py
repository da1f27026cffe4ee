"""What the forecast sections have in common."""

from collections.abc import Iterable

from django.utils.translation import gettext as _

from league.models import Season
from ratings.forecasts.outlook import Outlook, current_outlook
from ratings.forecasts.tasks import request_outlook
from ratings.pages.page import Page
from ratings.reports.names import Name, public_names


def shown_people(page: Page, ids: Iterable[int], season: Season | None = None) -> dict[int, Name]:
    """A forecast gives a rating away, so it is shown only for those whose rating is."""
    return public_names([pk for pk in ids if page.shows_rating(pk, season)])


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
