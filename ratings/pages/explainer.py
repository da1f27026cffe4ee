"""How ratings work, written from the season's own settings."""

from collections.abc import Iterator
from dataclasses import Field
from typing import Any

from django.http import HttpResponse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from league.models import Contest, Season
from ratings.engine.replay import season_method
from ratings.methods.base import Method
from ratings.pages.components import Item, Items, Section, no_results
from ratings.pages.page import Page
from ratings.pages.serving import league_page
from ratings.reports.titles import divisions


@league_page
def how_ratings_work(page: Page) -> HttpResponse:
    if not page.seasons:
        return page.show(_("How ratings work"), [no_results(page)])
    method = _as_played(page.season)
    settings = [
        Item(_(each.metadata["label"]), _setting(each, getattr(method.rules, each.name)))
        for each in method.rules.in_use()
    ]
    return page.show(
        _("How ratings work"),
        [
            Section(_(method.label), *method.describe(_)),
            Section(_("Titles"), *_titles(page), half=True),
            Section(_("Who is listed"), *_listing(page, method), half=True),
            Section(_("This season’s settings"), Items(settings), anchor="settings"),
        ],
        lead=_("The rules for {}. Every rating follows from them and the results alone.").format(
            page.season.name
        ),
        seasonal="how-ratings-work",
    )


def _as_played(season: Season) -> Method:
    """The season's method, without K by kind if none of its matches has a kind."""
    method = season_method(season)
    with_kind = Contest.objects.filter(event__season=season).exclude(kind="")
    if getattr(method.rules, "k_by_kind", False) and not with_kind.exists():
        return type(method)(method.overrides | {"k_by_kind": False})
    return method


def _setting(setting: Field[Any], value: Any) -> str:
    if value is True:
        return _("On")
    return _(setting.metadata["choices"][value]) if setting.metadata["choices"] else f"{round(value, 4):g}"


def _titles(page: Page) -> Iterator[str]:
    season, league = page.season, page.league
    names = [name for name, _running in divisions(page.standings)]
    rule = ngettext(
        "The title goes to the highest-rated eligible {competitor}.",
        "Each title goes to its highest-rated eligible {competitor}: {names}.",
        len(names),
    )
    yield page.say(rule, names=", ".join(names))
    if season.min_events > 1:
        yield page.say(_("To be eligible, complete {n} or more {events} this season."), n=season.min_events)
    else:
        yield page.say(_("Any {competitor} with a result this season is eligible."))
    if league.preset.has_home_club and league.home_club:
        yield _("Club titles are for members of {}. Everyone else is a guest.").format(league.home_club.name)
    yield _("Equal ratings share a title. If no one is eligible, it is vacant.")


def _listing(page: Page, method: Method) -> Iterator[str]:
    season = page.season
    yield page.say(_("Every {competitor} joins the list with their first rated result."))
    if method.carries_over and season.inactive_months is not None:
        away = _("After {} months without a result they leave it, and their rating waits for their return.")
        yield away.format(season.inactive_months)
    if season.public_top:
        yield _("Only the ratings of the top {} are public.").format(season.public_top)
    if season.novice_below is not None:
        yield _("Anyone rated below {:g} is a novice.").format(season.novice_below)
    if page.league.preset.competitors_are_people:
        yield _(
            "To be left off the list or shown as anonymous, ask an organiser. No one else’s rating changes."
        )
