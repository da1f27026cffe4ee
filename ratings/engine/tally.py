"""The running record of every competitor: what a leaderboard shows beside the rating."""

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from ratings.engine.loading import NO_CLUB, Entries, Statements
from ratings.methods.arrays import Bools, Floats, Ints, padded

SPARKLINE_POINTS = 10


@dataclass(frozen=True)
class Tally:
    """Each array has a value per competitor, numbered as the method's state numbers them."""

    competitor_id: Ints
    rating: Floats
    spread: Floats
    present: Bools  # False once relegated
    # This season.
    events: Ints
    change: Floats  # in their latest event
    awaited: Bools  # has a fixture, or was promoted
    club_stated: Bools
    # Since their rating last started afresh.
    career_events: Ints
    peak: Floats
    recent: Floats  # ratings after their latest events, oldest first and NaN before the start
    last_day: Ints
    last_event: Ints
    # Remembered until a sheet or the organiser says otherwise.
    club: Ints
    categories: Ints

    def grown(self, competitor_ids: Ints, forget: dict[str, object] | None = None) -> Tally:
        """A copy with room for newcomers, and with the arrays named in `forget` blank again."""
        kept = {name: values for name, values in vars(self).items() if name not in (forget or {})}
        return _tally(kept, competitor_ids)

    def newcomers(self, known: int) -> Tally:
        return Tally(**{name: values[known:] for name, values in vars(self).items()})


SEASON: dict = {"events": np.int32(0), "change": 0.0, "awaited": False, "club_stated": False}
CAREER: dict = {
    "career_events": np.int32(0),
    "peak": np.nan,
    "recent": np.full(SPARKLINE_POINTS, np.nan, np.float32),
    "last_day": np.int32(0),
    "last_event": 0,
}
_BLANK: dict = (
    {"rating": 0.0, "spread": 0.0, "present": True, "club": NO_CLUB, "categories": 0} | SEASON | CAREER
)


def _tally(arrays: dict[str, NDArray], competitor_ids: Ints) -> Tally:
    size = len(competitor_ids)
    return Tally(competitor_ids, **{name: padded(arrays, name, size, fill) for name, fill in _BLANK.items()})


def empty_tally() -> Tally:
    return _tally({}, np.empty(0, np.int64))


def with_statements(tally: Tally, said: Statements, exclusive_categories: bool) -> Tally:
    # A blank cell means no club, but it does not overrule a club named earlier in the season.
    blanked = _mask(tally, said.competitor[said.club_blank]) & ~tally.club_stated
    club = np.where(blanked, NO_CLUB, tally.club)
    club, club_stated = _latest(club, said, said.club, said.club_stated)
    if exclusive_categories:
        categories, _stated = _latest(tally.categories, said, said.categories, said.categories != 0)
    else:
        # Tournaments recognise different categories, so one that omits ESL does not take it away.
        np.bitwise_or.at(categories := tally.categories.copy(), said.competitor, said.categories)
    return replace(
        tally,
        club=club,
        club_stated=tally.club_stated | club_stated,
        categories=categories,
        awaited=tally.awaited | _mask(tally, said.competitor[said.awaited]),
    )


def _mask(tally: Tally, among: Ints) -> Bools:
    mask = np.zeros(len(tally.competitor_id), bool)
    mask[among] = True
    return mask


def _latest(known: Ints, said: Statements, values: Ints, stated: Bools) -> tuple[Ints, Bools]:
    """Each competitor's last value that is `stated`, or else the `known` one, and whether there was any."""
    rows, size = np.arange(len(known)), len(known)
    np.maximum.at(rows, said.competitor, np.arange(size, size + len(values)) * stated)
    return np.append(known, values).take(rows), rows >= size


def with_entries(tally: Tally, entries: Entries, home_club: int) -> Tally:
    who, clubs, categories = entries.competitor, tally.club.copy(), tally.categories.copy()
    club = np.where(entries.club != NO_CLUB, entries.club, clubs[who])
    club[(entries.member < 0) & (club == home_club)] = NO_CLUB
    clubs[who] = np.where(entries.member > 0, home_club, club)
    categories[who] = np.where(entries.categories != 0, entries.categories, categories[who])
    awaited = tally.awaited | _mask(tally, who[entries.promoted > 0])
    return replace(tally, club=clubs, categories=categories, awaited=awaited)
