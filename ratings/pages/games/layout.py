"""How team games read on the shared pages."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from django.db.models import Count
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from league.models import Contest, Event, Result
from ratings.pages import formats
from ratings.pages.components import Item, Items, Section, joined
from ratings.pages.features import Layout
from ratings.pages.games.night import load_games, night_sections
from ratings.pages.games.sides import Side, score_text, verdict, verdict_text
from ratings.pages.links import name_of, stylesheet
from ratings.pages.page import Page
from ratings.pages.results import placed

FRONT_GAMES = 5
FRONT_NAMES = 6


class GameLayout(Layout):
    def head(self, page: Page) -> Iterable[str]:
        return [stylesheet("pages/games.css")]

    def event_sections(self, page: Page, event: Event) -> Iterator[Section]:
        return night_sections(page, event)

    def event_summary(self, page: Page, event: Event) -> Iterable[object]:
        games = [(name, sides) for name, sides in load_games(page, event) if sides[0].place]
        if len(games) == 1:
            return [Items([_side_item(side) for side in games[0][1][:FRONT_GAMES]])]
        return [Items([_game_item(name, sides) for name, sides in games[-FRONT_GAMES:]])]

    def headlines(self, page: Page, events: Sequence[Event]) -> list[str]:
        games = dict(
            Contest.objects.filter(event__in=events).order_by().values_list("event").annotate(Count("id"))
        )
        counts = [games.get(event.pk, 0) for event in events]
        return [
            page.say(ngettext("{n:,} {contest}", "{n:,} {contests}", n), n=n) if n else "" for n in counts
        ]

    def outcomes(self, page: Page, results: Sequence[Result]) -> list[str]:
        games: dict[int, dict[int, tuple[Any, int]]] = defaultdict(dict)
        for row, place in placed(page, Result.objects.filter(contest__in={r.contest_id for r in results})):
            if place:
                games[row.contest_id][row.side] = (row.score, place)
        return [_outcome(result, games[result.contest_id]) for result in results]


def _names(side: Side) -> str:
    others = len(side.players[FRONT_NAMES:])
    names = [name_of(player.who) for player in side.players[:FRONT_NAMES]]
    return joined([*names, others and _("and {} more").format(others)], ", ")


def _side_item(side: Side) -> Item:
    names = _names(side)
    return Item(side.name or names, side.score, "" if side.name in ("", names) else names, side.place)


def _game_item(name: str, sides: Sequence[Side]) -> Item:
    best = sides[0]
    drawn = verdict(best.place, [side.place for side in sides]) == "drew"
    score = f"{best.score}–{sides[1].score}" if len(sides) == 2 and best.score else best.score
    if drawn:
        return Item(_("{game}: drawn").format(game=name), score)
    label = _("{game}: {team} won").format(game=name, team=best.name) if best.name else name
    return Item(label, score, _names(best))


def _outcome(result: Result, sides: dict[int, tuple[float | None, int]]) -> str:
    """`sides` has the score and place of each side that has a place."""
    if result.status or not result.rated or result.side not in sides:
        return result.status or _("Not rated")
    score, place = sides[result.side]
    if len(sides) != 2:
        standing = _("{place} of {count}").format(place=formats.ordinal(place), count=len(sides))
        return " · ".join(filter(None, [standing, score_text(score)]))
    ((other, other_place),) = (each for side, each in sides.items() if side != result.side)
    scores = "" if score is None or other is None else f"{score_text(score)}–{score_text(other)}"
    return f"{verdict_text(verdict(place, [place, other_place]))} {scores}".strip()
