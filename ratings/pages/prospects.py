"""Answers "can I still win?" for each title that someone is in the running for."""

import numpy as np
from django.utils.translation import gettext as _

from ratings.pages.components import Item, Items, Section, badge, joined
from ratings.pages.features import TitleChances
from ratings.pages.formats import ordinal
from ratings.pages.links import Link
from ratings.pages.page import Page
from ratings.reports.schedule import events_left
from ratings.reports.standings import Standing, Standings
from ratings.reports.titles import divisions


def prospects_section(page: Page, row: Standing) -> Section | None:
    standings = page.standings
    own = standings.has_id([row.competitor_id])
    left = events_left(standings) if row.events_needed else None
    chances = next(iter(page.gather("title_chances", row.competitor_id)), TitleChances({}, ""))
    items = [
        _prospect(page, title, row, standings.among(running & (standings.eligible | own)), left, chances)
        for title, running in divisions(standings)
        if running[own].any()
    ]
    if not items:
        return None
    more = Link(_("Title race"), page.links.to("title-race", page.chosen_season))
    return Section(_("Title hopes"), Items(items), note=chances.note, more=more, half=True)


def _prospect(
    page: Page, title: str, row: Standing, field: Standings, left: int | None, chances: TitleChances
) -> Item:
    if left is not None and row.events_needed > left:
        return Item(title, "", page.say(_("Too few {events} are left to qualify")))
    place = int(field.rank(np.flatnonzero(field.tally.competitor_id == row.competitor_id))[0])
    chance = chances.by_title.get(title, "")
    if row.events_needed:
        task = _("Must finish {n} of the last {left}") if left else _("Must finish {n} more")
        standing = _("would be {} on this rating").format(ordinal(place))
        return Item(title, chance, joined([task.format(n=row.events_needed, left=left), standing]))
    if place == 1:
        return Item(joined([title, badge(_("Leading"), "accent")], " "), chance)
    # Between the ratings as they are shown, so that it agrees with the leaderboard.
    gap = round(field.tally.rating[field.order[0]], page.fmt.decimals) - round(row.rating, page.fmt.decimals)
    behind = _("{place}, {gap} behind the leader") if gap else _("{place}, a fraction behind the leader")
    return Item(title, chance, behind.format(place=ordinal(place), gap=page.fmt.rating(gap)))
