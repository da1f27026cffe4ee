import datetime as dt
from xml.etree import ElementTree

import icalendar
from django.utils import timezone

from league.models import Competitor, Event
from tests.support.leagues import make_league
from tests.support.queries import assert_queries_do_not_grow
from tests.support.reading import amend, text_of

AWKWARD = "Top, <b>&amp; Tail;\\\x0b\r\nEND:VEVENT"
WRITTEN = "Top, <b>&amp; Tail;\\ END:VEVENT"
ATOM = {"": "http://www.w3.org/2005/Atom"}


def calendar(client, league="hills"):
    response = client.get(f"/{league}/calendar.ics")
    assert response["Content-Type"] == "text/calendar; charset=utf-8"
    return icalendar.Calendar.from_ical(response.content).walk("VEVENT")


def entries(client, league="hills"):
    feed = ElementTree.fromstring(client.get(f"/{league}/results.atom").content)
    return [
        (entry.findtext("title", namespaces=ATOM), text_of(entry.findtext("summary", namespaces=ATOM)))
        for entry in feed.findall("entry", ATOM)
    ]


def test_calendar_entry_keeps_its_uid_when_moved_and_cancelled(hills, client):
    before, other = calendar(client)
    assert (before["SUMMARY"], before["DTSTART"].dt) == ("Quarry Bank", dt.date(2025, 5, 6))
    amend(
        hills,
        hills.events.first(),
        name="Quarry",
        date=dt.date(2025, 5, 7),
        start_time=dt.time(19),
        cancelled=True,
    )
    after = calendar(client)[0]
    assert after["UID"] == before["UID"] != other["UID"]
    assert after["SEQUENCE"] > before["SEQUENCE"]
    assert (after["SUMMARY"], after["STATUS"]) == ("Cancelled: Quarry", "CANCELLED")
    assert after["DTSTART"].dt == dt.datetime(2025, 5, 7, 19)
    assert after["URL"] == "http://testserver/hills/events/2025-05-06-quarry-bank/"


def test_calendar_keeps_the_events_nearest_today(hills, client, monkeypatch):
    monkeypatch.setattr("ratings.pages.sharing.calendar.CALENDAR_EVENTS", 1)
    for name, days in (("Later", 9), ("Soon", 2)):
        amend(
            hills,
            Event(season=hills.seasons.get(), name=name, date=timezone.localdate() + dt.timedelta(days)),
        )
    assert [event["SUMMARY"] for event in calendar(client)] == ["Mill Lane", "Soon"]


def test_atom_gives_results_newest_first(hills, client):
    (latest, summary), (earlier, _) = entries(client)
    assert (latest, earlier) == ("Mill Lane, 13 May 2025", "Quarry Bank, 6 May 2025")
    assert summary.startswith("Ben Rook: 1st")
    assert summary.index("3:10") < summary.index("Ada Finch") < summary.index("Dev Plover")


def test_atom_leaves_out_cancelled_events_and_hidden_names(hills, client):
    amend(hills, hills.events.first(), cancelled=True)
    amend(hills, hills.competitors.get(name="Ben Rook"), hidden=True, rerate=False)
    ((_, summary),) = entries(client)
    assert summary.startswith("Anonymous: 1st")


def test_names_stay_text_in_feeds(hills, client):
    Event.objects.filter(name="Mill Lane").update(name=AWKWARD)
    Competitor.objects.filter(name="Ben Rook").update(name=AWKWARD)
    assert [event["SUMMARY"] for event in calendar(client)] == ["Quarry Bank", WRITTEN]
    title, summary = entries(client)[0]
    assert title == f"{WRITTEN}, 13 May 2025"
    assert summary.startswith(f"{WRITTEN}: 1st")


def test_new_league_has_empty_feeds_and_links_to_them(db, client, visit):
    make_league("debating", "talk")
    assert calendar(client, "talk") == entries(client, "talk") == []
    assert 'type="application/atom+xml" title="Results" href="/talk/results.atom"' in visit("/talk/").html
    assert "webcal://testserver/talk/calendar.ics" in visit("/talk/share/").links
    assert "No results yet" in visit("/talk/embed/").text


def test_sharing_queries_do_not_grow(hills, client):
    paths = ["calendar.ics", "results.atom", "share/", "embed/", "leaderboard/?format=xlsx"]
    urls = [f"/hills/{path}" for path in paths]
    assert_queries_do_not_grow(client, hills, urls)
