"""Fills in the admin's forms as a browser would, and builds a small league of each sport."""

from html import unescape

from django.contrib.auth.models import User
from django.test import Client
from django.utils.html import strip_tags

from league.models import Result
from tests.support.controls import Controls
from tests.support.leagues import HOME_CLUB, make_league, race, upload

SHEETS = {
    "football": """Date,Home,Away,Home score,Away score
2024-08-17,Alder Town,Birch United,2,0
2024-08-17,Cedar Rovers,Damson City,1,1
2024-08-24,Birch United,Cedar Rovers,0,3
2024-08-24,Damson City,Alder Town,,""",
    "games": """Date,Event,Match,Team,Player,Score
2025-05-14,Games night,Match 1,Red,Ada Finch,5
2025-05-14,Games night,Match 1,Red,Ben Rook,5
2025-05-14,Games night,Match 1,Blue,Cleo Swift,3
2025-05-14,Games night,Match 1,Blue,Dev Heron,3""",
    "debating": """Date,Tournament,Round,Room,Team,Speaker 1,Speaker 2,Place
2025-03-01,Spring Open,1,Hall,Ash A,Ada Finch,Ben Rook,1
2025-03-01,Spring Open,1,Hall,Elm A,Cleo Swift,Dev Heron,2
2025-03-01,Spring Open,1,Hall,Oak A,Eve Plover,Fay Dunlin,3
2025-03-01,Spring Open,1,Hall,Yew A,Gus Avocet,Hal Merlin,4""",
}


def small_league(sport="hill-climb", slug="hills", user=None):
    league = make_league(sport, slug, user=user)
    if sport in SHEETS:
        upload(league, SHEETS[sport])
    else:
        riders = (
            f"Ada Finch,3:00,{HOME_CLUB},Women",
            "Ben Rook,3:20,Moor CC,Open",
            "Cleo Swift,4:00,Moor CC,Women",
        )
        race(league, "2025-05-06", *riders)
    return league


def signed_in(username="olive", **flags):
    user = User.objects.create_user(username, is_staff=True, **flags)
    client = Client()
    client.force_login(user)
    client.user = user
    return client


def result_of(league, name):
    results = Result.objects.filter(competitor__league=league, competitor__name=name)
    return results.in_playing_order().first()


def text_of(response):
    return " ".join(unescape(strip_tags(response.content.decode())).split())


def _last_form(response):
    return Controls(response.content.decode().rpartition("<form")[2])


def form_values(response):
    return _last_form(response).values


def form_fields(response):
    return _last_form(response).names


def submit(client, url, changes=None, **more):
    """Opens the form at `url`, changes some fields (None unticks one), and follows where posting leads."""
    form, changes = _last_form(client.get(url)), {**(changes or {}), **more}
    assert changes.keys() <= form.names, f"not on the page: {changes.keys() - form.names}"
    values = {name: value for name, value in (form.values | changes).items() if value is not None}
    return client.post(url, values, follow=True)
