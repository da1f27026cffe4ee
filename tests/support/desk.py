"""Fills in the admin's forms as a browser would, and builds a small league of each sport."""

from html import unescape
from html.parser import HTMLParser

from django.contrib.auth.models import User
from django.test import Client
from django.utils.html import strip_tags

from league.models import Result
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


class _Form(HTMLParser):
    """What the page's last form would post, untouched."""

    def __init__(self, response):
        super().__init__()
        self.values, self.offered, self.select = {}, set(), None
        self.feed(response.content.decode())

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        name, kind = attrs.get("name"), attrs.get("type")
        if tag == "form":
            self.values, self.offered = {}, set()
        elif tag in ("input", "select", "textarea", "button"):
            self.offered.add(name)
        if tag == "select":
            self.select = name
        elif tag == "option" and ("selected" in attrs or self.select not in self.values):
            self.values[self.select] = [attrs["value"]]
        elif tag == "input" and kind in ("checkbox", "radio"):
            if "checked" in attrs:
                self.values.setdefault(name, []).append(attrs.get("value", "on"))
        elif tag == "input" and kind not in ("submit", "file"):
            self.values.setdefault(name, []).append(attrs.get("value", ""))


def form_values(response):
    return _Form(response).values


def form_fields(response):
    return _Form(response).offered


def submit(client, url, changes=None, **more):
    """Opens the form at `url`, changes some fields (None unticks one), and follows where posting leads."""
    form, changes = _Form(client.get(url)), {**(changes or {}), **more}
    assert changes.keys() <= form.offered, f"not on the page: {changes.keys() - form.offered}"
    values = {name: value for name, value in (form.values | changes).items() if value is not None}
    return client.post(url, values, follow=True)
