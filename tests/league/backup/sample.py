"""A site with a little of everything that a backup must carry. `check` must hold for every kept backup."""

import datetime as dt

from django.contrib.auth.models import Permission, User

from league.models import Change, Club, Competitor, Contest, Event, League, Logo, Result, Season, Upload
from league.writing.journal import recording
from league.writing.undo import undo
from ratings.models import RatingStep

PASSWORD = "thimble-orchard-flint"
EVERY_BYTE = bytes(range(256))
RIDERS = {"Zoë O'Quarry": 301.25, 'Ilse "Tab"\tBrandt\\N': 322.5, "Dafydd Penhale 🚲": 360.1}
MADE_AT = dt.datetime(2026, 5, 6, 19, 30, 1, 234567, tzinfo=dt.UTC)


def fill():
    user = User.objects.create_user("secretary", password=PASSWORD, is_staff=True)
    user.user_permissions.add(Permission.objects.get(codename="change_event"))
    league = League.objects.create(name="Fell Road Climbs", slug="fell-road")
    league.organisers.add(user)
    Logo.objects.create(league=league, png=EVERY_BYTE)
    upload = Upload.objects.create(league=league, user=user, made_at=MADE_AT, answers={"base64": ["é", None]})
    upload.files.create(name="draft.csv", data=b"name,time\r\n\xe9,5:01\r\n")
    with recording(league, user=user, summary="Published Quarry Lane") as recorder:
        _add_event(recorder, league)
    with recording(league, user=user, summary="Added a club") as recorder:
        recorder.save(Club(league=league, name="Gone Wheelers", key="gonewheelers", slug="gone"))
    with recording(league, user=user, summary="Deleted a club") as recorder:
        recorder.delete(league.clubs.all())


def _add_event(recorder, league):
    day = dt.date(2026, 5, 6)
    season = Season(league=league, name="2026", slug="2026", starts=day, ends=day, method="speed-elo")
    recorder.save(season)
    event = Event(league=league, season=season, name="Quarry Lane", slug="quarry", date=day)
    event.start_time = dt.time(19, 5)
    recorder.save(event)
    contest = Contest(event=event)
    recorder.save(contest)
    for side, (name, seconds) in enumerate(RIDERS.items()):
        rider = Competitor(league=league, name=name, key=f"r{side}", slug=f"r{side}", hidden=side == 2)
        recorder.save(rider)
        recorder.save(Result(contest=contest, side=side, competitor=rider, seconds=seconds))


def check():
    """Assert that the database holds what `fill` made, rated, and with a history that still works."""
    league = League.objects.get()
    user = league.organisers.get()
    assert user.check_password(PASSWORD)
    assert user.has_perm("league.change_event")
    assert bytes(league.logo.png) == EVERY_BYTE
    upload = league.uploads.get()
    assert (upload.made_at, upload.answers, upload.date) == (MADE_AT, {"base64": ["é", None]}, None)
    assert bytes(upload.files.get().data) == b"name,time\r\n\xe9,5:01\r\n"
    assert dict(Result.objects.values_list("competitor__name", "seconds")) == RIDERS
    assert league.competitors.get(hidden=True).name == "Dafydd Penhale 🚲"
    assert league.events.values_list("date", "start_time").get() == (dt.date(2026, 5, 6), dt.time(19, 5))
    assert list(
        RatingStep.objects.order_by("-after").values_list("result__competitor__name", flat=True)
    ) == list(RIDERS)

    # Were the deleted club's id given out again, the undo would find it taken.
    Club.objects.create(league=league, name="New Wheelers", key="newwheelers", slug="new")
    undo(Change.objects.get(summary="Deleted a club"))
    assert [club.name for club in league.clubs.all()] == ["Gone Wheelers", "New Wheelers"]
