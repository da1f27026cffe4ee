"""Someone hidden is named nowhere public, and an archive's confidential parts are stored nowhere."""

import datetime as dt
import io
import re
from urllib.parse import urlencode

import pytest
from django.db import connection
from django.utils import timezone
from PIL import Image

from league.models import Event, Result
from league.writing import edits
from league.writing.logos import set_logo
from league.writing.merging import merge
from ratings.engine.freshness import freshness
from ratings.reports.titles import close_season
from tests.support.crawling import api_addresses, crawl, fetch, public_routes, route_of
from tests.support.forecasting import foresee
from tests.support.leagues import HOME_CLUB, make_league, upload
from tests.support.reading import amend
from tests.support.uploading import send

# She was entered under her former name, renamed, and misspelt once. Her club has no one else.
NAME, FORMER, MISSPELT, CLUB = "Zelda Quixley", "Zelda Varnholt", "Zeldah Kwiksley", "Lonesome"
SLUGS = ["zelda-quixley", "zelda-varnholt", "zeldah-kwiksley"]
TYPED = [NAME, FORMER, "quix"]
# A part of each name, slug and name key, and a stand-in for it that belongs to no one.
DECOYS = {"zeld": "yorb", "quix": "wump", "varnh": "jolgt", "kwiks": "frobz"}
SECRET, DECOY = (re.compile("|".join(stems), re.IGNORECASE) for stems in (DECOYS, DECOYS.values()))


def race_sheet(champion, day):
    rows = [
        f"{champion},3:00,{CLUB},Women",
        f"Ada Finch,3:20,{HOME_CLUB},Women",
        "Ben Rook,3:30,Moor RC,Open",
    ]
    return "\n".join(
        ["Date,Event,Distance,Name,Time,Club,Category", *(f"{day},Bank,1 km,{row}" for row in rows)]
    )


def debate_sheet(champion, day):
    """Her team and its room are named after her, and she sits out its second round."""
    ours, theirs = "Quixley and Finch", "Moor A"
    rows = [f"1,{ours},{champion},{CLUB},1"]
    for stage, place in {"1": 1, "2": 2, "Final": 1}.items():
        rows += [f"{stage},{ours},Ada Finch,Fen,{place}", f"{stage},{theirs},Ben Rook,Moor,{3 - place}"]
    rows.append(f"Final,{ours},{champion},{CLUB},1")
    header = "Date,Tournament,Region,Category,Room,Round,Team,Speaker,Institution,Place"
    return "\n".join([header, *(f"{day},Fen Open,North,ESL,Quixley v Rook,{row}" for row in rows)])


def match_sheet(champion, day):
    rows = [f"{day},{champion},Ada Finch,3,0", f"{day + dt.timedelta(1)},Ben Rook,{champion},0,2"]
    return "\n".join(["Date,Home,Away,Home score,Away score", *rows])


def game_sheet(champion, day):
    rows = [f"1,Quixley's lot,{champion},5", "1,Quixley's lot,Ada Finch,5", "1,Blue,Ben Rook,1"]
    sides = [f"Red,{champion},4", "Blue,Ada Finch,0", "Blue,Ben Rook,0"]
    rows += [f"Zelda v the rest,{side}" for side in sides]
    return "\n".join(["Date,Event,Match,Team,Player,Score", *(f"{day},Club night,{row}" for row in rows)])


SHEETS = {"hill-climb": race_sheet, "debating": debate_sheet, "football": match_sheet, "games": game_sheet}


def league_won_by_zelda(sport):
    """Last season is closed, and this one is under way."""
    league, sheet, today = make_league(sport, sport), SHEETS[sport], timezone.localdate()
    upload(league, sheet(FORMER, today - dt.timedelta(300)), season="Old")
    amend(league, league.seasons.get(), min_events=1)
    upload(league, sheet(MISSPELT, today - dt.timedelta(7)), season="New")
    amend(league, league.competitors.get(name=FORMER), name=NAME)
    merge(keep=league.competitors.get(name=NAME), remove=league.competitors.get(name=MISSPELT))
    zelda = league.competitors.get(name=NAME)
    amend(league, zelda.results.first(), note="Well done, Zelda")
    add_what_is_to_come(league, today + dt.timedelta(7))
    if sport != "games":  # so that one has the emblem instead
        add_logo(league)
    close_season(league.seasons.get(name="Old"))
    assert zelda.honours.filter(place=1).exists()
    return foresee(league)


def add_what_is_to_come(league, day):
    season = league.seasons.get(name="New")
    if league.preset.shape == "match":
        upload(league, f"Date,Home,Away,Score\n{day},{NAME},Ben Rook,", season="New")
    else:
        edits.save(league, Event(league=league, season=season, name="Bank", date=day, metres=1000))
    if league.preset.shape == "race":
        upload(
            league,
            f"Name,Time\n{NAME},4:00\nBen Rook,5:00",
            event="Lane",
            date=day - dt.timedelta(9),
            season="New",
        )
    if league.preset.points_schemes:
        amend(league, league.seasons.get(name="New"), points_scheme=league.preset.points_schemes[0])


def add_logo(league):
    picture = io.BytesIO()
    Image.new("RGB", (8, 8)).save(picture, "PNG")
    set_logo(league, picture.getvalue())


def unlinked_addresses(client, league):
    """What someone could know without a link."""
    values = {
        "league": [league.slug],
        "season": [season.slug for season in league.seasons.all()],
        "event": [event.slug for event in league.events.all()],
        "competitor": [*SLUGS, "ada-finch", "ben-rook"],
        "result": Result.objects.filter(contest__event__league=league).values_list("pk", flat=True),
    }
    yield from api_addresses(client, values, TYPED)
    yield f"/{league.slug}/seasons/old/share/"
    for slug in SLUGS:
        yield f"/{league.slug}/profiles/{slug}/"
        yield f"/{league.slug}/compare/?who={slug}&who=ada-finch"
    for side in (NAME, SLUGS[0], "ben-rook"):
        query = urlencode({"side": [side, "ada-finch"]}, doseq=True)
        yield f"/{league.slug}/who-would-win/?{query}"
        yield f"/api/leagues/{league.slug}/chances?{query}"


def leak_in(client, url, visit):
    """What the response gives away. A page may repeat what was typed, as long as it does so for anyone."""
    if SECRET.search(url):
        stranger = fetch(client, SECRET.sub(lambda found: DECOYS[found[0].lower()], url))
        if (visit.status, len(SECRET.findall(visit.text))) == (
            stranger.status,
            len(DECOY.findall(stranger.text)),
        ):
            return None
        return "answers differently for a stranger"
    telling = SECRET.pattern + ("" if CLUB.lower() in url.lower() else f"|{CLUB}")
    found = re.search(telling, visit.text, re.IGNORECASE)
    return found and visit.text[max(found.start() - 60, 0) : found.end() + 40]


@pytest.fixture
def roomy_cache(settings):
    settings.CACHES = {"default": settings.CACHES["default"] | {"OPTIONS": {"MAX_ENTRIES": 100_000}}}


def test_hidden_champion_is_named_at_no_public_address(client, db, roomy_cache):
    client.raise_request_exception = False
    leagues = [league_won_by_zelda(sport) for sport in SHEETS]
    starts = [
        "/",
        "/health/",
        *(url for each in leagues for url in unlinked_addresses(client, each)),
    ]
    before = crawl(client, starts, TYPED)
    for league in leagues:
        champions = f"/{league.slug}/seasons/old/champions/"
        for url in (
            champions,
            f"/{league.slug}/leaderboard/?format=xlsx",
            f"/{league.slug}/profiles/{SLUGS[2]}/",
        ):
            assert leak_in(client, url, before[url]), f"The crawl must notice her at {url}"

    for league in leagues:
        amend(league, league.competitors.get(name=NAME), hidden=True, rerate=False)
        assert not freshness(league).current
    after = crawl(client, list(before), TYPED)

    leaks = [f"{url}: {leak!r}" for url, visit in after.items() if (leak := leak_in(client, url, visit))]
    assert not leaks, "\n".join(leaks)
    missed = public_routes() - {route_of(url) for url, visit in after.items() if visit.status == 200}
    assert not missed, f"Link to these, or give the leagues here what they need: {sorted(missed)}"
    assert [url for url, visit in after.items() if visit.status >= 500] == []


ARCHIVE = """<tournament name="Fen Open"><round name="Round 1" elimination="false"><debate id="D1" chair="A1">
<side team="T1"><ballot adjudicators="A1" rank="1">151.375</ballot><speech speaker="S1"/></side>
<side team="T2"><ballot adjudicators="A1" rank="2">140</ballot><speech speaker="S2"/></side></debate></round>
<participants>
<team id="T1" name="Alder"><speaker id="S1" gender="nonbinary" categories="C1 C2">Ines Varga</speaker></team>
<team id="T2" name="Birch"><speaker id="S2" gender="M" email="joel@example.org">Joel Mbeki</speaker></team>
<adjudicator id="A1" name="Kit Sorrel" gender="F">
<feedback score="2"><answer question="Q1">Dozed off</answer></feedback></adjudicator>
</participants>
<speaker-category id="C1">ESL</speaker-category>
<speaker-category id="C2">Women and Gender Minorities</speaker-category>
<question id="Q1">Was the chair attentive?</question>
</tournament>"""
CONFIDENTIAL = ["gender", "nonbinary", "women", "joel@", "sorrel", "dozed", "attentive", "151.375"]


def everything_stored():
    cells = []
    with connection.cursor() as cursor:
        for table in connection.introspection.table_names():
            cursor.execute(f"SELECT * FROM {connection.ops.quote_name(table)}")
            cells += [cell for row in cursor.fetchall() for cell in row]
    return repr([bytes(cell) if isinstance(cell, memoryview) else cell for cell in cells]).lower()


def test_archive_genders_and_feedback_reach_no_table(admin_user, client, caplog):
    league = make_league("debating", "debates", user=admin_user)
    client.force_login(admin_user)
    preview = send(client, league, ARCHIVE, "fen.xml", event="")
    as_draft = everything_stored()
    preview.submit("No one asked").publish()
    assert Result.objects.filter(competitor__name="Ines Varga").get().categories == "esl"
    for stored in (as_draft, everything_stored()):
        assert "ines varga" in stored
        assert [secret for secret in CONFIDENTIAL if secret in stored + caplog.text.lower()] == []
