"""The short forms in which one record mentions another."""

import datetime as dt
from typing import Any

from pydantic import BaseModel, Field

from league import models
from ratings.pages.links import is_named, name_of
from ratings.pages.page import Page


class Named(BaseModel):
    """A season, club or category."""

    slug: str
    name: str


def named(row: models.Season | models.Club | models.Category) -> Named:
    return Named(slug=row.slug, name=row.name)


class Person(BaseModel):
    """A competitor: a person, or in football a team."""

    slug: str | None = Field(description="Null for someone anonymous, and for a placeholder.")
    name: str


def person(who: Any) -> Person:
    return Person(slug=who.slug if is_named(who) else None, name=name_of(who))


class Event(BaseModel):
    """A race, a tournament, a matchday or an evening of games."""

    slug: str
    name: str
    date: dt.date
    start_time: str | None = Field(description="Local time, such as 19:00.")
    course: str = Field(description="Blank where it is the event’s name.")
    metres: float | None
    weight: float = Field(description="Multiplies rating changes. 0 is not rated.")
    cancelled: bool
    url: str = Field(description="Its public page.")


def event_of(page: Page, event: models.Event) -> Event:
    start_time = event.start_time and f"{event.start_time:%H:%M}"
    url = page.absolute(page.links.event(event))
    return Event.model_validate(vars(event) | {"start_time": start_time, "url": url})
