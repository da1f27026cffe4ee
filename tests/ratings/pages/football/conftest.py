import datetime as dt

import pytest
from django.utils import timezone

from tests.support.leagues import make_league, upload

# A Saturday, the Monday after, and then a Wednesday.
RESULTS = """Date,Home,Away,Score,Neutral
2024-09-07,Alder,Birch,2-0,
2024-09-09,Cedar,Damson,1-1,
2024-09-11,Birch,Cedar,3-1,yes
2024-09-11,Damson,Alder,1-0,
"""


@pytest.fixture
def trees(db):
    league = make_league("football", "trees")
    upload(league, RESULTS)
    return league


@pytest.fixture
def fixture_day(trees):
    """Next week has three fixtures: one on neutral ground, and one of a team that has never played."""
    day = timezone.localdate() + dt.timedelta(7)
    rows = [f"{day},Alder,Cedar,,", f"{day},Birch,Damson,,yes", f"{day},Elm,Fir,,"]
    upload(trees, "\n".join(["Date,Home,Away,Score,Neutral", *rows]), season="Next")
    return day
