import numpy as np
import pytest

from league.importing.names import name_key
from league.models import League
from ratings.reports.register import places_in, register_of
from tests.support.leagues import make_league, race
from tests.support.reading import amend

NAMES = ("Zoë Finch", "Ada Finch", "Łucja Wróbel", "Ben O'Rook", "Иван Скворцов", "Adam Tern")


@pytest.fixture
def league(db):
    league = make_league()
    race(league, "2025-05-06", *(f"{name},3:0{n}" for n, name in enumerate(NAMES)))
    return league


def found(league, text):
    ids = register_of(League.objects.get(pk=league.pk)).matching(text.split())
    return [league.competitors.get(pk=pk).name for pk in ids.tolist()]


@pytest.mark.parametrize(
    "text", ["", "finch", "FINCH ad", "zoe", "o'rook", "скворц", "wrobel", "%", "nobody"]
)
def test_register_finds_what_the_database_would(league, text):
    people = league.competitors.all()
    for word in text.split():
        people = people.filter(key__contains=name_key(word))
    assert found(league, text) == [each.name for each in people]


def test_register_follows_a_change_at_once(league):
    assert found(league, "finch") == ["Ada Finch", "Zoë Finch"]
    amend(league, league.competitors.get(name="Ada Finch"), hidden=True, rerate=False)
    assert found(league, "finch") == ["Zoë Finch"]


def test_register_of_an_empty_league_finds_no_one(db):
    assert found(make_league(), "finch") == []


def test_places_are_nan_for_ids_not_listed():
    places = places_in(np.array([9, 4, 7]), np.array([7, 12, 9, 0]))
    np.testing.assert_array_equal(places, [2, np.nan, 0, np.nan])
