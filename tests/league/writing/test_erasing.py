import pytest
from django.apps import apps
from django.core import serializers

from league.models import Competitor, Result, Upload
from league.writing import edits
from league.writing.erasing import erase
from league.writing.journal import RefusedError
from league.writing.merging import merge
from league.writing.undo import undo
from ratings.engine.recompute import recompute
from tests.support.leagues import make_league, race, ratings_of

pytestmark = pytest.mark.django_db


def storage():
    rows = [row for model in apps.get_app_config("league").get_models() for row in model.objects.all()]
    return serializers.serialize("json", rows).lower()


@pytest.fixture
def league():
    """Someone uploaded and undone, renamed, merged, mentioned in a note and deleted from a race."""
    league = make_league()
    undo(race(league, "2025-04-29", "Zelda Quimby,3:02", "Ben Rook,3:22"))
    race(league, "2025-05-06", "Zelda Quimby,3:00", "Ben Rook,3:20", "Cy Heron,3:40")
    race(league, "2025-05-13", "Zelda Quimbey,3:05", "Ben Rook,3:15")
    race(league, "2025-05-20", "Zelda Quimby,3:07", "Ben Rook,3:17", "Cy Heron,3:37")
    zelda = Competitor.objects.get(name="Zelda Quimby")
    merge(keep=zelda, remove=Competitor.objects.get(name="Zelda Quimbey"))
    zelda.name, zelda.number = "Zelda Xanthe", "QX991"
    edits.save(league, zelda)
    result = Result.objects.filter(competitor__name="Cy Heron").first()
    for note in ("Stopped to help Zelda Quimby", "Helped zelda xanthe"):
        result.note = note
        edits.save(league, result)
    edits.delete(league, zelda.results.last())
    return league


def test_erase_leaves_no_trace_and_moves_no_rating(league):
    before = ratings_of(league)
    erase(Competitor.objects.get(name="Zelda Xanthe"))
    recompute(league.pk, everything=True)
    assert not [word for word in ("zelda", "quimb", "xanthe", "qx991") if word in storage()]
    before["Anonymous"] = before.pop("Zelda Xanthe")
    assert ratings_of(league) == before


def test_erase_leaves_other_changes_undoable(league):
    deletion = league.changes.first()
    erase(Competitor.objects.get(name="Zelda Xanthe"))
    undo(deletion)
    assert Competitor.objects.get(erased=True).results.count() == 3
    assert "zelda" not in storage()


def test_erase_waits_for_drafts(league):
    Upload.objects.create(league=league)
    with pytest.raises(RefusedError, match="draft"):
        erase(Competitor.objects.get(name="Zelda Xanthe"))
