"""What "who would win?" and "pick fair teams" share: reading names, and showing a side."""

import re

from django.utils.translation import gettext as _

from ratings.pages.components import Empty, Item, Section, badge, joined
from ratings.pages.page import Page
from ratings.reports.matchups import Matchups, Pick

# Where a side may have several members.
TEAM_SHAPES = ("room", "game")


def split_names(text: str) -> list[str]:
    return [name.strip() for name in re.split(r"[,\n]", text) if name.strip()]


def pick_item(page: Page, matchups: Matchups, pick: Pick) -> Item:
    name = joined([page.links.person(pick), not pick.rated and badge(_("new"))], " ")
    return Item(name, page.fmt.rating(matchups.skill(pick)))


def skill_note(matchups: Matchups, pick: Pick) -> str:
    if matchups.skill(pick) == pick.rating:
        return ""
    return _(
        "Beside each name is our best guess at their skill. The leaderboard lists a more cautious figure."
    )


def no_ratings() -> Section:
    return Section("", Empty(_("No ratings yet"), _("Come back once the first results are in.")))
