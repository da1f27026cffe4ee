"""What all endpoints share: how they are declared, paged and given a season."""

from collections.abc import Callable, Sequence
from typing import Annotated, Any

from django.http import HttpRequest
from ninja import Query, Router, Schema
from pydantic import BaseModel, Field

from ratings.api.urls import LeagueRequest
from ratings.pages.page import Page

MAX_LIMIT = 200
MAX_OFFSET = 10_000_000


SeasonSlug = Annotated[
    str, Query(max_length=80, description="A season’s slug. Without it, the latest season with a result.")
]


class Problem(BaseModel):
    """Comes with every 4xx status."""

    detail: str = Field(description="What was wrong, in a sentence.")


class Paging(Schema):
    limit: int = Field(50, ge=1, le=MAX_LIMIT, description="How many items to give.")
    offset: int = Field(0, ge=0, le=MAX_OFFSET, description="How many items to skip.")

    @property
    def window(self) -> slice:
        return slice(self.offset, self.offset + self.limit)

    def around(self, request: HttpRequest, count: int, items: Sequence[Any]) -> dict[str, Any]:
        """The fields of a `Paged`."""
        query = request.GET.copy()
        query["offset"] = str(self.window.stop)
        following = f"{request.path}?{query.urlencode()}" if self.window.stop < count else None
        return {"count": count, "next": following, "items": items}


class Paged[T](BaseModel):
    count: int = Field(description="How many there are in all.")
    next: str | None = Field(description="The path of the following page, if there is one.")
    items: list[T]


def endpoint[T](router: Router, path: str, gives: type[BaseModel]) -> Callable[[T], T]:
    def declare(view: Any) -> Any:
        responses = {200: gives, frozenset({400, 404, 422}): Problem}
        summary = view.__doc__.partition("\n")[0]
        return router.api_operation(
            ["GET", "HEAD"],
            path,
            response=responses,
            operation_id=view.__name__,
            summary=summary.rstrip("."),
            description=" ".join(view.__doc__.split()),
        )(view)

    return declare


def in_season(request: LeagueRequest, slug: str) -> Page:
    if slug:
        request.page.choose_season(slug)
    return request.page
