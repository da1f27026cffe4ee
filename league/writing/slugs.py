"""Readable addresses that stay the same once given."""

import datetime as dt
import re
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache

from django.db import models
from django.utils.text import slugify

from league.db import batches
from league.importing.names import name_key

MAX_STEM = 50


@lru_cache(maxsize=256)
def slug_stem(text: str, fallback: str) -> str:
    words = map(name_key, re.split(r"[\s/.+-]+", text))
    return slugify(" ".join(words))[:MAX_STEM].strip("-") or fallback


def free_slug(stem: str, *taken_in: models.QuerySet) -> str:
    return free_slugs([stem], *taken_in)[0]


def free_slugs(stems: Sequence[str], *taken_in: models.QuerySet) -> list[str]:
    """A different, unused slug for each stem, in few queries however many there are."""

    def stored(slugs: Sequence[str]) -> set[str]:
        return {
            slug
            for rows in taken_in
            for batch in batches(slugs)
            for slug in rows.filter(slug__in=batch).order_by().values_list("slug", flat=True)
        }

    taken = stored(stems)
    tried: Counter[str] = Counter()
    slugs = []
    for stem in stems:
        slug = stem
        while slug in taken or (slug != stem and stored([slug])):
            tried[stem] += 1
            slug = f"{stem}-{tried[stem] + 1}"
        taken.add(slug)
        slugs.append(slug)
    return slugs


def event_stem(name: str, date: dt.date) -> str:
    return f"{date.isoformat()}-{slug_stem(name, 'event')}"


def course_slug(course: str) -> str:
    # Names with no Latin letters have no slug, yet different courses must not share one.
    return slug_stem(course, name_key(course).encode().hex()[:MAX_STEM])
