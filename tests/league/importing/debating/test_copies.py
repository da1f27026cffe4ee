import datetime as dt

import pytest

from league.importing import read
from league.importing.draft import ReadOptions, Scope, Source

SIDES = ("Opening Government", "Opening Opposition", "Closing Government", "Closing Opposition")
TEAMS = ("Earl&#x27;s A", "Ashby B", "Kelder A", "Kelder B")
NAMES = (
    "Imogen Platt",
    "Farid Osei",
    "Wendy Lau",
    "Oskar Brandt",
    "Priya Nair",
    "Tom Keogh",
    "Ada Moss",
    "Redacted",
)
PLACES = ("2nd", "1st", "4th", "3rd")


def table(name, *rows):
    return Source(name, "\r\n".join("\t".join(row) for row in rows).encode())


def by_debate(name="r1 by debate.tsv", teams=TEAMS):
    return table(
        name, ("venue", "OG", "OO", "CG", "CO", "adjudicators"), ("Library", *teams, "Judith Sternⓒ")
    )


def by_team(name="r1 by team.tsv", teams=TEAMS, results=PLACES):
    return table(name, ("team", "result", "side"), *zip(teams, results, SIDES, strict=True))


PARTICIPANTS = table(
    "participants.tsv",
    ("name", "category", "team"),
    *((name, "ESL", TEAMS[n // 2]) for n, name in enumerate(NAMES)),
)
SPEAKER_TAB = table(
    "speaker tab.tsv",
    ("Rk", "name", "team", "R1", "R2"),
    *(
        ("1", name, "—" if name == "Redacted" else TEAMS[n // 2], "—" if name == "Farid Osei" else "75", "76")
        for n, name in enumerate(NAMES)
    ),
)


def read_all(*sources, **answers):
    return read("room", sources, ReadOptions(event="Spring Open", date=dt.date(2025, 3, 8), answers=answers))


def test_copies_are_joined_into_a_round():
    draft = read_all(PARTICIPANTS, by_team(), by_debate())
    (event,) = draft.events
    (room,) = event.contests
    assert draft.ready and (event.scope, room.round, room.name) == (Scope.ROUNDS, "Round 1", "Library")
    assert [result.name for result in room.results] == [*NAMES[:7], ""]
    assert [result.place for result in room.results] == [2, 2, 1, 1, 4, 4, 3, 3]
    assert (room.results[0].team, room.results[0].categories) == ("Earl's A", ("ESL",))


@pytest.mark.parametrize("lists", [[SPEAKER_TAB], [SPEAKER_TAB, PARTICIPANTS]])
def test_copies_speaker_tab_gives_line_ups_for_several_rounds(lists):
    turned = TEAMS[::-1]
    final = by_team("b.tsv", turned, ("advancing", "eliminated", "eliminated", "eliminated"))
    draft = read_all(by_debate("cup-ogf.tsv", turned), by_team(), final, by_debate(), *lists)
    first, last = draft.events[0].contests
    assert draft.ready and (first.elimination, last.elimination, last.round) == (
        False,
        True,
        "Open Grand Final",
    )
    assert [result.name for result in first.results] == [NAMES[0], *NAMES[2:7], ""]
    assert [result.place for result in last.results] == [1, 1, 2, 2, 2, 2, 2, 2]


def test_copies_team_tab_gives_the_places():
    tab = table(
        "tab.tsv",
        ("Rk", "team", "R1", "Pts"),
        *(("1", *pair, "3") for pair in zip(TEAMS, PLACES, strict=True)),
    )
    (room,) = read_all(tab, by_debate(), PARTICIPANTS).events[0].contests
    assert [result.place for result in room.results] == [2, 2, 1, 1, 4, 4, 3, 3]


def test_copies_round_is_asked_when_no_file_names_it():
    sources = by_debate("a.tsv"), by_team("b.tsv"), PARTICIPANTS
    (question,) = read_all(*sources).open_questions
    assert read_all(*sources, **{question.key: "3"}).events[0].contests[0].round == "Round 3"


@pytest.mark.parametrize(
    ("sources", "missing"),
    [
        ([by_debate(), PARTICIPANTS], "by team"),
        ([by_team(), PARTICIPANTS], "by debate"),
        ([by_team(), by_debate()], "participants list"),
        ([by_team(), by_debate(), by_team("r2.tsv"), PARTICIPANTS], "by debate"),
        ([table("a.tsv", ("venue", "Aff", "Neg"), ("Library", "Ashby A", "Ashby B"))], "archive"),
        ([table("a.tsv", ("team", "result", "side"), ("Ashby A", " vs Ashby B", "Negative"))], "archive"),
    ],
)
def test_copies_say_what_is_missing(sources, missing):
    (problem,) = read_all(*sources).problems
    assert missing in problem.cause


def test_copies_ask_about_a_team_with_no_speakers():
    teams = ("Visitors", *TEAMS[1:])
    (question,) = read_all(by_debate(teams=teams), by_team(teams=teams), PARTICIPANTS).open_questions
    assert "Visitors" in question.text


def test_copies_real_tables_agree_with_the_archive(real_data):
    def rooms(pattern):
        paths = sorted((real_data / "debating" / "tabbycat").glob(pattern))
        draft = read_all(*(Source(path.name, path.read_bytes()) for path in paths))
        assert draft.ready
        return {
            (room.round, room.name): sorted((result.position, result.place) for result in room.results)
            for room in draft.events[0].contests
        }

    copied, archived = rooms("bp-*.tsv"), rooms("bp88.xml")
    assert len(copied) == 26
    assert {key: set(room) for key, room in copied.items()} == {key: set(archived[key]) for key in copied}
