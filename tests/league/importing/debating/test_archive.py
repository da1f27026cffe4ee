import datetime as dt

import pytest
from hypothesis import given
from hypothesis import strategies as st

from league.importing import read
from league.importing.debating.reduction import reduce_source
from league.importing.draft import ReadOptions, RefusedFileError, Scope, Source

DAY = dt.date(2025, 3, 8)
PEOPLE = """
<participants>
  <team id="T1" name="Ashby A">
    <speaker id="S1" institutions="I1" gender="F" email="ip@example.org"
      categories="C1 C2 C3">Imogen Platt</speaker>
    <speaker id="S2" institutions="I1" categories="">Farid Osei</speaker>
    <speaker id="S9" categories="">Rhea Bench</speaker>
  </team>
  <team id="T2" name="Ashby B"><speaker id="S3">Wendy Lau</speaker>
    <speaker id="S4">Oskar Brandt</speaker></team>
  <team id="T3" name="Kelder A"><speaker id="S5">Priya Nair</speaker>
    <speaker id="S6">Tom Keogh</speaker></team>
  <team id="T4" name="Swing"><speaker id="S7">Speaker 1</speaker><speaker id="S8">Speaker 2</speaker></team>
  <adjudicator id="A1" name="Judith Stern" gender="F">
    <feedback score="2.0"><answer question="Q1">Dozed off</answer></feedback>
  </adjudicator>
</participants>
<speaker-category id="C1">ESL</speaker-category>
<speaker-category id="C2">Women and Gender Minorities</speaker-category>
<speaker-category id="C3">Athena</speaker-category>
<institution id="I1" region="North">Ashby College</institution>
<venue id="V1">Library</venue>
"""


def side(team, ranks, speakers=""):
    ballots = "".join(
        f'<ballot adjudicators="A{judge}" minority="True" rank="{rank}">153.5</ballot>'
        for judge, rank in enumerate(ranks, 1)
    )
    speeches = "".join(f'<speech speaker="S{one}"><ballot>76.25</ballot></speech>' for one in speakers)
    return f'<side team="T{team}">{ballots}{speeches}</side>'


def round_of(*sides, name="Round 1", attributes="", chair="A1"):
    debate = f'<debate chair="{chair}" venue="V1">{"".join(sides)}</debate>'
    return f'<round name="{name}" {attributes}>{debate}</round>'


def archive(*rounds):
    return Source(
        "tab.xml", f'<tournament name="Spring Open">{"".join(rounds)}{PEOPLE}</tournament>'.encode()
    )


def read_one(source, **options):
    return read("room", [source], ReadOptions(**{"date": DAY, **options}))


def placed(contest):
    return [(result.name, result.place) for result in contest.results]


BP = round_of(side(1, [2], "12"), side(2, [1], "33"), side(3, [4], "56"), side(4, [3], "78"))


def test_archive_bp_room_with_iron_speech_and_swing():
    draft = read_one(archive(BP))
    (event,) = draft.events
    (room,) = event.contests
    assert draft.ready and draft.confidential
    assert (event.name, event.scope, room.round, room.name) == (
        "Spring Open",
        Scope.EVENT,
        "Round 1",
        "Library",
    )
    assert placed(room) == [
        ("Imogen Platt", 2), ("Farid Osei", 2), ("Wendy Lau", 1), ("Priya Nair", 4), ("Tom Keogh", 4),
        ("", 3), ("", 3),
    ]  # fmt: skip
    assert [result.position for result in room.results] == ["OG", "OG", "OO", "CG", "CG", "CO", "CO"]
    first = room.results[0]
    assert (first.club, first.region, first.categories) == ("Ashby College", "North", ("ESL",))


@pytest.mark.parametrize("flag", ["true", "True"])
def test_archive_out_round_uses_last_line_up(flag):
    sides = side(1, [1]), side(2, [2]), side(3, [1]), side(4, [2])
    final = (
        read_one(archive(BP, round_of(*sides, name="Gold", attributes=f'elimination="{flag}"')))
        .events[0]
        .contests[1]
    )
    assert final.elimination
    assert placed(final)[:4] == [("Imogen Platt", 1), ("Farid Osei", 1), ("Wendy Lau", 2), ("Priya Nair", 1)]


@pytest.mark.parametrize(
    ("aff", "neg", "chair", "aff_place"),
    [
        ([1, 2, 2], [2, 1, 1], "A1", 2),
        ([2, 1, 1], [1, 2, 2], "A1", 1),
        ([1, 2], [2, 1], "A2", 2),
        ([1, 2], [2, 1], "A1", 1),
    ],
)
def test_archive_split_panel_goes_by_majority_then_chair(aff, neg, chair, aff_place):
    draft = read_one(archive(round_of(side(1, aff, "121"), side(2, neg, "343"), chair=chair)))
    (room,) = draft.events[0].contests
    assert [result.place for result in room.results] == [aff_place] * 2 + [3 - aff_place] * 2
    assert [result.position for result in room.results] == ["Aff", "Aff", "Neg", "Neg"]


@pytest.mark.parametrize(
    ("sides", "cause"),
    [
        ([], "bye"),
        ([side(1, [1], "12")], "bye"),
        ([side(team, ["None"]) for team in range(1, 5)], "do not decide"),
        ([side(1, [1, 2]), side(2, [2, 1])], "do not decide"),
    ],
)
def test_archive_bye_or_undecided_room_is_noted(sides, cause):
    draft = read_one(archive(BP, round_of(*sides, name="Round 2", chair="A7")))
    assert draft.ready and len(draft.events[0].contests) == 1
    assert any(note.startswith("Round 2, Library") and cause in note for note in draft.notes)


def test_archive_unfinished_replaces_only_its_rounds():
    assert read_one(archive(BP, '<round name="Final"/>')).events[0].scope == Scope.ROUNDS


def test_archive_without_results_is_a_problem():
    assert "no confirmed results" in read_one(archive()).problems[0].cause


@pytest.mark.parametrize(("start", "asked"), [("09:30:00", ["date"]), ("2025-03-08 09:30:00+00:00", [])])
def test_archive_date_is_asked_unless_a_round_has_one(start, asked):
    source = archive(BP.replace("<round ", f'<round start="{start}" '))
    assert [question.key for question in read_one(source, date=None).open_questions] == asked
    assert read_one(source, date=None, answers={"date": "2025-03-08"}).events[0].date == DAY


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_reduce_source_drops_what_is_confidential_and_reads_the_same(encoding):
    source = Source("pasted", archive(BP).data.decode().encode(encoding))
    reduced = reduce_source(source)
    for secret in ("gender", "Women", "Athena", "C2", "example.org", "Judith", "Dozed", "76.25", "153.5"):
        assert secret.encode() not in reduced.data
    assert read_one(reduced) == read_one(source) == read_one(archive(BP))


def test_reduce_source_leaves_a_sheet_unchanged():
    source = Source("a.csv", b"Name,Time\n<b>Ada Moss</b>,21:00\n")
    assert reduce_source(source) is source


@pytest.mark.parametrize(
    "data",
    [
        archive(BP).data[:-30],
        archive(BP).data[200:],
        b"<backup>" + archive(BP).data + b"</backup>",
        b'<?xml version="1.0" encoding="nonsense"?>' + archive(BP).data,
        b'<!DOCTYPE t [<!ENTITY a "aaaa"><!ENTITY b "&a;&a;">]><tournament name="&b;"/>',
    ],
)
def test_reduce_source_refuses_a_broken_archive(data):
    with pytest.raises(RefusedFileError):
        reduce_source(Source("tab.xml", data))
    assert read_one(Source("tab.xml", data)).problems


@given(
    st.lists(
        st.tuples(st.integers(0, 10_000), st.sampled_from(["", "1", "T1", "S3", "None", "-4", "²"])),
        max_size=8,
    )
)
def test_archive_with_any_attribute_values_reads_as_its_reduction_does(changes):
    parts = archive(BP, round_of(side(1, [1, 2]), side(2, [2, 1]), name="Final")).data.decode().split('"')
    for index, value in changes:
        parts[index % (len(parts) // 2) * 2 + 1] = value
    source = Source("tab.xml", '"'.join(parts).encode())
    draft = read_one(source)
    assert draft.events or draft.problems
    assert read_one(reduce_source(source)) == draft


@pytest.mark.parametrize(
    ("name", "rooms"),
    [
        ("bp88", 186),
        ("bp-tied-totals", 185),
        ("bp-unconfirmed", 185),
        ("australs24", 48),
        ("australs-bye-none", 47),
    ],
)
def test_archive_real_exports(real_data, name, rooms):
    source = Source(name, (real_data / "debating" / "tabbycat" / f"{name}.xml").read_bytes())
    draft = read_one(reduce_source(source))
    assert draft.ready and len(draft.events[0].contests) == rooms


@pytest.mark.parametrize(
    ("name", "places"),
    [
        ("Semifinal", [1, 2, 1, 2]),
        ("Pre-final", [1, 2, 1, 2]),
        ("1/2 Final", [1, 2, 1, 2]),
        ("ESL Final", [2, 2, 1, 2]),
        ("Gold", [2, 2, 1, 2]),
    ],
)
def test_archive_out_round_ranked_one_to_four_counts_who_advanced(name, places):
    sides = side(1, [2], "1"), side(2, [4], "3"), side(3, [1], "5"), side(4, [3], "7")
    draft = read_one(archive(round_of(*sides, name=name, attributes='elimination="true"')))
    assert [result.place for result in draft.events[0].contests[0].results] == places
