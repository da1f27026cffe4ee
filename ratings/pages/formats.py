"""Numbers, dates and distances as a league writes them."""

import datetime as dt
from collections.abc import Iterable, Sequence
from functools import lru_cache

import numpy as np
from django.utils import dateformat
from django.utils.safestring import SafeString
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from league.importing.measures import METRES_PER_MILE
from league.models import League
from ratings.methods.arrays import Floats

METRES = {League.Unit.MILES.value: METRES_PER_MILE, League.Unit.KILOMETRES.value: 1000.0}
MINUS = "−"


def number(value: float, decimals: int = 0) -> str:
    return f"{value:z.{decimals}f}".replace("-", MINUS)


def signed(value: float, decimals: int = 0) -> str:
    return ("+" if round(value, decimals) > 0 else "") + number(value, decimals)


def percent(share: float, decimals: int = 0) -> str:
    """A chance that is not certain never reads as 0% or 100%."""
    step = 10.0**-decimals
    if 0 < 100 * share <= step / 2:
        return f"<{step:.{decimals}f}%"
    if 0 < 100 * (1 - share) <= step / 2:
        return f">{100 - step:.{decimals}f}%"
    return f"{100 * share:.{decimals}f}%"


def round_to_total(values: Sequence[float], decimals: int) -> Floats:
    """Each rounded up or down, so that what is shown adds up to the total that is shown."""
    scaled = np.array(values) * 10**decimals
    rounded: Floats = np.floor(scaled)
    short = round(round(sum(values), decimals) * 10**decimals - rounded.sum())
    rounded[np.argsort(rounded - scaled, kind="stable")[:short]] += 1
    return rounded / 10.0**decimals


def ordinal(place: int) -> str:
    patterns = {1: _("{}st"), 2: _("{}nd"), 3: _("{}rd")}
    return ((place % 100 not in (11, 12, 13) and patterns.get(place % 10)) or _("{}th")).format(place)


def time_decimals(times: Iterable[float | None]) -> int:
    """As many as the most precise time has, so that a column of times lines up."""
    thousandths = {round(seconds * 1000) % 1000 for seconds in times if seconds}
    return max((len(f"{each:03}".rstrip("0")) for each in thousandths), default=0)


def delta(value: float, decimals: int = 0) -> SafeString:
    """A signed change, coloured by its direction."""
    rounded = round(value, decimals)
    direction = "up" if rounded > 0 else "down" if rounded < 0 else "flat"
    return SafeString(f'<span class="delta {direction}">{signed(value, decimals)}</span>')


@lru_cache(maxsize=4096)
def _written_date(day: dt.date, pattern: str, _language: str) -> str:
    return dateformat.format(day, pattern)


class Formats:
    """What depends on the league's settings or its rating method."""

    def __init__(self, league: League, decimals: int) -> None:
        self.league = league
        self.decimals = decimals
        self.language = get_language()
        # Whole-number ratings often move by less than one.
        self.change_decimals = max(decimals, 1)
        self.speed_unit = _("mph") if league.unit == League.Unit.MILES else _("km/h")

    def rating(self, value: float) -> str:
        return number(value, self.decimals)

    def change(self, value: float) -> SafeString:
        return delta(value, self.change_decimals)

    def date(self, day: dt.date) -> str:
        return _written_date(day, self.league.date_format, self.language)

    def distance(self, metres: float) -> str:
        return f"{round(metres / METRES[self.league.unit], 2):g} {self.league.unit}"

    def speed(self, metres: float, seconds: float) -> float:
        """In `speed_unit`."""
        return metres / METRES[self.league.unit] / seconds * 3600
