from tests.support.leagues import race
from tests.support.reading import amend


def test_compare_counts_head_to_head(hills, visit):
    race(hills, "2025-05-20", "Ada Finch,3:00", "Ben Rook,3:00", "Cat Heron,DNF")
    shown = visit("/hills/compare/?who=ada-finch&who=ben-rook&who=cat-heron&who=nobody")
    assert shown.columns("Head to head", "Rider", "Won", "Tied", "Lost", "Against") == [
        ("Ada Finch", "1", "1", "1", "Ben Rook"),
        ("Ada Finch", "1", "0", "0", "Cat Heron"),
        ("Ben Rook", "1", "0", "0", "Cat Heron"),
    ]
    assert [line["name"] for line in shown.traces] == ["Ada Finch", "Ben Rook", "Cat Heron"]


def test_compare_adds_by_name(hills, client, visit):
    assert (
        client.get("/hills/compare/?who=ada-finch&add=rook").url
        == "/hills/compare/?who=ada-finch&who=ben-rook"
    )
    assert "/hills/compare/?who=dev-plover" in visit("/hills/compare/?add=er").links
    assert "No one else has that name" in visit("/hills/compare/?add=zebra").text


def test_compare_leaves_out_a_cancelled_event(hills, visit):
    amend(hills, hills.events.get(name="Mill Lane"), cancelled=True)
    shown = visit("/hills/compare/?who=ada-finch&who=ben-rook")
    assert shown.columns("Head to head", "Won", "Lost") == [("1", "0")]
