import datetime as dt

import numpy as np
import pytest
from numpy.testing import assert_equal

from ratings.engine.checkpoints import stored_categories, stored_checkpoint
from ratings.engine.packing import pack, patch_between, patched, size_of, unpack
from ratings.engine.recompute import recompute
from ratings.models import SeasonRatings
from tests.support.leagues import make_league, race


def test_patch_holds_only_what_changed_and_restores_the_rest():
    old = {"rating": np.arange(1000.0), "recent": np.full((1000, 3), np.nan), "gone": np.ones(2)}
    old |= {"model": np.zeros((2, 2)), "count": np.array(4), "none": np.empty(0)}
    new = {"rating": np.append(old["rating"], 7), "recent": old["recent"].copy(), "added": np.ones(1)}
    new |= {"model": np.ones((3, 3)), "count": np.array(5), "none": np.ones(2)}
    new["rating"][5], new["recent"][9, 2] = -1, 100
    patch = unpack(pack(patch_between(old, new)))
    assert size_of(patch) < 200
    assert_equal(patched(old, patch), new)
    assert old["rating"][5] == 5


@pytest.mark.django_db
def test_one_more_event_in_a_large_league_is_stored_as_a_patch():
    league = make_league()
    race(
        league,
        "2025-05-06",
        *(f"Rider {number},{4 + number % 3}:{10 + number % 47}" for number in range(1000)),
    )
    for week in (1, 2):
        race(
            league,
            str(dt.date(2025, 6, week)),
            f"Rider {week},4:00,,Women",
            f"Rider {2000 + week},4:3{week},,Women",
        )
    season = league.seasons.get()
    assert SeasonRatings.objects.get().patch
    continued, listed = stored_checkpoint(season), stored_categories(league)[season.pk]
    recompute(league.pk, everything=True)
    assert not SeasonRatings.objects.get().patch
    assert_equal(continued.as_arrays(), stored_checkpoint(season).as_arrays())
    women = league.competitors.filter(name__in=["Rider 1", "Rider 2", "Rider 2001", "Rider 2002"])
    assert listed["women"].tolist() == sorted(each.pk for each in women)


@pytest.mark.parametrize("edge", [0, 127, 128, -128, -129, 32767, 32768, 2**31, -(2**63), 2**63 - 1])
def test_arrays_come_back_with_their_values_shape_and_type(edge):
    arrays = {
        "integers": np.append(np.ones(2000, np.int64), edge),
        "alike": np.full((1000, 3), edge),
        "blank": np.full((1000, 3), np.nan, np.float32),
        "nearly blank": np.append(np.full(2000, np.nan), 1),
        "true": np.ones(2000, bool),
        "mixed": np.arange(2000) % 2 == 0,
        "turned": np.arange(3000.0).reshape(3, 1000).T,
        "text": np.array("Zoë\nand Seán"),
        "records": np.array([(edge, 0.5)] * 2000, [("event", np.int64), ("seconds", float)]),
        "one": np.array(edge),
        "none": np.empty((0, 3)),
    }
    unpacked = unpack(pack(arrays))
    assert unpacked.keys() == arrays.keys()
    for name, values in arrays.items():
        np.testing.assert_array_equal(unpacked[name], values, strict=True)
