"""The running record of every competitor: what a leaderboard shows beside the rating."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ratings.engine.loading import NO_CLUB, Entries, Statements
from ratings.engine.outings import Moves, Outings
from ratings.methods.arrays import Bools, Floats, Ints, padded

SPARKLINE_POINTS = 10


@dataclass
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
    recent: Floats  # a ring of their latest ratings: that after n events is in column n % SPARKLINE_POINTS
    last_day: Ints
    last_event: Ints
    # Remembered until a sheet or the organiser says otherwise.
    club: Ints
    categories: Ints

    def grown(self, competitor_ids: Ints, forget: dict[str, object] | None = None) -> "Tally":
        """A copy with room for newcomers, and with the arrays named in `forget` blank again."""
        kept = {name: values for name, values in vars(self).items() if name not in (forget or {})}
        return _tally(kept, competitor_ids)

    def copy(self, first: int = 0) -> "Tally":
        """Of the competitors numbered from `first` on."""
        return Tally(**{name: values[first:].copy() for name, values in vars(self).items()})

    def trends(self, among: Ints) -> Floats:
        """A row each of their latest ratings, oldest first, and NaN before the start."""
        columns = (self.career_events[among, None] + 1 + np.arange(SPARKLINE_POINTS)) % SPARKLINE_POINTS
        return self.recent[among[:, None], columns]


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


def add_outings(tally: Tally, outings: Outings, moves: Moves, played: int) -> None:
    """Those of the first `played` members, which must end with an event."""
    done = outings.last < played
    _add_to_rings(tally, outings, moves, done)
    latest = _latest(done, moves.nth, 1)
    people, count = outings.competitor[latest], moves.nth[latest]
    tally.rating[people] = rating = moves.after[latest]
    tally.spread[people] = moves.spread[latest]
    tally.change[people] = rating - moves.before[latest]
    tally.peak[people] = np.fmax(tally.peak[people], moves.peak[latest])
    tally.events[people] += count
    tally.career_events[people] += count
    tally.last_event[people] = outings.event[latest]
    tally.last_day[people] = outings.day[latest]


def _latest(done: Bools, nth: Ints, most: int) -> Ints:
    """Each competitor's last few of the outings that are `done`."""
    recent = done.copy()
    recent[:-most] &= ~(done[most:] & (nth[most:] > most))
    return np.flatnonzero(recent)


def _add_to_rings(tally: Tally, outings: Outings, moves: Moves, done: Bools) -> None:
    debuts = np.flatnonzero(done & (moves.nth == 1) & (tally.career_events == 0).take(outings.competitor))
    tally.recent[:, 0][outings.competitor[debuts]] = moves.before[debuts]
    shown = _latest(done, moves.nth, SPARKLINE_POINTS)
    who = outings.competitor[shown]
    column = (tally.career_events[who] + moves.nth[shown]) % SPARKLINE_POINTS
    tally.recent.put(who * SPARKLINE_POINTS + column, moves.after[shown])


def _keep_latest(target: NDArray, said: Statements, values: NDArray, stated: Bools) -> Bools:
    """Returns whether anything was stated of each competitor."""
    latest = np.zeros(len(target), np.int64)
    np.maximum.at(latest, said.competitor, np.arange(1, len(stated) + 1) * stated)
    target[:] = np.where(latest, np.append(0, values).take(latest), target)
    return latest > 0


def add_statements(tally: Tally, said: Statements, exclusive_categories: bool) -> None:
    # A blank cell means no club, but it does not overrule a club named earlier in the season.
    blank = said.competitor[said.club_blank]
    tally.club[blank[~tally.club_stated[blank]]] = NO_CLUB
    tally.club_stated |= _keep_latest(tally.club, said, said.club, said.club_stated)

    if exclusive_categories:
        _keep_latest(tally.categories, said, said.categories, said.categories != 0)
    else:
        # Tournaments recognise different categories, so one that omits ESL does not take it away.
        np.bitwise_or.at(tally.categories, said.competitor, said.categories)
    tally.awaited[said.competitor[said.awaited]] = True


def add_entries(tally: Tally, entries: Entries, home_club: int) -> None:
    who = entries.competitor
    club = np.where(entries.club != NO_CLUB, entries.club, tally.club[who])
    club[(entries.member < 0) & (club == home_club)] = NO_CLUB
    tally.club[who] = np.where(entries.member > 0, home_club, club)
    tally.categories[who] = np.where(entries.categories != 0, entries.categories, tally.categories[who])
    tally.awaited[who[entries.promoted > 0]] = True
