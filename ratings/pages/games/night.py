"""An event of games: how everyone did, and then each game."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from django import forms
from django.core.paginator import Paginator
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from league.importing.names import name_key
from league.models import Contest, Event, Result
from league.models.people import MAX_NAME
from ratings.pages import registry
from ratings.pages.columns import ChangeColumn, Column, NumberColumn, PersonColumn, RatingColumn
from ratings.pages.components import Chips, Empty, FilterBar, Section, joined
from ratings.pages.games.sides import Side, games_of, verdict
from ratings.pages.links import Link, name_of
from ratings.pages.page import Page
from ratings.pages.results import ResultRow, contest_name, result_rows, why_link
from ratings.pages.tables import Table
from ratings.reports.names import Name

GAMES_PER_PAGE = 12
PLAYERS_PER_PAGE = 15

Game = tuple[str, list[Side]]  # its title, and its sides from first to last


class PlayerForm(forms.Form):
    player = forms.CharField(label=gettext_lazy("Find a player’s games"), required=False, max_length=MAX_NAME)


@dataclass
class Evening:
    """One player's games at an event."""

    who: Name | None
    verdicts: Counter[str] = field(default_factory=Counter)
    before: float | None = None
    after: float | None = None

    @property
    def change(self) -> float | None:
        return None if self.before is None or self.after is None else self.after - self.before


class EveningTable(Table):
    player = PersonColumn(gettext_lazy("{competitor}"), "who")
    played = NumberColumn(gettext_lazy("{contests}"))
    won = NumberColumn(gettext_lazy("Won"))
    before = RatingColumn(gettext_lazy("Before"), css="wide muted")
    after = RatingColumn(gettext_lazy("After"), css="strong")
    change = ChangeColumn(gettext_lazy("Change"))

    def value_played(self, row: Evening) -> int:
        return row.verdicts.total()

    def value_won(self, row: Evening) -> int:
        return row.verdicts["won"]


@dataclass(frozen=True)
class Line:
    game: str
    side: Side
    row: ResultRow


class LineTable(Table):
    """Every game in one download."""

    game = Column(gettext_lazy("{contest}"))
    team = Column(gettext_lazy("Team"), "side.name")
    player = PersonColumn(gettext_lazy("{competitor}"), "row.who")
    place = NumberColumn(gettext_lazy("Place"), "row.place")
    score = NumberColumn(gettext_lazy("Score"), "row.score")
    before = RatingColumn(gettext_lazy("Before"), "row.before")
    after = RatingColumn(gettext_lazy("After"), "row.after")


def load_games(page: Page, event: Event) -> list[Game]:
    """In playing order."""
    games = games_of(result_rows(page, Result.objects.filter(contest__event=event)))
    contests = [contest for contest in event.contests.all() if contest.pk in games]
    return [
        (_title(contest, games[contest.pk], n), games[contest.pk]) for n, contest in enumerate(contests, 1)
    ]


def _title(contest: Contest, sides: Sequence[Side], number: int) -> str:
    discreet = any(row.discreet for side in sides for row in side.players)
    name = contest_name(contest.name, discreet=discreet) or str(number)
    name = _("Game {}").format(name) if name.isdigit() else name
    return " · ".join(filter(None, [contest.round, name]))


def evenings(page: Page, games: Sequence[Game]) -> list[Evening]:
    """Biggest gain first."""
    players: dict[int, Evening] = {}
    for _name, sides in games:
        places = [side.place for side in sides]
        for row in (row for side in sides for row in side.players):
            if row.competitor_id and row.place and row.competitor_id not in page.opted_out:
                evening = players.setdefault(row.competitor_id, Evening(row.who))
                evening.verdicts[verdict(row.place, places)] += 1
                if row.after is not None:
                    evening.before = row.before if evening.before is None else evening.before
                    evening.after = row.after
    return sorted(
        players.values(), key=lambda each: (each.change is None, -(each.change or 0), -each.verdicts["won"])
    )


def night_sections(page: Page, event: Event) -> Iterator[Section]:
    games = load_games(page, event)
    if not games:
        return
    lines = [Line(name, side, row) for name, sides in games for side in sides for row in side.players]
    LineTable(page, lines, _("Results"))
    yield from _cards(page, games) if len(games) <= GAMES_PER_PAGE else _long_night(page, games)
    yield Section("", _downloads(page), note=_("Choose a change of rating to see why it moved."), bare=True)
    if len(games) > 1 and (players := evenings(page, games)):
        title = _("How everyone did")
        table = EveningTable(page, players, title, name="players", per_page=PLAYERS_PER_PAGE)
        yield Section(title, table)


def _cards(page: Page, games: Sequence[Game]) -> Iterator[Section]:
    return (Section(name, _game(page, sides), half=True) for name, sides in games)


def _long_night(page: Page, games: Sequence[Game]) -> Iterator[Section]:
    form = PlayerForm(page.request.GET)
    if wanted := name_key(form.cleaned_data["player"]) if form.is_valid() else "":
        games = [game for game in games if _played(wanted, game[1])]
    paged = Paginator(games, GAMES_PER_PAGE).get_page(page.request.GET.get("games", "")[:9])
    pager = _pager(page, paged.paginator, paged.number) if paged.has_other_pages() else None
    yield Section("", FilterBar(page, form), pager, bare=True, anchor="find-games")
    yield from _cards(page, list(paged))
    if not games:
        yield Section("", Empty(_("No one of that name played"), _("Try part of the name.")))


def _played(key: str, sides: Sequence[Side]) -> bool:
    return any(key in name_key(name_of(row.who)) for side in sides for row in side.players)


def _game(page: Page, sides: Sequence[Side]) -> str:
    def line(row: ResultRow) -> Mapping[str, str]:
        rated = row.before is not None and row.after is not None
        return {
            "name": page.links.person(row.who),
            "note": joined([not row.rated and _("Not rated"), row.note]),
            "before": page.fmt.rating(row.before or 0) if rated else "",
            "after": page.fmt.rating(row.after or 0) if rated else "",
            "change": why_link(page, row.id, row.who, row.change),
        }

    shown = [(side, list(map(line, side.players))) for side in sides]
    solo = all(side.name in ("", name_of(side.players[0].who)) and not side.players[1:] for side in sides)
    return page.fragment("pages/games/game.html", sides=shown, solo=solo)


def _pager(page: Page, games: Paginator, current: int) -> Chips:
    numbers = games.get_elided_page_range(current, on_each_side=2, on_ends=1)
    links = [Link(n, page.url_with(games=n)) for n in numbers if isinstance(n, int)]
    return Chips(page.say(_("Pages of {contests}")), links, page.url_with(games=current))


def _downloads(page: Page) -> Chips:
    links = [
        Link(_("Download {}").format(key.upper()), page.url_with(format=key, games=None, player=None))
        for key in registry.DOWNLOADS
    ]
    return Chips(_("Download every game"), links)
