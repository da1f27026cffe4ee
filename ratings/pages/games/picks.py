"""What "who would win?" and "pick fair teams" share: reading names, and showing a side."""

import re

from django.utils.translation import gettext as _

from ratings.matchups import Pick
from ratings.pages.components import Empty, Section
from ratings.pages.page import Page

# Where a side may have several members.
TEAM_SHAPES = ("room", "game")


def split_names(text: str) -> list[str]:
    return [name.strip() for name in re.split(r"[,\n]", text) if name.strip()]


def rating_of(page: Page, pick: Pick) -> str:
    return page.fmt.rating(pick.rating) if pick.rated else _("as a newcomer")


def no_ratings() -> Section:
    return Section("", Empty(_("No ratings yet"), _("Come back once the first results are in.")))
