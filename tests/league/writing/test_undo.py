import datetime as dt

import pytest

from league.models import Club, Competitor, Event, Result, Season
from league.writing import edits
from league.writing.journal import RefusedError
from league.writing.merging import merge, split
from league.writing.undo import undo
from tests.support.leagues import HOME_CLUB, make_league, race, ratings_of, standings, upload

pytestmark = pytest.mark.django_db


@pytest.fixture
def league():
    league = make_league()
    race(league, "2025-05-06", "Tracey Finch,3:00,Tarn CC", "Ben Rook,3:20,Fellside")
    race(league, "2025-05-13", "Tracy Finch,3:05,Tarn CC", "Ben Rook,3:15,Fellside")
    return league


def person(name):
    return Competitor.objects.get(name=name)


def everything():
    return [
        list(model.objects.order_by("pk").values()) for model in (Season, Event, Result, Competitor, Club)
    ]


def move_date(league):
    event = league.events.first()
    event.date, event.start_time = dt.date(2025, 6, 1), dt.time(18, 30)
    edits.save(league, event)


def rename(league):
    ben = person("Ben Rook")
    ben.name = "Benedict Rook"
    edits.save(league, ben)


CHANGES = {
    "upload": lambda league: race(league, "2026-05-05", "Cy Heron,3:00,Dale RT", "Ben Rook,3:10,Dale RT"),
    "correction": lambda league: race(league, "2025-05-06", "Tracey Finch,3:30,Tarn CC", "Cy Heron,3:20,"),
    "date": move_date,
    "rename": rename,
    "delete result": lambda league: edits.delete(league, Result.objects.first()),
    "delete season": lambda league: edits.delete(league, league.seasons.get()),
    "delete club": lambda league: edits.delete(league, league.clubs.get(name="Tarn CC")),
    "merge": lambda league: merge(keep=person("Tracey Finch"), remove=person("Tracy Finch")),
    "merge clubs": lambda league: merge(keep=league.clubs.get(name="Fellside"), remove=league.home_club),
    "split": lambda league: split(
        original=person("Ben Rook"), result_ids=[person("Ben Rook").results.first().pk], name="Ben Rook"
    ),
}


@pytest.mark.parametrize("make_change", CHANGES.values(), ids=CHANGES)
def test_undo_restores_everything_and_can_be_undone(league, make_change):
    before, ratings = everything(), ratings_of(league)
    make_change(league)
    after, change = everything(), league.changes.first()
    assert after != before
    reversal = undo(change)
    assert everything() == before and ratings_of(league) == pytest.approx(ratings)
    with pytest.raises(RefusedError, match="already"):
        undo(change)
    undo(reversal)
    assert everything() == after
    undo(change)
    assert everything() == before


def test_undo_of_an_old_upload_keeps_what_later_ones_use(league):
    undo(league.changes.get(summary__contains="2025-05-06"))
    assert [(each.name, each.events) for each in standings(league)] == [("Tracy Finch", 1), ("Ben Rook", 1)]
    assert not Competitor.objects.filter(name="Tracey Finch").exists()


def test_undo_names_the_later_change_in_its_way(league):
    first = league.changes.get(summary__contains="2025-05-06")
    correction = CHANGES["correction"](league)
    before = everything()
    with pytest.raises(RefusedError, match="Corrected Quarry Bank, 2025-05-06"):
        undo(first)
    assert everything() == before
    undo(correction)
    undo(first)
    assert league.events.count() == 1


def test_undo_of_a_deletion_never_doubles_an_event(league):
    edits.delete(league, league.events.first())
    deletion = league.changes.first()
    race(league, "2025-05-06", "Tracey Finch,3:00", "Ben Rook,3:20")
    with pytest.raises(RefusedError, match="Published Quarry Bank"):
        undo(deletion)


def test_undoing_an_undo_is_called_restoring(league):
    change = league.changes.first()
    restoration = undo(undo(change))
    assert restoration.summary == f"Restored: {change.summary}"
    assert undo(restoration).summary == f"Undid: {change.summary}"


def test_history_says_who(league, admin_user):
    edits.delete(league, league.events.first(), user=admin_user)
    change = league.changes.first()
    assert (change.username, change.summary) == ("admin", "Deleted event Quarry Bank, 6 May 2025")


def test_merge_joins_careers_and_keeps_the_old_spelling_and_address(league):
    CHANGES["merge"](league)
    race(league, "2025-05-20", "Tracy Finch,3:01", "Ben Rook,3:18", assume=False)
    assert [(each.name, each.events) for each in standings(league)] == [("Tracey Finch", 3), ("Ben Rook", 3)]
    assert person("Tracey Finch").aliases.get().slug == "tracy-finch"


def test_merge_is_refused_if_both_rode_one_event(league):
    with pytest.raises(RefusedError, match="both took part in Quarry Bank, 6 May 2025"):
        merge(keep=person("Tracey Finch"), remove=person("Ben Rook"))


def test_merge_keeps_someone_hidden(league):
    tracy = person("Tracy Finch")
    tracy.hidden = True
    edits.save(league, tracy)
    CHANGES["merge"](league)
    assert person("Tracey Finch").hidden


def test_merging_clubs_makes_members(league):
    merge(keep=league.clubs.get(name=HOME_CLUB), remove=league.clubs.get(name="Fellside"))
    assert [each.name for each in standings(league) if each.member] == ["Ben Rook"]


def test_split_by_an_old_spelling_takes_it_back(league):
    ratings, moved = ratings_of(league), list(person("Tracy Finch").results.values_list("pk", flat=True))
    CHANGES["merge"](league)
    new = split(original=person("Tracey Finch"), result_ids=moved, name="Tracy Finch")
    assert new.slug == "tracy-finch" and not person("Tracey Finch").aliases.exists()
    assert ratings_of(league) == pytest.approx(ratings)


def test_deleting_someone_with_results_is_refused(league):
    with pytest.raises(RefusedError, match="Ben Rook cannot be deleted"):
        edits.delete(league, person("Ben Rook"))


def test_editing_a_result_moves_the_whole_side():
    league = make_league("games", "quiz")
    upload(
        league,
        "Date,Match,Team,Player,Score\n"
        + "\n".join(f"2025-05-01,1,{row}" for row in ("A,Ada,1", "A,Ben,1", "B,Cy,2")),
    )
    result = person("Ada").results.get()
    result.score = 5
    edits.save(league, result)
    assert person("Ben").results.get().score == 5
