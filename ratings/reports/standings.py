"""A season's ranked list. It is filtered and sorted as arrays, and only the rows shown touch the database."""

import copy
import datetime as dt
import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import overload

import numpy as np
from dateutil.relativedelta import relativedelta
from numpy.typing import NDArray

from league.models import Category, Club, Competitor, Event, League, Season
from league.sports import NOVICE
from ratings.engine.checkpoints import Checkpoint, stored_checkpoint
from ratings.engine.replay import rewound
from ratings.methods.arrays import Bools, Floats, Ints, stable_order
from ratings.reports.ladders import Ladder, chosen
from ratings.reports.names import public_names
from ratings.reports.register import register_of


@dataclass(frozen=True, slots=True)
class Standing:
    """One row, safe to show in public: a hidden competitor has no name, address or club."""

    competitor_id: int
    name: str
    slug: str
    club: Club | None
    member: bool
    categories: tuple[Category, ...]
    rank: int
    overall_rank: int | None  # on the season's unfiltered list
    movement: int | None  # places gained in the season's latest event; None for a new entry
    rating: float
    spread: float
    change: float | None  # in their own latest event this season
    in_last_event: bool
    events: int
    career_events: int
    events_needed: int
    peak: float | None
    recent: tuple[float, ...]
    last_date: dt.date | None

    @property
    def eligible(self) -> bool:
        return not self.events_needed


def latest_season(league: League) -> Season | None:
    return latest_of(list(league.seasons.all()))


def latest_of(seasons: list[Season]) -> Season | None:
    """The latest season with a result, so that opening next season does not blank the site."""
    if len(seasons) < 2:
        return next(iter(seasons), None)
    return next((season for season in reversed(seasons) if stored_checkpoint(season).events), seasons[-1])


def leaving_days(league: League) -> dict[int, dt.date]:
    """The day from which each competitor who has left is off the list. Opting out reaches back for ever."""
    reasons = [reason for reason in Competitor.Left.values if reason]  # `exclude` would not use the index
    leavers = league.competitors.filter(left__in=reasons).order_by().values_list("id", "left", "left_on")
    return {
        pk: left_on if left_on and reason != Competitor.Left.OPTED_OUT else dt.date.min
        for pk, reason, left_on in leavers
    }


class Standings:
    """A sequence of `Standing`, best first. Masks and sort keys have a value per competitor in `tally`.

    It starts as the public list. `where` narrows it and ranks afresh; `showing` narrows it and keeps ranks.
    """

    def __init__(self, season: Season) -> None:
        league = season.league
        self.season = season
        self.categories = list(league.categories.all())
        self.clubs = {club.pk: club for club in league.clubs.all()}  # in alphabetical order
        self._hidden_ids = league.competitors.hidden_ids()
        self._leavers = leaving_days(league)
        checkpoint = stored_checkpoint(season)
        self._list(checkpoint, dt.date.fromordinal(checkpoint.last_day or season.starts.toordinal()))

    def as_of(self, until: Event | dt.date) -> Standings:
        """The public list as it stood at the end of an event or a day."""
        earlier = copy.copy(self)
        vars(earlier).pop("listed_clubs", None)
        date = until.date if isinstance(until, Event) else until
        earlier._list(rewound(self.season, self.checkpoint, until), date)
        return earlier

    def _list(self, checkpoint: Checkpoint, date: dt.date) -> None:
        self.checkpoint, self.tally, self.date = checkpoint, checkpoint.tally, date
        self.hidden: Bools = self.has_id(self._hidden_ids)
        self.rated: Bools = (self.tally.career_events > 0) | (self.tally.awaited & checkpoint.carries_over)
        gone = [pk for pk, day in self._leavers.items() if day <= date]
        self.willing: Bools = self.rated & ~self.has_id(gone)
        self.active: Bools = self.willing & self.tally.present & self._recently_seen()
        self.listed = self.active
        if top := self.season.public_top:
            self.listed = self.active & (Ladder(checkpoint, self.active).rank() <= top)
        self._overall = self._ranked = Ladder(checkpoint, self.listed)
        self.order: Ints = self._ranked.best_first

    @cached_property
    def listed_clubs(self) -> set[int]:
        """The ids of those that someone on the public list belongs to, and is not hidden."""
        return set(np.flatnonzero(np.bincount(self.tally.club, self.listed & ~self.hidden)).tolist())

    # Masks.

    @property
    def eligible(self) -> Bools:
        return self.tally.events >= self.season.min_events

    @property
    def member(self) -> Bools:
        return self.tally.club == (self.season.league.home_club_id or -1)

    @property
    def shown(self) -> Bools:
        mask = np.zeros_like(self.rated)
        mask[self.order] = True
        return mask

    def has_id(self, competitor_ids: Iterable[int]) -> Bools:
        ids = competitor_ids if isinstance(competitor_ids, np.ndarray) else list(competitor_ids)
        return np.isin(self.tally.competitor_id, np.asarray(ids, np.int64))

    def in_clubs(self, club_ids: list[int]) -> Bools:
        """Never a hidden competitor, whom a small club would give away."""
        return np.isin(self.tally.club, club_ids) & ~self.hidden

    def named(self, text: str) -> Bools:
        return self.has_id(register_of(self.season.league).matching(text.split()))

    def in_category(self, category: Category, among: Ints | slice = slice(None)) -> Bools:
        if category.slug == NOVICE and self.season.novice_below is not None:
            return self.tally.rating[among] < self.season.novice_below
        stated = self.tally.categories[among]
        inside = (stated & self.checkpoint.bit(category.slug)) != 0
        is_default = self.season.league.preset.exclusive_categories and category == self.categories[0]
        return inside | (stated == 0) if is_default else inside

    # Views of the list.

    def among(self, mask: Bools) -> Standings:
        """Exactly those in `mask`, on the public list or not, ranked among themselves."""
        view = copy.copy(self)
        view._ranked = Ladder(self.checkpoint, mask)
        view.order = view._ranked.best_first
        return view

    def where(self, mask: Bools) -> Standings:
        view = self.showing(mask)
        view._ranked = Ladder(self.checkpoint, self._ranked.mask & mask)
        return view

    def showing(self, mask: Bools) -> Standings:
        view = copy.copy(self)
        view.order = chosen(self.order, mask)
        return view

    def sorted_by(self, keys: NDArray, *, descending: bool = False) -> Standings:
        view, shown = copy.copy(self), keys[self.order]
        view.order = self.order[stable_order(-shown if descending else shown)]
        return view

    def of(self, competitor_id: int) -> Standing | None:
        """One competitor's row, even if they are off the list; their `overall_rank` is then None."""
        found = np.flatnonzero((self.tally.competitor_id == competitor_id) & self.rated)
        return next(iter(self.rows(found)), None)

    # Values for everyone, or for those numbered in `among`.

    def rank(self, among: Ints | slice = slice(None)) -> Ints:
        return self._ranked.rank(among)

    def movement(self, among: Ints) -> Floats:
        return self._ranked.movement(among)

    # The sequence.

    def __len__(self) -> int:
        return len(self.order)

    def __iter__(self) -> Iterator[Standing]:
        return iter(self[:])

    @overload
    def __getitem__(self, which: int) -> Standing: ...
    @overload
    def __getitem__(self, which: slice) -> list[Standing]: ...
    def __getitem__(self, which: int | slice) -> Standing | list[Standing]:
        return self.rows(self.order[which]) if isinstance(which, slice) else self.rows(self.order[[which]])[0]

    def _recently_seen(self) -> Bools:
        months = self.season.inactive_months
        if months is None or not self.checkpoint.carries_over or months >= (self.date.year - 1) * 12:
            return np.ones_like(self.rated)
        return (
            self.tally.last_day >= (self.date - relativedelta(months=months)).toordinal()
        ) | self.tally.awaited

    def rows(self, among: Ints) -> list[Standing]:
        """Those numbered in `among`, whether or not they are on the list."""
        if not len(among):
            return []
        columns = {name: values[among].tolist() for name, values in vars(self.tally).items()}
        columns |= {
            "rank": self.rank(among).tolist(),
            "overall": (self._overall.rank(among) * self.listed[among]).tolist(),
            "recent": self.checkpoint.trends(among).tolist(),
            "movement": self.movement(among).tolist(),
        }
        inside = [(category, self.in_category(category, among)) for category in self.categories]
        people = public_names(columns["competitor_id"])
        rows = []
        for n, values in enumerate(zip(*columns.values(), strict=True)):
            row = dict(zip(columns, values, strict=True))
            # Someone merged away a moment ago stays in the tally until the recompute lands.
            if row["competitor_id"] in people:
                categories = tuple(category for category, mask in inside if mask[n])
                rows.append(self._standing(row, *people[row["competitor_id"]], categories))
        return rows

    def _standing(self, row: dict, name: str, slug: str, categories: tuple[Category, ...]) -> Standing:
        return Standing(
            competitor_id=row["competitor_id"],
            name=name,
            slug=slug,
            club=self.clubs.get(row["club"]) if slug else None,
            member=row["club"] == self.season.league.home_club_id,
            categories=categories,
            rank=row["rank"],
            overall_rank=row["overall"] or None,
            movement=None if math.isnan(row["movement"]) else int(row["movement"]),
            rating=row["rating"],
            spread=row["spread"],
            change=row["change"] if row["events"] else None,
            in_last_event=bool(row["events"]) and row["last_event"] == self.checkpoint.last_event,
            events=row["events"],
            career_events=row["career_events"],
            events_needed=max(self.season.min_events - row["events"], 0),
            peak=row["peak"] if row["career_events"] else None,
            recent=tuple(rating for rating in row["recent"] if not math.isnan(rating)),
            last_date=dt.date.fromordinal(row["last_day"]) if row["last_day"] else None,
        )
