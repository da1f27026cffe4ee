import re

import pytest
from django.conf import settings

from league import sports
from league.importing.debating import words
from ratings.methods import arrays
from tests.support.leagues import make_league, race


@pytest.mark.django_db
def test_the_manuals_new_sport_needs_nothing_but_its_preset(client, monkeypatch):
    manual = (settings.ROOT / "docs/architecture.md").read_text(encoding="utf-8")
    running = eval(re.search(r"```python\n(Sport\(.*?)```", manual, re.DOTALL)[1], vars(sports))
    monkeypatch.setitem(sports.SPORTS, running.key, running)
    race(make_league(running.key, "fells"), "2025-05-06", "Ada Finch,3:00", "Ben Rook,3:20", "Cy Heron,4:00")
    page = client.get("/fells/leaderboard/").text
    assert "Runner" in page and "100.31" in page


def test_match_kinds_stored_are_those_that_the_methods_know():
    assert set(sports.MATCH_KINDS) == set(arrays.MATCH_KINDS)


def test_positions_read_are_those_that_the_methods_know():
    positions = [position for room in words.POSITIONS_BY_SIZE.values() for position in room]
    assert {"", *positions} == set(arrays.POSITIONS)
    assert list(map(words.position, positions)) == positions
