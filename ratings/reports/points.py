"""A season's points series. It is scored as arrays, once for each revision of the league."""

import copy
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from league.models import League, Season
from ratings.engine.checkpoints import stored_checkpoint
from ratings.engine.freshness import once_per_version
from ratings.engine.loading import NO_CLUB, load_season
from ratings.methods.arrays import PLACEHOLDER, Bools, Contests, Floats, Ints, starts_of
from ratings.reports.standings import Standing, Standings, ranks

# So that a club does not win by size alone.
CLUB_SCORERS = 3
# Totals that agree to this many decimals are level.
DECIMALS = 6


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
    club_id: int
    total: float
    competitors: int
    scorers: tuple[int, ...]  # positions in the tally, best first


@dataclass(frozen=True)
class Scores:
    """Competitors are numbered as in the season's tally."""

    # One per competitor per event, by competitor and then in playing order.
    event: Ints
    points: Floats
    counts: Bools
    # One per competitor.
    start: Ints  # of their scores, and one more at the end
    total: Floats
    wins: Ints
    merit: Floats  # higher is better, and equal only where countback cannot split a tie

    @cached_property
    def events(self) -> Ints:
        return np.diff(self.start)

    @cached_property
    def best_first(self) -> Ints:
        return np.argsort(-self.merit, kind="stable")


def has_points(season: Season) -> bool:
    return season.points_scheme in season.league.preset.points_schemes


def points_table(season: Season) -> list[int]:
    return [int(points) for points in season.points_table.split(",")]


class PointsSeries:
    """A list of `PointsRow`, best first. With `field`, it is scored as if only they had taken part."""

    def __init__(self, standings: Standings, field: Bools | None = None) -> None:
        self.standings, self.season = standings, standings.season
        contests, self.scores = _season_scores(self.season.league, self.season)
        if field is not None:
            self.scores = _score(self.season, contests, len(field), field)
        self.event_ids: list[int] = np.unique(contests.event).tolist()
        self.qualified = self.scores.events >= self.season.points_min_events
        best_first = self.scores.best_first
        best_first = best_first[np.argsort(~self.qualified[best_first], kind="stable")]
        self.order = best_first[(standings.willing & (self.scores.events > 0))[best_first]]
        self._ranked = self.order

    def where(self, mask: Bools) -> "PointsSeries":
        """Only those in `mask`, placed among themselves."""
        view = self.showing(mask)
        view._ranked = self._ranked[mask[self._ranked]]
        return view

    def showing(self, mask: Bools) -> "PointsSeries":
        view = copy.copy(self)
        view.order = self.order[mask[self.order]]
        return view

    def sorted_by(self, keys: Floats | Ints) -> "PointsSeries":
        view = copy.copy(self)
        view.order = self.order[np.argsort(keys[self.order], kind="stable")]
        return view

    def of(self, competitor_id: int) -> PointsRow | None:
        return next(iter(self.showing(self.standings.has_id([competitor_id]))[:1]), None)

    def __len__(self) -> int:
        return len(self.order)

    def __getitem__(self, which: slice) -> list[PointsRow]:
        shown, merit = self.order[which], self.scores.merit
        places = ranks(np.sort(merit[self._ranked[self.qualified[self._ranked]]]), merit[shown])
        people = self.people(shown)
        return [
            self._row(who, place, people[who])
            for who, place in zip(shown.tolist(), places.tolist(), strict=True)
            if who in people
        ]

    def people(self, positions: Ints | list[int]) -> dict[int, Standing]:
        ids = self.standings.tally.competitor_id[positions].tolist()
        position = dict(zip(ids, map(int, positions), strict=True))
        return {position[row.competitor_id]: row for row in self.standings.among(self.standings.has_id(ids))}

    def clubs(self) -> list[ClubPoints]:
        """Clubs by the sum of their best totals. Hidden competitors score for none, as it could name them."""
        club, total = self.standings.tally.club, self.scores.total
        members = self._ranked[((club != NO_CLUB) & ~self.standings.hidden)[self._ranked]]
        members = members[np.lexsort((-total[members], club[members]))]
        ids, first, sizes = np.unique(club[members], return_index=True, return_counts=True)
        scorers = [
            members[start : start + min(size, CLUB_SCORERS)] for start, size in zip(first, sizes, strict=True)
        ]
        totals = np.array([total[each].sum() for each in scorers])
        level = totals.round(DECIMALS)
        places = ranks(np.sort(level), level)
        return [
            ClubPoints(
                int(places[n]), int(ids[n]), float(totals[n]), int(sizes[n]), tuple(scorers[n].tolist())
            )
            for n in np.argsort(places, kind="stable")
        ]

    def _row(self, who: int, place: int, standing: Standing) -> PointsRow:
        scores = self.scores
        own = slice(scores.start[who], scores.start[who + 1])
        each = tuple(
            map(Score, *(values[own].tolist() for values in (scores.event, scores.points, scores.counts)))
        )
        return PointsRow(
            place=place if self.qualified[who] else None,
            who=standing,
            total=float(scores.total[who]),
            events=len(each),
            events_needed=max(self.season.points_min_events - len(each), 0),
            wins=int(scores.wins[who]),
            scores=each,
        )


@once_per_version(kept=6)
def _season_scores(_league: League, season: Season) -> tuple[Contests, Scores]:
    known = stored_checkpoint(season).tally.competitor_id
    contests = load_season(season, known, []).contests
    return contests, _score(season, contests, len(known))


def _score(season: Season, contests: Contests, size: int, field: Bools | None = None) -> Scores:
    # A newcomer is not in the tally until the recompute lands, but still holds their place.
    scoring = (contests.competitor != PLACEHOLDER) & (contests.competitor < size)
    racing = np.ones(len(contests.place), bool)
    if field is not None:
        scoring[scoring] = field[contests.competitor[scoring]]
        racing = np.bincount(contests.side_of_member[scoring], minlength=len(racing)) > 0
    places, points = _score_sides(season, contests, racing)

    members = np.flatnonzero(scoring)
    members = members[np.argsort(contests.competitor[members], kind="stable")]
    who, side = contests.competitor[members], contests.side_of_member[members]
    event = contests.event[contests.contest_of_side[side]]
    new_event = (np.diff(who, prepend=-1) != 0) | (np.diff(event, prepend=-1) != 0)
    scorer, scored = who[new_event], np.bincount(np.cumsum(new_event) - 1, points[side]).astype(float)

    start = starts_of(np.bincount(scorer, minlength=size))
    counts = np.empty(len(scored), bool)
    nth_best = np.arange(len(scored)) - start[scorer]
    counts[np.lexsort((-scored.round(DECIMALS), scorer))] = nth_best < (season.points_best_of or len(scored))
    total = np.bincount(scorer, scored * counts, minlength=size).astype(float)
    wins = np.bincount(who[places[side] == 1], minlength=size)
    return Scores(event[new_event], scored, counts, start, total, wins, _merit(total, who, places[side]))


def _score_sides(season: Season, contests: Contests, racing: Bools) -> tuple[Ints, Floats]:
    """Each racing side's place among the others that are racing, and its points."""
    sides = np.flatnonzero(racing)
    sides = sides[np.lexsort((contests.place[sides], contests.contest_of_side[sides]))]
    contest = contests.contest_of_side[sides]
    finish = contest * (contests.place.max(initial=0) + 1) + contests.place[sides]
    winner = np.searchsorted(contest, contest)
    ahead = np.searchsorted(finish, finish) - winner
    ahead_or_level = np.searchsorted(finish, finish, side="right") - winner

    places, points = np.zeros(len(racing), np.int64), np.zeros(len(racing))
    places[sides] = ahead + 1
    if season.points_scheme == Season.Points.SPEED:
        points[sides] = 100 * contests.seconds[sides[winner]] / contests.seconds[sides]
    else:
        paid = starts_of(points_table(season))
        shared = paid.take(ahead_or_level, mode="clip") - paid.take(ahead, mode="clip")
        points[sides] = shared / (ahead_or_level - ahead)
    return places, points


def _merit(total: Floats, who: Ints, places: Ints) -> Floats:
    """The order by total, then most wins, then most second places, and so on."""
    # Big-endian bytes compare as the places do, and the last byte puts a longer record ahead of its prefix.
    finishes = places[np.lexsort((places, who))].astype(">u4").tobytes()
    bounds = (4 * starts_of(np.bincount(who, minlength=len(total)))).tolist()
    keys = [
        (-points, finishes[bounds[n] : bounds[n + 1]] + b"\xff")
        for n, points in enumerate(total.round(DECIMALS).tolist())
    ]
    position = {key: n for n, key in enumerate(sorted(keys))}
    return -np.array([position[key] for key in keys], float)
