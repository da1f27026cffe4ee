import pytest

from league.importing.debating.rounds import in_order, is_out_round, round_in_file_name


@pytest.mark.parametrize(
    ("met", "expected"),
    [
        ("Round 10|Round 2|Round 1b|Round 1a", "Round 1a|Round 1b|Round 2|Round 10"),
        ("Grand Final|Rodada 2|Semifinais|Rodada 1", "Rodada 1|Rodada 2|Semifinais|Grand Final"),
        ("Open Final|Quarter Finals|Pre-Quarterfinals", "Pre-Quarterfinals|Quarter Finals|Open Final"),
        ("Grand Final|ESL Final|ESL Semis", "Grand Final|ESL Semis|ESL Final"),
        ("GF|SF|Round of 16|QF", "Round of 16|QF|SF|GF"),
        ("Morning|Afternoon", "Morning|Afternoon"),
    ],
)
def test_in_order_sorts_each_series(met, expected):
    assert in_order({name: is_out_round(name) for name in met.split("|")}) == expected.split("|")


@pytest.mark.parametrize(
    ("file", "name"),
    [
        ("cup_R03_by_team.tsv", "Round 3"),
        ("cup-nsf.tsv", "Novice Semifinal"),
        ("esl semifinals by debate.csv", "ESL Semifinals"),
        ("Winter 2025.csv", ""),
    ],
)
def test_round_in_file_name_by_spelling(file, name):
    assert round_in_file_name(file) == name
