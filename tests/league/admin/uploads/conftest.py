import pytest
from django.contrib.auth.models import User

from tests.support.leagues import make_league


@pytest.fixture
def organiser(db, client):
    user = User.objects.create_user("maud", is_staff=True)
    client.force_login(user)
    return user


@pytest.fixture
def league(organiser):
    return make_league(user=organiser)
