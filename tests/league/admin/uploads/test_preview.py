from league.models import Event, Result, SavedLayout, Upload, UploadFile
from league.planning import checking
from tests.support.leagues import make_league, race, race_sheet
from tests.support.uploading import send, times_in

SHEET = race_sheet("Ada Finch,3:00", "Ben Rook,3:20")
ODD_HEADINGS = "Pedaller,Took,Cake,Off at\nAda Finch,3:00,yes,19:01\nBen Rook,3:20,no,19:02"


def test_results_show_places_and_mark_new_people(client, league):
    race(league, "2025-04-29", "Ada Finch,3:05", "Cy Wade,3:25")
    preview = send(
        client, league, race_sheet("Di Moss,DNF", "Cy Wade,3:20", "Ben Rook,3:20", "Ada Finch,3:00")
    )
    assert "1 Ada Finch 3:00 2 Cy Wade 3:20 2 Ben Rook new 3:20 – Di Moss new DNF" in preview.text


def test_sheet_text_stays_text(client, league):
    preview = send(client, league, 'Name,Time,<i>x</i>\n<b>Ada</b>,3:00,<u>\nBen Rook,"<s>"', "<em>.csv")
    assert "&lt;b&gt;Ada" in preview.html
    assert not any(tag in preview.html for tag in ("<b>", "<i>", "<u>", "<s>", "<em>"))


def test_column_choices_are_remembered_on_publishing(client, league):
    preview = send(client, league, ODD_HEADINGS)
    assert "The sheet needs" in preview.text
    preview = preview.submit(
        **{preview.field("column:", ":0"): "name", preview.field("column:", ":1"): "time"}
    )
    assert "Ignored: Cake, Off at." in preview.text
    assert not SavedLayout.objects.exists()

    preview.publish()
    assert SavedLayout.objects.get().columns == {"0": "name", "1": "time"}
    again = send(client, league, ODD_HEADINGS.replace("3:", "4:"), date="2025-05-13")
    again.submit(**{again.field("column:", ":2"): "member"}).publish()
    assert SavedLayout.objects.get().columns == {"0": "name", "1": "time", "2": "member"}
    assert [seconds for _, seconds in times_in(league)] == [180, 200, 240, 260]


def test_untouched_preview_stores_no_choices(client, league):
    send(
        client,
        league,
        "Event,Date,Distance,Name,Time\nMill Lane,2025-05-06,10 mi,Ada Finch,23:00",
        event="",
        date="",
    ).submit()
    stored = Upload.objects.values_list(
        "edition", "event", "date", "metres", "season", "answers", "columns"
    ).get()
    assert stored == (0, "", None, None, "", {}, {})


def test_details_can_be_changed(client, league):
    preview = send(client, league, SHEET)
    assert "“far” is not a distance" in preview.publish(metres="far").text
    preview.submit(event="Mill Lane", date="2025-06-03", metres="1.2 km", season="Summer").publish()
    event = Event.objects.get()
    assert (str(event), event.metres, event.season.name) == ("Mill Lane, 3 Jun 2025", 1200, "Summer")


def test_answer_can_be_typed_corrected_and_changed(client, league):
    preview = send(client, league, f"{SHEET}\nCy Wade,fast")
    preview = preview.submit(**{preview.field("typed:"): "soon"})
    assert "That answer cannot be used" in preview.text
    assert not preview.can_publish
    preview = preview.submit("Did not finish")
    assert "Cy Wade new DNF" in preview.text
    preview = preview.submit(**{preview.field("typed:"): "3:40"})
    assert "3 Cy Wade new 3:40" in preview.text
    preview.submit("Did not start").publish()
    assert Result.objects.get(competitor__name="Cy Wade").status == "DNS"


def test_missing_date_is_asked(client, league):
    preview = send(client, league, SHEET, date="")
    assert not preview.can_publish
    preview.submit(**{preview.field("typed:date"): "2025-05-06"}).publish()
    assert str(Event.objects.get()) == "Quarry Bank, 6 May 2025"


def test_remaining_names_are_taken_as_new(client, league):
    race(league, "2025-04-29", "Tracey Holt,3:05", "Andrew Pike,3:25")
    preview = send(client, league, race_sheet("Tracy Holt,3:00", "Adnrew Pike,3:20", "Cy Wade,fast"))
    assert "3 questions" in preview.text
    preview = preview.submit("It is Tracey Holt", **{"all-new": ""})
    assert "1 question for you" in preview.text
    preview.submit("Leave").publish()
    assert times_in(league)[2:] == [("Tracey Holt", 180), ("Adnrew Pike", 200)]


def test_names_beyond_those_listed_are_taken_as_new_too(client, league, monkeypatch):
    monkeypatch.setattr("league.importing.reading.MAX_LISTED", 1)
    race(league, "2025-04-29", "Tracey Holt,3:05", "Andrew Pike,3:25")
    send(client, league, race_sheet("Tracy Holt,3:00", "Adnrew Pike,3:20")).submit(
        **{"all-new": ""}
    ).publish()
    assert league.competitors.count() == 4


def test_two_tabs_keep_each_others_answers(client, league):
    first = send(client, league, f"{SHEET}\nCy Wade,fast")
    second = first.open()
    first.submit("Did not finish")
    second.submit(event="Mill Lane").publish()
    assert Result.objects.filter(status="DNF", contest__event__name="Mill Lane").count() == 1


def test_anyone_can_be_ticked_and_unticked_as_anonymous(client, league):
    preview = send(client, league, SHEET).submit("Ada Finch").submit(anonymous=[])
    preview.submit("Ben Rook").publish()
    assert dict(league.competitors.values_list("name", "hidden")) == {"Ada Finch": False, "Ben Rook": True}


def test_tick_follows_a_name_that_is_matched_to_someone_known(client, league):
    race(league, "2025-04-29", "Tracey Holt,3:05", "Cy Wade,3:25")
    preview = send(client, league, f"{SHEET}\nTracy Holt,3:30").submit("Tracy Holt", "It is Tracey Holt")
    preview.publish()
    assert league.competitors.get(hidden=True).name == "Tracey Holt"


def test_tick_that_no_longer_fits_blocks_publishing(client, league):
    race(league, "2025-04-29", "Tracey Holt,3:05", "Cy Wade,3:25")
    preview = send(client, league, f"{SHEET}\nTracy Holt,3:30").submit("It is Tracey Holt")
    preview = preview.submit("Tracey Holt", "A new rider")
    assert "Tick them again" in preview.text
    assert not preview.can_publish
    preview.submit("Tracy Holt").publish()
    assert league.competitors.get(hidden=True).name == "Tracy Holt"


def test_upload_again_shows_what_differs_and_replaces(client, league):
    send(client, league, SHEET).publish()
    assert "already published, just as they are" in send(client, league, SHEET).text
    preview = send(client, league, SHEET.replace("3:20", "3:02"))
    assert "After publishing Ben Rook 3:20 3:02" in preview.text
    preview.publish()
    assert times_in(league) == [("Ada Finch", 180), ("Ben Rook", 182)]


def test_time_far_from_a_riders_record_is_highlighted(client, league):
    usual = {"Ada Finch": 180, "Ben Rook": 200, "Cy Wade": 220, "Di Moss": 240, "Eli Crane": 280}

    def rows(times):
        return [f"{name},{seconds}s" for name, seconds in times.items()]

    for day in (1, 8, 15):
        race(league, f"2025-04-{day:02}", *rows({name: time + day for name, time in usual.items()}))
    longer_hill = {name: 2 * time for name, time in usual.items()}
    assert "second look" not in send(client, league, race_sheet(*rows(longer_hill))).text

    preview = send(client, league, race_sheet(*rows(longer_hill | {"Eli Crane": 380})))
    assert "Row 6 Eli Crane: Much faster than usual" in preview.text
    assert preview.html.count('class="warned"') == 1
    assert preview.can_publish


def test_large_upload_is_shown_a_page_at_a_time(client, league):
    preview = send(client, league, race_sheet(*(f"Rider N{n * 7919:x},{1200 + n}s" for n in range(450))))
    preview = preview.submit(**{"all-new": ""})
    assert preview.html.count('<td class="place">') == 200
    assert "401 to 450 of 450" in preview.open("?results=3").text
    assert "1 to 200 of 450" in preview.open("?results=x").text


def test_file_is_read_again_only_when_that_could_matter(client, league, monkeypatch):
    readings, read = [], checking.read_upload
    monkeypatch.setattr(checking, "read_upload", lambda *given: readings.append(1) or read(*given))
    race(league, "2025-04-29", "Tracey Holt,3:05", "Ben Rook,3:25")
    preview = send(client, league, f"{SHEET}\nTracy Holt,fast").submit("It is Tracey Holt")
    assert len(readings) == 1
    preview.submit("Did not finish").submit(season="Spring").publish()
    assert len(readings) == 2


def test_publishing_deletes_files_and_answers(client, league):
    send(client, league, f"{SHEET}\nCy Wade,fast", "cy-wade.csv").submit("Did not finish").publish()
    assert not UploadFile.objects.exists()
    assert Upload.objects.values_list("title", "answers").get() == ("", {})


def test_large_score_is_shown_in_full(client, league):
    pinball = make_league("games", "pinball", user=league.organisers.get())
    preview = send(client, pinball, "Match,Player,Score\n1,Ada Finch,12345678\n1,Ben Rook,12345671")
    assert "1 Ada Finch new 12345678 2 Ben Rook new 12345671" in preview.text
