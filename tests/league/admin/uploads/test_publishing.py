from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import pytest
from django.db import connection, connections
from django.test import Client

from league.admin.desk import desk_url
from league.admin.uploads import drafts
from league.models import Event, Upload
from league.planning.checking import forget
from league.writing import uploads
from tests.support.leagues import race, race_sheet
from tests.support.uploading import send, times_in

SHEET = race_sheet("Ada Finch,3:00", "Ben Rook,3:20")
TIMES = [("Ada Finch", 180), ("Ben Rook", 200)]


@contextmanager
def full_disk():
    """The database itself refuses to grow, with the error that a full disk gives."""
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            cursor.execute("VACUUM")
            cursor.execute("PRAGMA max_page_count = 1")
            undo = "PRAGMA max_page_count = 1000000000"
        else:
            cursor.execute(
                "CREATE FUNCTION no_room() RETURNS trigger LANGUAGE plpgsql AS"
                " $$ BEGIN RAISE disk_full USING MESSAGE = 'No space left on device'; END $$;"
                "CREATE TRIGGER no_room BEFORE INSERT ON league_result EXECUTE FUNCTION no_room()"
            )
            undo = "DROP FUNCTION no_room CASCADE"
        try:
            yield
        finally:
            cursor.execute(undo)


def test_second_tab_publishes_nothing_more(client, league):
    preview = send(client, league, SHEET)
    preview.publish()
    assert "Published Quarry Bank, 2025-05-06" in preview.publish(event="Mill Lane").text
    assert times_in(league) == TIMES


@pytest.mark.django_db(transaction=True)
def test_double_click_publishes_once(client, league, organiser):
    preview = send(client, league, SHEET)
    tabs = [Client() for _ in range(4)]
    for tab in tabs:
        tab.force_login(organiser)

    def click(tab):
        try:
            return tab.post(preview.path, preview.controls.values | {"publish": ""}, follow=True).content
        finally:
            connections.close_all()

    with ThreadPoolExecutor(len(tabs)) as pool:
        pages = list(pool.map(click, tabs))
    assert all(b"Published Quarry Bank" in page and b"Nothing is published" not in page for page in pages)
    assert times_in(league) == TIMES
    assert league.changes.filter(summary__startswith="Published").count() == 1


def test_second_draft_of_an_event_is_previewed_again_as_a_correction(client, league):
    first, second = send(client, league, SHEET), send(client, league, SHEET.replace("3:20", "3:02"))
    first.publish()
    second = second.publish()
    assert "has changed since you looked" in second.text
    assert times_in(league) == TIMES
    second.publish()
    assert times_in(league) == [("Ada Finch", 180), ("Ben Rook", 182)]


def test_correction_never_overwrites_one_that_was_not_shown(client, league):
    race(league, "2025-05-06", "Ada Finch,3:00", "Ben Rook,3:30")
    preview = send(client, league, SHEET)
    race(league, "2025-05-06", "Ada Finch,2:55", "Ben Rook,3:30")
    assert "Ada Finch 2:55 3:00" in preview.publish().text
    assert times_in(league) == [("Ada Finch", 175), ("Ben Rook", 210)]


def test_new_question_is_asked_before_publishing(client, league):
    preview = send(client, league, f"{SHEET}\nTracy Holt,3:30")
    race(league, "2025-04-29", "Tracey Holt,3:05", "Cy Wade,3:25")
    assert "“Tracy Holt” is a new name" in preview.publish().text
    assert Event.objects.count() == 1


def test_unrelated_change_does_not_hold_up_publishing(client, league):
    preview = send(client, league, SHEET)
    race(league, "2025-04-29", "Ada Finch,3:05", "Cy Wade,3:25")
    preview.publish()
    assert times_in(league)[2:] == TIMES
    assert league.competitors.count() == 3


def test_choices_made_with_publish_are_previewed_first(client, league):
    preview = send(client, league, SHEET).publish(event="Mill Lane")
    assert "Your changes are saved. Nothing is published yet" in preview.text
    assert times_in(league) == []


def test_draft_is_published_by_a_process_that_never_saw_it(client, league):
    preview = send(client, league, SHEET)
    forget(Upload.objects.get().files_key)
    preview.publish()
    assert times_in(league) == TIMES


@pytest.mark.django_db(transaction=True)
def test_full_disk_is_explained_and_keeps_the_draft(client, league):
    rows = (f"Rider N{n * 7919:x},{1200 + n}s" for n in range(2000))
    preview = send(client, league, race_sheet(*rows)).submit(**{"all-new": ""})
    with full_disk():
        refused = preview.publish()
    assert "disk is full" in refused.text
    assert times_in(league) == []
    refused.publish()
    assert len(times_in(league)) == 2000


@pytest.mark.django_db(transaction=True)
def test_progress_can_be_read_while_the_database_is_locked(client, league, organiser, monkeypatch):
    watcher, seen = Client(), []
    watcher.force_login(organiser)

    def look():
        try:
            return watcher.get(desk_url(league, "upload-progress")).json()
        finally:
            connections.close_all()

    def publish_watched(*given, report, **more):
        def watched(*stage):
            report(*stage)
            seen.append(pool.submit(look).result())

        publish(*given, report=watched, **more)

    publish = uploads.publish_upload
    monkeypatch.setattr(drafts.uploads, "publish_upload", publish_watched)
    with ThreadPoolExecutor(1) as pool:
        send(client, league, SHEET).publish()
        assert {"stage": "Saving results", "done": 0, "total": 2} in seen
        assert seen[-1]["stage"] == "Working out the ratings"
        assert pool.submit(look).result() == {}
