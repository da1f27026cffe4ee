"""Who holds, or is leading, each of a season's titles."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from django.contrib.auth.models import AbstractBaseUser
from django.utils.translation import gettext as _

from league.models import Champion, Club, Season
from league.writing.journal import RefusedError, recording
from league.writing.seasons import mark_closed
from ratings.engine.recompute import recompute
from ratings.methods.arrays import Bools
from ratings.reports.standings import Standings

PLACES_SHOWN = 3


@dataclass(frozen=True, slots=True)
class Placing:
    """Safe to show in public, like a `Standing`."""

    place: int
    competitor_id: int
    name: str
    slug: str
    club: Club | None
    rating: float
    events: int


@dataclass(frozen=True, slots=True)
class Title:
    name: str
    placings: tuple[Placing, ...]  # empty when vacant
    decided: bool  # the season is closed, so its holders are champions rather than leaders

    @property
    def holders(self) -> list[Placing]:
        return [placing for placing in self.placings if placing.place == 1]

    @property
    def runners_up(self) -> list[Placing]:
        return [placing for placing in self.placings if placing.place > 1]


def divisions(standings: Standings) -> Iterator[tuple[str, Bools]]:
    """Each title's name and who is in the running for it, eligible yet or not."""
    league = standings.season.league
    running = standings.active & (standings.tally.events > 0)
    groups = [(each.name, standings.in_category(each)) for each in standings.categories if each.has_title]
    if not (league.preset.exclusive_categories and groups):
        groups.insert(0, (_("Overall"), running))
    kinds = [("{}", running)]
    if league.preset.has_home_club and league.home_club_id:
        kinds = [(_("Club {}"), running & standings.member), (_("Guest {}"), running & ~standings.member)]
    for pattern, of_kind in kinds:
        for name, in_group in groups:
            yield pattern.format(name), of_kind & in_group


def season_titles(standings: Standings) -> list[Title]:
    """As recorded if the season is closed, and otherwise as things stand."""
    season = standings.season
    return recorded_titles([season])[season.pk] if season.closed else leading_titles(standings)


def leading_titles(standings: Standings) -> list[Title]:
    """As things stand in `standings`, whether or not the season has since been closed."""
    titles = []
    for name, running in divisions(standings):
        field = standings.among(running & standings.eligible)
        shown = int((field.rank(field.order) <= PLACES_SHOWN).sum())
        placings = [
            Placing(row.rank, row.competitor_id, row.name, row.slug, row.club, row.rating, row.events)
            for row in field[:shown]
        ]
        titles.append(Title(name, _in_order(placings), decided=False))
    return titles


def recorded_titles(seasons: Sequence[Season]) -> dict[int, list[Title]]:
    """The titles of closed seasons, by season id, in one query."""
    titles: dict[int, list[Title]] = {season.pk: [] for season in seasons}
    records = Champion.objects.filter(season__in=seasons).select_related("competitor", "club")
    for (season_id, name), rows in groupby(
        records.order_by("season", "order"), lambda row: (row.season_id, row.title)
    ):
        placings = [
            Placing(
                row.place,
                who.pk,
                who.public_name,
                "" if who.hidden else who.slug,
                None if who.hidden else row.club,
                row.rating,
                row.events,
            )
            for row in rows
            if (who := row.competitor)
        ]
        titles[season_id].append(Title(name, _in_order(placings), decided=True))
    return titles


def _in_order(placings: list[Placing]) -> tuple[Placing, ...]:
    return tuple(sorted(placings, key=lambda placing: (placing.place, placing.name)))


def close_season(season: Season, *, user: AbstractBaseUser | None = None) -> None:
    """Record the champions. The league is locked meanwhile, so they follow from its latest results."""
    with recording(season.league, user=user, summary=f"Closed season {season}", undoable=False) as change:
        season = Season.objects.select_related("league").get(pk=season.pk)
        if season.closed:
            raise RefusedError(f"Season {season} is already closed.")
        recompute(season.league_id)
        champions = []
        for order, title in enumerate(leading_titles(Standings(season))):
            record = {"season": season, "title": title.name, "order": order}
            champions += [
                Champion(
                    **record,
                    place=each.place,
                    competitor_id=each.competitor_id,
                    club=each.club,
                    rating=each.rating,
                    events=each.events,
                )
                for each in title.placings
            ] or [Champion(**record)]
        mark_closed(change, season, champions)
