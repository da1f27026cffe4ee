import pytest

from tests.support.desk import signed_in, small_league


@pytest.fixture
def olive(db):
    """A signed-in organiser who is not a superuser."""
    return signed_in()


@pytest.fixture
def hills(olive):
    return small_league(user=olive.user)
