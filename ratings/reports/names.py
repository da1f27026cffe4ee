"""Competitors' names as the public may see them."""

from collections.abc import Sequence
from typing import NamedTuple

from league.db import fetch_by_id
from league.models import Competitor
from league.models.people import public_name


class Name(NamedTuple):
    name: str
    slug: str  # blank for someone hidden

    @classmethod
    def in_public(cls, name: str, slug: str, hidden: bool) -> Name:
        return cls(public_name(name, hidden=hidden), "" if hidden else slug)


def public_names(competitor_ids: Sequence[int]) -> dict[int, Name]:
    rows = fetch_by_id(Competitor, competitor_ids, "id", "name", "slug", "hidden")
    return {pk: Name.in_public(name, slug, hidden) for pk, name, slug, hidden in rows}
