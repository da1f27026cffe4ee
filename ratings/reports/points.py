"""A season's points series as a list, of competitors or of clubs. Only the rows shown are built."""

import copy
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from league.models import Club, League, Season
from ratings.engine.keeping import once_per_version
from ratings.engine.ledgers import stored_ledger
from ratings.engine.loading import NO_CLUB
from ratings.methods.arrays import Bools, Floats, Ints, runs_in, stable_order
from ratings.reports.ladders import chosen, ranks
from ratings.reports.names import Name, public_names
from ratings.reports.scoring import DECIMALS, Scorer, Scores
from ratings.reports.standings import Standing, Standings

# So that a club does not win by size alone.
CLUB_SCORERS = 3


@dataclass(frozen=True, slots=True)
class Score:
    event_id: int
    points: float
    counts: bool


@dataclass(frozen=True, slots=True)
class PointsRow:
    place: int | None  # None until they have done enough events
    who: Standing
    total: float
    events: int
    events_needed: int
    wins: int
    scores: tuple[Score, ...]  # in playing order


@dataclass(frozen=True, slots=True)
class ClubPoints:
    place: int
    club: Club
    total: float
    competitors: int
    scorers: list[Name]  # best first


def has_points(season: Season) -> bool:
    return season.points_scheme in season.league.preset.points_schemes


@once_per_version(kept=4)
def _scorer(_league: League, season: Season) -> Scorer:
    return Scorer(season, stored_ledger(season))


@once_per_version(kept=4)
def _group_scores(league: League, season: Season, field: bytes) -> Scores:
    """Shared by the group's pages, orders and searches."""
    return _scorer(league, season).separately(np.frombuffer(field, bool))


class PointsSeries:
    """A list of `PointsRow`, best first. With `field`, it is scored as if only they had taken part."""

    def __init__(self, standings: Standings, field: Bools | None = None) -> None:
        self.standings, self.season = standings, standings.season
        league, season = self.season.league, self.season
        scorer = _scorer(league, season)
        self.event_ids = scorer.event_ids
        self.scores = scorer.overall if field is None else _group_scores(league, season, field.tobytes())
        self.qualified = self.scores.events >= self.season.points_min_events
        self._placed = self._shown = standings.willing

    def where(self, mask: Bools) -> PointsSeries:
        """Only those in `mask`, placed among themselves."""
        view = self.showing(mask)
        view._placed = self._placed & mask
        return view

    def showing(self, mask: Bools) -> PointsSeries:
        view = copy.copy(self)
        view._shown = self._shown & mask
        vars(view).pop("order", None)
        return view

    def sorted_by(self, keys: Floats | Ints) -> PointsSeries:
        view = copy.copy(self)
        view.order = self.order[stable_order(keys[self.order])]
        return view

    @cached_property
    def order(self) -> Ints:
        groups = (self._shown & self.qualified, self._shown & ~self.qualified)
        return np.concatenate([chosen(self.scores.best_first, group) for group in groups])

    def of(self, competitor_id: int) -> PointsRow | None:
        return next(iter(self.showing(self.standings.has_id([competitor_id]))[:1]), None)

    def __len__(self) -> int:
        return len(self.order)

    def __getitem__(self, which: slice) -> list[PointsRow]:
        shown, merit = self.order[which], self.scores.merit
        ladder = merit[chosen(self.scores.best_first, self._placed & self.qualified)]
        places = np.searchsorted(ladder, merit[shown]) + 1
        people = {row.competitor_id: row for row in self.standings.rows(shown)}
        ids = self.standings.tally.competitor_id[shown]
        return [
            self._row(who, place, people[pk])
            for who, place, pk in zip(shown.tolist(), places.tolist(), ids.tolist(), strict=True)
            if pk in people
        ]

    def clubs(self) -> ClubSeries:
        """Hidden competitors score for no club, as it could name them."""
        standings = self.standings
        scoring = self._placed & (standings.tally.club != NO_CLUB) & ~standings.hidden
        return ClubSeries(standings, chosen(self.scores.best_first, scoring), self.scores.total)

    def _row(self, who: int, place: int, standing: Standing) -> PointsRow:
        scores = self.scores
        own = slice(scores.start[who], scores.start[who] + scores.events[who])
        columns = (values[own].tolist() for values in (scores.event, scores.points, scores.counts))
        each = tuple(map(Score, *columns, strict=True))
        return PointsRow(
            place=place if self.qualified[who] else None,
            who=standing,
            total=float(scores.total[who]),
            events=len(each),
            events_needed=max(self.season.points_min_events - len(each), 0),
            wins=int(scores.wins[who]),
            scores=each,
        )


class ClubSeries:
    """A list of `ClubPoints`: clubs by the sum of their best members' totals."""

    def __init__(self, standings: Standings, best_first: Ints, total: Floats) -> None:
        self.standings = standings
        club = standings.tally.club.take(best_first)
        by_club = stable_order(club)
        starts = runs_in(club.take(by_club))
        self._ids, self._sizes = club[by_club[starts[:-1]]], np.diff(starts)
        # A row for each club. One that is short of scorers has some of the next club's, which do not count.
        self._scorers = best_first[by_club.take(starts[:-1, None] + np.arange(CLUB_SCORERS), mode="clip")]
        self._totals = (total[self._scorers] * (np.arange(CLUB_SCORERS) < self._sizes[:, None])).sum(axis=1)
        level = self._totals.round(DECIMALS)
        self._places = ranks(level)

    def __len__(self) -> int:
        return len(self._ids)

    def __getitem__(self, which: slice) -> list[ClubPoints]:
        shown, clubs = stable_order(self._places)[which], self.standings.clubs
        scorers = self.standings.tally.competitor_id[self._scorers[shown]]
        names = public_names(scorers.ravel().tolist())
        columns = (self._places[shown], self._ids[shown], self._totals[shown], self._sizes[shown], scorers)
        # A club or person merged away a moment ago stays in the tally until the recompute lands.
        return [
            ClubPoints(place, clubs[pk], total, size, [names[each] for each in best[:size] if each in names])
            for place, pk, total, size, best in zip(*(each.tolist() for each in columns), strict=True)
            if pk in clubs
        ]
