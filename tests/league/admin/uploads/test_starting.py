import pytest
from django.contrib.auth.models import User

from league.admin.desk import desk_url
from league.importing.limits import MAX_UPLOAD_BYTES
from league.models import Event, Result, Upload, UploadFile
from tests.support.leagues import make_league, race, race_sheet
from tests.support.uploading import as_file, send, times_in, visit
from tests.support.workbooks import zipped

SHEET = race_sheet("Ada Finch,3:00", "Ben Rook,3:20")
TIMES = [("Ada Finch", 180), ("Ben Rook", 200)]
ARCHIVE = """<tournament name="Fen Open"><round name="Round 1" elimination="false"><debate id="D1">
<side team="T1"><ballot rank="1">150</ballot><speech speaker="S1"/></side>
<side team="T2"><ballot rank="2">140</ballot><speech speaker="S2"/></side></debate></round>
<participants><team id="T1" name="Alder"><speaker id="S1" gender="F">Ines Varga</speaker></team>
<team id="T2" name="Birch"><speaker id="S2" gender="M">Joel Mbeki</speaker></team>
<adjudicator id="A1" name="Kit Sorrel"><feedback score="2">Dozed off</feedback></adjudicator></participants>
</tournament>"""


@pytest.fixture
def debating(organiser):
    return make_league("debating", "debates", user=organiser)


def test_upload_saves_no_results_until_published(client, league):
    preview = send(client, league, SHEET, metres="900 m", season="Spring")
    assert "2 results in 1 event. 2 new riders." in preview.text
    assert times_in(league) == []

    done = preview.publish()
    event = Event.objects.get()
    assert (str(event), event.metres, event.season.name) == ("Quarry Bank, 6 May 2025", 900, "Spring")
    assert times_in(league) == TIMES
    assert f'href="/hills/events/{event.slug}/"' in done.html
    assert desk_url(league, "undo", league.changes.first().pk) in done.html
    assert league.changes.first().username == "maud"


def test_pasted_cells_are_read_like_a_file(client, league):
    pasted = SHEET.replace(",", "\t").replace("\n", "\r\n")
    visit(client, league).submit(pasted=pasted, event="Quarry Bank", date="2025-05-06").publish()
    assert times_in(league) == TIMES


def test_several_files_are_several_events(client, league):
    files = [as_file(SHEET, "Quarry Bank 2025-05-06.csv"), as_file(SHEET, "Mill Lane 2025-05-13.csv")]
    visit(client, league).submit(file=files).publish()
    assert list(map(str, league.events.all())) == ["Quarry Bank, 6 May 2025", "Mill Lane, 13 May 2025"]


@pytest.mark.parametrize(
    ("sport", "asked"),
    [
        ("hill-climb", {"event", "date", "metres", "season"}),
        ("debating", {"event", "date", "season"}),
        ("football", {"season"}),
        ("games", {"event", "date", "season"}),
    ],
)
def test_form_asks_only_what_the_sport_has(client, organiser, sport, asked):
    screen = visit(client, make_league(sport, user=organiser))
    assert screen.controls.values.keys() - {"csrfmiddlewaretoken"} == asked


@pytest.mark.parametrize(
    ("sport", "results"), [("hill-climb", 3), ("debating", 8), ("football", 4), ("games", 3)]
)
def test_template_publishes_as_it_is(client, organiser, sport, results):
    league = make_league(sport, user=organiser)
    template = client.get(desk_url(league, "upload-template")).content
    visit(client, league).submit(file=as_file(template)).publish()
    assert Result.objects.count() == results


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "The file is empty."),
        (b"%PDF-1.7 results", "This is not a spreadsheet"),
        (b"PK\x03\x04 cut short", "The file is damaged"),
        (b"Name,Time\n" + b"a,1\n" * 500_001, "limit of 500,000 rows"),
        (b"x" * (MAX_UPLOAD_BYTES + 1), "the limit is 32 MB"),
    ],
    ids=["empty", "pdf", "damaged", "too many rows", "too large"],
)
def test_file_that_cannot_be_opened_is_not_stored(client, league, content, cause):
    assert cause in send(client, league, content).text
    assert not Upload.objects.exists()


def test_form_explains_what_is_missing_or_unreadable(client, league):
    assert "Choose a file, or paste some cells." in visit(client, league).submit().text
    assert "“ten” is not a distance" in send(client, league, SHEET, metres="ten").text
    assert not Upload.objects.exists()


def test_archive_is_stored_without_its_confidential_parts(client, debating):
    send(client, debating, ARCHIVE, "fen.xml")
    stored = bytes(UploadFile.objects.get().data).decode()
    assert "Ines Varga" in stored
    assert not any(secret in stored for secret in ("gender", "Dozed", "Kit Sorrel"))


@pytest.mark.parametrize(
    "bad", [zipped({"fen.xml": ARCHIVE}), ARCHIVE[:-40].encode()], ids=["zipped", "cut short"]
)
@pytest.mark.parametrize("beside", [[], [ARCHIVE]], ids=["alone", "beside a good one"])
def test_archive_that_cannot_be_reduced_is_not_stored(client, debating, bad, beside):
    screen = visit(client, debating).submit(file=[as_file(bad, "fen.zip"), *map(as_file, beside)])
    assert "damaged" in screen.text
    assert not Upload.objects.exists()


def test_archive_waits_to_be_told_who_is_anonymous(client, debating):
    preview = send(client, debating, ARCHIVE, "fen.xml")
    assert not preview.can_publish
    assert not preview.submit().can_publish
    assert preview.submit("No one asked").can_publish

    preview.open().submit("Joel Mbeki").publish()
    assert dict(debating.competitors.values_list("name", "hidden")) == {
        "Ines Varga": False,
        "Joel Mbeki": True,
    }


def test_bad_file_shows_every_error_and_can_be_replaced(client, league):
    preview = send(client, league, race_sheet(f"{'A' * 101},3:00", "Ben Rook,3:20", f"{'C' * 101},3:30"))
    assert "2 problems" in preview.text
    assert "Row 2 The name" in preview.text
    assert "Row 4 The name" in preview.text
    assert not preview.can_publish
    preview.submit(publish="")
    assert times_in(league) == []

    preview.open("replace/").submit(file=as_file(SHEET)).publish()
    assert times_in(league) == TIMES
    assert str(Event.objects.get()) == "Quarry Bank, 6 May 2025"


def test_replacing_the_file_forgets_answers_about_its_rows(client, league):
    preview = send(client, league, f"{SHEET}\nCy Wade,fast").submit("Did not finish")
    assert preview.can_publish
    assert not preview.open("replace/").submit(file=as_file(f"{SHEET}\nDi Moss,slow")).can_publish


def test_replacement_that_cannot_be_opened_leaves_the_draft(client, league):
    preview = send(client, league, SHEET)
    assert "Nothing was saved" in preview.open("replace/").submit(file=as_file(b"%PDF")).text
    preview.publish()
    assert times_in(league) == TIMES


def test_draft_is_listed_until_discarded(client, league):
    preview = send(client, league, f"{SHEET}\nCy Wade,fast", "tuesday.csv")
    assert "tuesday.csv: 1 open question" in visit(client, league, "desk").text
    preview.submit("Did not finish")
    assert "tuesday.csv: ready to publish" in visit(client, league, "desk").text

    assert client.get(preview.path + "discard/").status_code == 405
    client.post(preview.path + "discard/")
    assert "tuesday.csv" not in visit(client, league, "desk").text
    assert not UploadFile.objects.exists()


def test_draft_is_private_to_its_league(client, league):
    path = send(client, league, SHEET).path
    stranger = User.objects.create_user("otto", is_staff=True)
    make_league(slug="other", user=stranger)
    client.force_login(stranger)
    for address in (path, path.replace("/hills/", "/other/")):
        assert {client.post(address + end, {"publish": ""}).status_code for end in ("", "replace/")} == {404}
        client.post(address + "discard/")
    client.logout()
    assert client.get(path).url.startswith("/admin/login/")
    assert Upload.objects.get().state == "draft"


def test_grid_suggests_names_and_goes_through_the_preview(client, league):
    race(league, "2025-04-29", "Ada Finch,3:05", "Ben Rook,3:25")
    grid = visit(client, league, "upload-typed")
    assert '<option value="Ada Finch">' in grid.html
    assert "Type at least one result" in grid.submit(event="Mill Lane", date="2025-05-06").text

    grid = grid.submit(more="", **{"cell-0-0": "Ada Finch", "cell-0-1": "3:00"})
    preview = grid.submit(event="Mill Lane", date="2025-05-06", **{"cell-20-0": "Ben Rook", "cell-20-1": "x"})
    assert "Row 22 The time “x” for Ben Rook cannot be read" in preview.text

    preview.open("replace/").submit(**{"cell-20-1": "3:20"}).publish()
    assert times_in(league)[2:] == TIMES


@pytest.mark.parametrize(
    ("sport", "rows"),
    [
        ("football", ["2025-08-16,Alder Town,Birch City,2,1"]),
        ("games", ["1,Red,Ines Varga,5", "1,Blue,Joel Mbeki,-3"]),
        ("debating", ["1,Hall,Aff,Alder,Ines Varga,,1", "1,Hall,Neg,Birch,Joel Mbeki,,2"]),
    ],
)
def test_grid_takes_every_sport(client, organiser, sport, rows):
    league = make_league(sport, user=organiser)
    cells = {f"cell-{r}-{c}": text for r, row in enumerate(rows) for c, text in enumerate(row.split(","))}
    visit(client, league, "upload-typed").submit(event="Fen Open", date="2025-08-16", **cells).publish()
    assert Result.objects.filter(competitor__isnull=False).count() == 2
