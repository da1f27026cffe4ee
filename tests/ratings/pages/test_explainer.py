import re
import struct
from dataclasses import fields
from pathlib import Path

import pytest
from django.conf import settings as configured
from django.utils import translation

from ratings import methods
from ratings.methods import METHODS
from tests.support.desk import small_league
from tests.support.leagues import make_league, upload
from tests.support.reading import amend

SETTINGS = "This season’s settings"


def explained(visit, league, **rules):
    amend(league, league.seasons.last(), rules=rules)
    return visit(f"/{league.slug}/how-ratings-work/")


def write_catalogue(path, messages):
    """A gettext .mo file: a header, the length and offset of each text, then the texts."""
    messages = {"": "Content-Type: text/plain; charset=UTF-8\n", **messages}
    index, texts, start = b"", b"", 28 + 16 * len(messages)
    for text in (*messages, *messages.values()):
        index += struct.pack("<2I", len(text.encode()), start + len(texts))
        texts += text.encode() + b"\0"
    header = struct.pack("<7I", 0x950412DE, 0, len(messages), 28, 28 + 8 * len(messages), 0, 0)
    path.parent.mkdir(parents=True)
    path.write_bytes(header + index + texts)


def test_settings_leave_out_bands_unless_k_goes_by_band(db, visit):
    league = small_league("debating")
    assert explained(visit, league).section(SETTINGS) == (
        f"{SETTINGS} Starting rating 1500 K 32 D 400 Team rating Ordinary mean "
        "K for each person The same for everyone"
    )
    banded = explained(visit, league, k_schedule="bands").section(SETTINGS)
    assert "Middle band starts at 1600" in banded
    assert "Newcomers" not in banded


@pytest.mark.parametrize(("kind", "shown"), [("", False), ("friendly", True)])
def test_k_by_kind_is_explained_only_where_a_match_has_a_kind(db, visit, kind, shown):
    league = make_league("football")
    upload(league, f"Date,Home,Away,Score,Kind\n2024-09-07,Elm,Fir,1-1,{kind}")
    text = explained(visit, league, promotion=False).text
    assert ("in friendlies" in text) is shown
    assert "Promoted teams start on" not in text


def test_catalogues_are_read_from_the_data_folder():
    assert [configured.DATA_DIR / "locale"] == configured.LOCALE_PATHS


def test_a_hosts_catalogue_translates_the_method(db, visit, settings, tmp_path):
    messages = {
        "Debate Elo": "Elo Dadlau",
        "Team rating": "Sgôr tîm",
        "Ordinary mean": "Cymedr",
        "In out-rounds, K is {k:g}.": "{k:g} yw K yn y rowndiau olaf.",
    }
    write_catalogue(tmp_path / "cy/LC_MESSAGES/django.mo", messages)
    settings.LOCALE_PATHS = [tmp_path]
    with translation.override("cy"):
        text = explained(visit, small_league("debating"), out_round_k=48).text
    for phrase in ("Elo Dadlau", "Sgôr tîm Cymedr", "48 yw K yn y rowndiau olaf."):
        assert phrase in text


@pytest.mark.parametrize("method", METHODS)
def test_every_paragraph_about_a_method_is_translated(method):
    assert all(paragraph.startswith("«") for paragraph in method().describe(lambda text: f"«{text}"))


@pytest.mark.parametrize("method", METHODS)
def test_every_label_is_marked_for_makemessages(method):
    source = "".join(path.read_text("utf-8") for path in Path(methods.__file__).parent.rglob("*.py"))
    marked = set(re.findall(r'gettext_noop\("([^"]+)"\)', source))
    labels = {method.label}
    for each in fields(method.rules_class):
        labels |= {each.metadata["label"], *(each.metadata["choices"] or {}).values()}
    assert labels - marked <= {"K", "D"}


def test_how_ratings_work_follows_the_settings(hills, visit):
    amend(hills, hills.seasons.get(), rules={"k": 6.4}, min_events=3)
    text = visit("/hills/how-ratings-work/").text
    for fact in (
        "you gain 6.4 ×",
        "more than 11 finishers",
        "complete 3 or more events",
        "Fellside Wheelers",
    ):
        assert fact in text
