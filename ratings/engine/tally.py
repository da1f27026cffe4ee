"""The running record of every competitor: what a leaderboard shows beside the rating."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from league.models import League
from ratings.engine.loading import NO_CLUB, Entries, SeasonResults, Statements
from ratings.methods.arrays import PLACEHOLDER, Bools, Contests, Floats, Ints, Steps, padded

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
    recent: Floats  # ratings after their latest events, oldest first and NaN before the start
    last_day: Ints
    last_event: Ints
    # Remembered until a sheet or the organiser says otherwise.
    club: Ints
    categories: Ints

    def grown(self, competitor_ids: Ints, forget: dict[str, object] | None = None) -> "Tally":
        """A copy with room for newcomers, and with the arrays named in `forget` blank again."""
        kept = {name: values for name, values in vars(self).items() if name not in (forget or {})}
        return _tally(kept, competitor_ids)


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


def add_results(tally: Tally, league: League, results: SeasonResults, steps: Steps) -> None:
    _add_steps(tally, results.contests, steps)
    _add_statements(tally, results.statements, league.preset.exclusive_categories)
    _add_entries(tally, results.entries, league.home_club_id or NO_CLUB)


def _add_steps(tally: Tally, contests: Contests, steps: Steps) -> None:
    members = np.flatnonzero(contests.competitor != PLACEHOLDER)
    members = members[np.argsort(contests.competitor[members], kind="stable")]
    contest = contests.contest_of_side[contests.side_of_member[members]]
    who, event = contests.competitor[members], contests.event[contest]
    np.fmax.at(tally.peak, who, steps.after[members])

    # An outing is one competitor's contests at one event.
    first = np.flatnonzero((np.diff(who, prepend=-1) != 0) | (np.diff(event, prepend=-1) != 0))
    last = np.append(first, len(who))[1:] - 1
    before, after = steps.before[members[first]], steps.after[members[last]]
    people, debut, outings = np.unique(who[first], return_index=True, return_counts=True)
    latest = debut + outings - 1

    recent = tally.recent[people]
    recent[:, -1] = np.where(np.isnan(recent[:, -1]), before[debut], recent[:, -1])
    shift = np.minimum(np.arange(SPARKLINE_POINTS) + outings[:, None], SPARKLINE_POINTS - 1)
    tally.recent[people] = np.take_along_axis(recent, shift, axis=1)
    column = SPARKLINE_POINTS - 1 - (np.repeat(latest, outings) - np.arange(len(first)))
    tally.recent[who[first][column >= 0], column[column >= 0]] = after[column >= 0]

    tally.events[people] += outings
    tally.career_events[people] += outings
    tally.change[people] = (after - before)[latest]
    tally.last_event[people] = event[last[latest]]
    tally.last_day[people] = contests.day[contest[last[latest]]]


def _keep_latest(target: NDArray, who: Ints, values: NDArray) -> None:
    latest = np.full(len(target), -1)
    np.maximum.at(latest, who, np.arange(len(who)))
    target[latest >= 0] = values[latest[latest >= 0]]


def _add_statements(tally: Tally, said: Statements, exclusive_categories: bool) -> None:
    # A blank cell means no club, but it does not overrule a club named earlier in the season.
    blank = said.competitor[said.club_blank]
    tally.club[blank[~tally.club_stated[blank]]] = NO_CLUB
    _keep_latest(tally.club, said.competitor[said.club_stated], said.club[said.club_stated])
    tally.club_stated[said.competitor[said.club_stated]] = True

    stated = said.categories != 0
    if exclusive_categories:
        _keep_latest(tally.categories, said.competitor[stated], said.categories[stated])
    else:
        # Tournaments recognise different categories, so one that omits ESL does not take it away.
        np.bitwise_or.at(tally.categories, said.competitor[stated], said.categories[stated])
    tally.awaited[said.competitor[said.awaited]] = True


def _add_entries(tally: Tally, entries: Entries, home_club: int) -> None:
    who = entries.competitor
    club = np.where(entries.club != NO_CLUB, entries.club, tally.club[who])
    club[(entries.member < 0) & (club == home_club)] = NO_CLUB
    tally.club[who] = np.where(entries.member > 0, home_club, club)
    tally.categories[who] = np.where(entries.categories != 0, entries.categories, tally.categories[who])
    tally.awaited[who[entries.promoted > 0]] = True
