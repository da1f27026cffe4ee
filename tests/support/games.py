"""A games night, and the chances that a page gives."""

from tests.support.leagues import make_league, upload

HEADER = "Date,Event,Match,Team,Player,Score"


def game(number, *sides, date="2025-03-06"):
    return [
        f"{date},Club night,{number},{team},{name},{score}" for team, score, *names in sides for name in names
    ]


def make_quiz():
    league = make_league("games", "quiz")
    rows = [
        *game(1, ("Owls", 3, "Cat Heron", "Dev Plover"), ("Larks", 5, "Ada Finch", "Ben Rook")),
        *game(2, ("Reds", 7, "Ben Rook"), ("Blues", 9.5, "Cat Heron"), ("Greens", 7, "Dev Plover")),
    ]
    upload(league, "\n".join([HEADER, *rows]))
    return league


def shares(shown):
    return [float(chance.strip("<>%")) for (chance,) in shown.columns("Chances", "Chance")]
