"""Turns names into sides, and sides into chances, on a season's stored ratings."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from functools import cached_property

import numpy as np
from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from league.importing.names import name_key, tidy_name
from league.matching.similar import name_ends
from league.models import Competitor, CompetitorAlias
from league.models.people import MAX_NAME
from ratings.engine.replay import season_method
from ratings.methods.arrays import Chances, Lineup
from ratings.methods.fair_teams import fair_teams
from ratings.reports.standings import Standings

MAX_SIDES = 200
MAX_NAMES = 400
NEWCOMER = "?"  # in place of a name: someone with no results
_SUGGESTIONS_SEARCHED = 300


@dataclass(frozen=True, slots=True)
class Pick:
    """Someone chosen by name, safe to show in public. Without `rated`, they count as a newcomer."""

    name: str
    slug: str
    rating: float
    spread: float
    rated: bool


def lineups(sides: Sequence[Sequence[Pick]]) -> list[Lineup]:
    return [[(pick.rating, pick.spread) for pick in side] for side in sides]


class Matchups:
    """Whatever cannot be answered raises ValueError, with a sentence for the visitor."""

    def __init__(self, standings: Standings) -> None:
        self.standings, self.league = standings, standings.season.league
        self.method = season_method(standings.season)
        # Until a new season or a new method is rated, the stored ratings are absent or on another scale.
        self.ready = standings.checkpoint.method == self.method.key

    def chances(self, sides: Sequence[Lineup], *, neutral: bool = False) -> Chances:
        return self.method.chances(sides, neutral=neutral, state=self.standings.checkpoint.state)

    def rating(self, competitor_id: int | None) -> tuple[float, float]:
        """The rating and spread that someone would take into their next contest, public or not."""
        tally, found = self.standings.tally, self._position(competitor_id)
        return self._newcomer if found is None else (float(tally.rating[found]), float(tally.spread[found]))

    def sides(self, named: Sequence[Sequence[str]]) -> list[list[Pick]]:
        """Each side's members, from their names, other spellings or addresses."""
        most = self.league.preset.sides or MAX_SIDES
        if len(named) < 2 and self.league.preset.shape == "race":
            raise ValueError(_("Name at least two {}.").format(self.league.preset.words.competitors))
        if len(named) < 2 or not all(named):
            raise ValueError(_("Name at least two sides, with someone on each."))
        if len(named) > most:
            raise ValueError(_("Name at most {count} sides.").format(count=most))
        names = [name for side in named for name in side]
        found = self._find(names)
        for name, who in zip(names, found, strict=True):
            if who is None and name != NEWCOMER:
                raise ValueError(self._unknown(name))
            if who and self._is_private(who):
                raise ValueError(_("The rating of {name} is not public.").format(name=who.name))
        slugs = [who.slug for who in found if who]
        if twice := next((who for who in found if who and slugs.count(who.slug) > 1), None):
            raise ValueError(_("{name} can be picked only once.").format(name=twice.name))
        picks = map(self._pick, names, found, strict=True)
        return [[next(picks) for _name in side] for side in named]

    def skill(self, pick: Pick) -> float:
        """What their chances rest on. Some methods list a more cautious rating."""
        return float(self.method.skill(np.array(pick.rating), np.array(pick.spread)))

    def fair_sides(self, names: Sequence[str], teams: int) -> list[list[Pick]]:
        """The most even split. Anyone unknown, or whose rating is not public, counts as a newcomer."""
        picks = map(self._pick, names, self._find(names), strict=True)
        once = {pick.slug or n: pick for n, pick in enumerate(picks)}
        players = sorted(once.values(), key=lambda pick: (-self.skill(pick), pick.name, pick.slug))
        split = fair_teams(self.method, lineups([players])[0], teams)
        return [[players[n] for n in team] for team in split]

    @cached_property
    def _newcomer(self) -> tuple[float, float]:
        # Some methods learn where this league's newcomers usually start.
        state = self.method.grow(self.standings.checkpoint.state, len(self.standings.tally.rating) + 1)
        return float(self.method.ratings(state)[-1]), float(self.method.spreads(state)[-1])

    def _position(self, competitor_id: int | None) -> int | None:
        found = np.flatnonzero(self.standings.tally.competitor_id == competitor_id)
        return int(found[0]) if len(found) else None

    def _is_private(self, who: Competitor) -> bool:
        found = self._position(who.pk)
        if found is None or not self.standings.season.public_top:
            return False
        return bool(self.standings.rated[found] and not self.standings.listed[found])

    def _pick(self, name: str, who: Competitor | None) -> Pick:
        if who is None:
            return Pick(_("Newcomer") if name == NEWCOMER else tidy_name(name), "", *self._newcomer, False)
        found = self._position(who.pk)
        if found is None or not self.standings.rated[found] or self._is_private(who):
            return Pick(who.name, who.slug, *self._newcomer, False)
        return Pick(who.name, who.slug, *self.rating(who.pk), True)

    def _public(self) -> QuerySet[Competitor]:
        named = Competitor.objects.named_in_public().filter(league=self.league)
        return named.exclude(left=Competitor.Left.OPTED_OUT).order_by()

    def _find(self, names: Sequence[str]) -> list[Competitor | None]:
        if len(names) > MAX_NAMES:
            raise ValueError(_("Name at most {count} in all.").format(count=MAX_NAMES))
        if any(len(name) > MAX_NAME for name in names):
            raise ValueError(_("A name can have at most {count} characters.").format(count=MAX_NAME))
        if not self.ready:
            raise ValueError(_("Ratings are being worked out. Try again in a moment."))
        keys = {name_key(name) for name in names} - {""}
        by_slug = {who.slug: [who] for who in self._public().filter(slug__in=names)}
        by_key: dict[str, list[Competitor]] = defaultdict(list)
        for who in self._public().filter(key__in=keys):
            by_key[who.key].append(who)
        spellings = CompetitorAlias.objects.filter(key__in=keys - by_key.keys(), owner__in=self._public())
        for alias in spellings.select_related("owner"):
            by_key[alias.key].append(alias.owner)
        return [_only(name, by_slug.get(name) or by_key[name_key(name)]) for name in names]

    def _unknown(self, name: str) -> str:
        key, (start, end) = name_key(name), name_ends(name)
        alike = self._public().filter(Q(key__contains=key) | Q(name_start=start) | Q(name_end=end))
        known = dict(alike.values_list("key", "name")[:_SUGGESTIONS_SEARCHED]) if key else {}
        near = [each for each in known if key in each][:3] or get_close_matches(key, known)
        problem = _("“{name}” is not on this league’s list.").format(name=name)
        advice = _("Did you mean {names}?").format(names=_(" or ").join(known[each] for each in near))
        return f"{problem} {advice}" if near else problem


def _only(name: str, candidates: list[Competitor]) -> Competitor | None:
    slugs = sorted({who.slug for who in candidates})
    if len(slugs) > 1:
        problem = _("More than one is called “{name}”. Write the end of their page’s address: {slugs}.")
        raise ValueError(problem.format(name=name, slugs=_(" or ").join(slugs[:10])))
    return next(iter(candidates), None)
