import datetime as dt

import pytest

from league.importing import read
from league.importing.draft import ReadOptions, Source


def read_text(text, **options):
    source = Source("games.csv", text.replace("|", "\n").encode())
    return read("game", [source], ReadOptions(**{"date": dt.date(2025, 5, 14), **options}))


def games(draft):
    assert draft.ready, (draft.problems, draft.open_questions)
    return [
        [(result.name, result.side, result.place or result.score) for result in contest.results]
        for event in draft.events
        for contest in event.contests
    ]


@pytest.mark.parametrize(
    "text",
    [
        "Match,Team,Player,Score|1,Red,Ada,5|1,Red,Ben,5|1,Blue,Cy,-3",
        "Match,Team,Player,Score|1,Red,Ada,5|,,Ben,|,Blue,Cy,-3",
        "Game,Team,Players,Points|1,Red,Ada & Ben,5|1,Blue,Cy,-3",
        'Game,Players,Points|1,"Ada, Ben",5|1,Cy,-3',
        "Match,Team,Player 1,Player 2,Score|1,Red,Ada,Ben,5|1,Blue,Cy,,-3",
        "Team A,Team B,Score A,Score B|Ada / Ben,Cy,5,-3",
        "Home,Home players,Away,Away players,Score|Red,Ada and Ben,Blue,Cy,5 - -3",
        "Player 1,Player 2,Score 1,Score 2|Ada + Ben,Cy,5,-3",
    ],
)
def test_games_each_layout_reads_alike(text):
    assert games(read_text(text)) == [[("Ada", 0, 5), ("Ben", 0, 5), ("Cy", 1, -3)]]


@pytest.mark.parametrize(
    ("text", "places"),
    [
        ("Game,Player,Place|1,Ada,1st|1,Ben,=2|1,Cy,2", [1, 2, 2]),
        ("Team,Rank,Score|Owls,2,70|Larks,1,68", [2, 1]),
        ("Match,Player,Result|1,Ada,loss|1,Ben,win", [2, 1]),
        ("Match,Player,Result|1,Ada,draw|1,Ben,draw", [1, 1]),
        ("Match,Player,Result|1,Ada,tie|1,Ben,lost|1,Cy,tie", [1, 2, 1]),
        ("Match,Player,Result|1,Ada,3rd|1,Ben,winner|1,Cy,2nd", [3, 1, 2]),
        ("Winner,Loser|Ada,Ben", [1, 2]),
    ],
)
def test_games_by_place_each_row_is_a_side(text, places):
    (game,) = games(read_text(text))
    assert [(side, place) for _, side, place in game] == list(enumerate(places))


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("win draw", "both a winner and a draw"),
        ("1 tie tie", "both a winner and a draw"),
        ("draw loss", "Only one side has a draw"),
        ("1 2 lost", "a loss among numbered places"),
    ],
)
def test_games_words_that_do_not_settle_the_order_are_refused(words, cause):
    rows = (f"1,{name},{word}" for name, word in zip(("Ada", "Ben", "Cy"), words.split(), strict=False))
    (problem,) = read_text("|".join(["Match,Player,Result", *rows])).problems
    assert cause in problem.cause


@pytest.mark.parametrize("team", ["Personal Best", "Broken Records"])
def test_games_team_named_like_a_label_is_not_a_total(team):
    (game,) = games(read_text(f"Team,Joker,Score|Owls,1,70|{team},,68|Total,,138"))
    assert game == [("Owls", 0, 70), (team, 1, 68)]


def test_games_match_numbers_start_again_each_night():
    rows = [
        f"2025-05-{day},{match},{name},1" for day in (14, 15) for match in (2, 1) for name in ("Ada", "Ben")
    ]
    draft = read_text("|".join(["Date,Match,Player,Score", *rows]), date=None)
    assert [(event.date.day, [game.name for game in event.contests]) for event in draft.events] == [
        (14, ["2", "1"]),
        (15, ["2", "1"]),
    ]


def test_games_own_scores_are_added_only_when_confirmed():
    text = "Match,Team,Player,Score|1,Red,Ada,2|1,Red,Ben,2|1,Blue,Cy,3|1,Blue,Di,0"
    assert [question.key for question in read_text(text).open_questions] == ["own-scores"]
    assert [score for *_, score in games(read_text(text, answers={"own-scores": "add"}))[0]] == [4, 4, 3, 3]


@pytest.mark.parametrize(("answer", "names"), [("team", ["Dog & Duck"]), ("players", ["Dog", "Duck"])])
def test_games_side_that_may_be_a_name_is_asked(answer, names):
    text = "Home,Away,Score|Dog & Duck,Plough,5-3"
    assert read_text(text).open_questions
    (game,) = games(read_text(text, answers={"sides": answer}))
    assert [name for name, side, _ in game if side == 0] == names


def test_games_lists_all_problems():
    rows = "1,Red,Ada,1|1,Blue,ADA,0|2,Red,Ben,1|3,Red,Ada,1|3,Blue,Ben,|4,Red,Ada,lots|5,Red,,1"
    draft = read_text(f"Match,Team,Player,Score|{rows}")
    assert sorted(problem.origin for problem in draft.problems) == [
        f"row {number}" for number in (3, 4, 6, 7, 8)
    ]


def test_games_real_halo_in_file_order(real_data):
    source = Source("halo.csv", (real_data / "games" / "halo2-teams.csv").read_bytes())
    draft = read("game", [source], ReadOptions())
    assert draft.ready
    assert [game.name for event in draft.events for game in event.contests] == [
        f"Match {n + 1}" for n in range(972)
    ]


@pytest.mark.parametrize(("ada", "ben"), [(1, 0), (21, 15), (5, 1)])
def test_games_result_column_that_cannot_be_places_is_a_question(ada, ben):
    text = f"Match,Player,Result|1,Ada,{ada}|1,Ben,{ben}"
    assert [question.key for question in read_text(text).open_questions] == ["result-order"]
    ((first, second),) = games(read_text(text, answers={"result-order": "scores"}))
    assert (first, second) == (("Ada", 0, ada), ("Ben", 1, ben))


@pytest.mark.parametrize(("answer", "sides"), [("same", [0, 1, 1]), ("different", [0, 1, 2])])
@pytest.mark.parametrize("spellings", [("Blue", "Bleu"), ("Bleu", "Blue")])
def test_games_mistyped_team_is_a_question(spellings, answer, sides):
    text = "Match,Team,Player,Score|1,Red,Ada,5|1,{},Ben,3|1,{},Cy,3".format(*spellings)
    (question,) = read_text(text).open_questions
    assert question.text == f"Is “{spellings[1]}” a slip for “{spellings[0]}”?"
    (game,) = games(read_text(text, answers={question.key: answer}))
    assert [side for _, side, _ in game] == sides


@pytest.mark.parametrize(
    "rows",
    ["Team A,Ada,3|Team B,Ben,3", "Red 1,Ada,3|Red 2,Ben,3", "Cats,Ada,3|Bats,Ben,2", "A,Ada,3|B,Ben,3"],
)
def test_games_like_teams_that_are_plainly_two_are_not_asked_about(rows):
    (game,) = games(read_text(f"Team,Player,Score|{rows}"))
    assert [side for _, side, _ in game] == [0, 1]


def test_games_player_without_a_team_is_noted():
    draft = read_text("Team,Player,Score|Red,Ada,5|Blue,Ben,3|,Cy,3")
    assert draft.notes == ["row 4: “Cy” has no team, so played alone."]


@pytest.mark.parametrize(
    "text",
    [
        "Match,Team,First name,Surname,Score|1,Red,Ada,Finch,3|1,Blue,Ben,Rook,1",
        "Match,Team,Player,Position,Score|1,Red,Ada Finch,GK,3|1,Blue,Ben Rook,Striker,1",
        "Match,Player 1,Player 2,Score|1,Ada Finch,Ben Rook,3-1",
    ],
)
def test_games_less_usual_columns_read_alike(text):
    assert games(read_text(text)) == [[("Ada Finch", 0, 3), ("Ben Rook", 1, 1)]]


def test_games_unknown_player_is_a_placeholder():
    (game,) = games(read_text("Team,Player,Score|Red,Ada,3|Red,?,3|Blue,?,1"))
    assert game == [("Ada", 0, 3), ("", 0, 3), ("", 1, 1)]


def test_games_without_a_player_column_say_that_teams_are_rated():
    assert "teams themselves are rated" in read_text("Team,Spieler,Score|Red,Ada,3|Blue,Ben,1").notes[0]


def test_games_score_that_looks_like_a_time_of_day_is_a_score():
    assert games(read_text("Home,Away,Score|Ada,Ben,21:15")) == [[("Ada", 0, 21), ("Ben", 1, 15)]]
