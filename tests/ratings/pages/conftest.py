"""A small league whose ratings can be worked by hand, and a way to read its pages."""

import pytest

from tests.support.leagues import HOME_CLUB, make_league, race
from tests.support.reading import Shown


@pytest.fixture
def visit(client, db):
    """Fetches a page, which must answer with `status`."""

    def get(url, status=200):
        response = client.get(url)
        assert response.status_code == status
        return Shown(response.content.decode())

    return get


@pytest.fixture
def hills(db):
    """After the first race: Ada 100.312782, Ben 100.061244, Cat 99.625974.

    After the second: Ada 100.494587, Ben 100.339675, Cat 99.625974, Dev 99.539764.
    """
    league = make_league()
    ada, ben = f"{HOME_CLUB},Women", f"{HOME_CLUB},Open"
    rivals = "Moor Road Club"
    first = [f"Ada Finch,3:00,{ada}", f"Ben Rook,3:20,{ben}", f"Cat Heron,4:00,{rivals},Women"]
    second = [f"Ben Rook,3:10,{ben}", f"Ada Finch,3:15,{ada}", f"Dev Plover,4:20,{rivals},Open"]
    race(league, "2025-05-06", *first, metres=1609.344)
    race(league, "2025-05-13", *second, event="Mill Lane")
    return league
