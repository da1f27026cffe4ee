"""Who would win? Any sides, named in the address."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.http import HttpResponse
from django.utils.html import format_html_join
from django.utils.text import capfirst
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from ratings.pages.columns import ChanceColumn, Column
from ratings.pages.components import Item, Section, joined
from ratings.pages.matchups.picks import TEAM_SHAPES, no_ratings, pick_item, skill_note, split_names
from ratings.pages.page import Page
from ratings.pages.serving import league_page
from ratings.pages.tables import Table
from ratings.reports.matchups import MAX_SIDES, NEWCOMER, Matchups, lineups

BOXES = 4
SUGGESTED_NAMES = 300


@dataclass(frozen=True)
class Outcome:
    names: str
    chance: float
    members: Sequence[Item] = ()


class OutcomeTable(Table):
    members = Column(gettext_lazy("Winner"), css="name main", orderable=False)
    chance = ChanceColumn(gettext_lazy("Chance"), decimals=1, css="strong chance")

    def value_members(self, row: Outcome) -> str:
        return row.names

    def render_members(self, row: Outcome) -> str:
        if not row.members:
            return row.names
        pick = '<span class="pick name">{} <span class="muted">{}</span></span>'
        return format_html_join(" ", pick, ((item.label, item.value) for item in row.members))


@league_page
def who_would_win(page: Page) -> HttpResponse:
    title = _("Who would win?")
    if not page.seasons:
        return page.show(title, [no_ratings()])
    teams = _has_teams(page)
    typed = [text.strip() for text in page.request.GET.getlist("side") if text.strip()]
    neutral = "neutral" in page.request.GET
    answer, problem = None, ""
    if "side" in page.request.GET:
        try:
            answer = _answer(page, [split_names(text) if teams else [text] for text in typed], neutral)
        except ValueError as error:
            problem = str(error)
    form = page.fragment(
        "pages/matchups/sides_form.html",
        boxes=_boxes(page, typed),
        teams=teams,
        neutral=neutral,
        problem=problem,
        newcomer=NEWCOMER,
        suggestions=[] if teams else sorted(row.name for row in page.standings[:SUGGESTED_NAMES] if row.slug),
    )
    heading = _("Pick the teams") if teams else page.say(_("Pick the {competitors}"))
    lead = _("The chance of each finishing first, on the latest ratings.")
    return page.show(title, filter(None, [answer, Section(heading, form)]), lead=lead)


def _has_teams(page: Page) -> bool:
    return page.league.preset.shape in TEAM_SHAPES


def _answer(page: Page, named: list[list[str]], neutral: bool) -> Section:
    matchups = Matchups(page.standings)
    sides = matchups.sides(named)
    chances = matchups.chances(lineups(sides), neutral=neutral)
    outcomes = [
        Outcome(
            ", ".join(pick.name for pick in side),
            win,
            [pick_item(page, matchups, pick) for pick in side],
        )
        for win, side in zip(chances.win.tolist(), sides, strict=True)
    ]
    if chances.draw:
        outcomes.append(Outcome(_("Draw"), chances.draw))
    table = OutcomeTable(page, outcomes, _("Chances"), per_page=MAX_SIDES + 1)
    at_home = _("The first team is at home.") if page.league.preset.sides else ""
    note = joined([_("On neutral ground.") if neutral else at_home, skill_note(matchups, sides[0][0])], " ")
    return Section(_("Chances"), table, note=note)


def _labels(page: Page, count: int) -> list[str]:
    if page.league.preset.sides:
        return [_("Home"), _("Away")]
    label = _("Team {n}") if _has_teams(page) else _("{competitor} {n}")
    return [str(capfirst(page.say(label, n=n + 1))) for n in range(count)]


def _boxes(page: Page, typed: list[str]) -> list[tuple[str, str]]:
    """A label and a value for each. There is always a spare, since adding one would need a script."""
    labels = _labels(page, min(max(BOXES, len(typed) + 1), MAX_SIDES))
    return list(zip(labels, [*typed, *[""] * len(labels)], strict=False))
