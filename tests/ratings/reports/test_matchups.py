from itertools import combinations
from random import Random
from statistics import NormalDist

import pytest

from league.models import Competitor, CompetitorAlias
from ratings.reports.matchups import Matchups, lineups
from ratings.reports.standings import Standings
from tests.support.leagues import make_league, standings, upload
from tests.support.reading import amend

pytestmark = pytest.mark.django_db

PLAYERS = ["Ada Finch", "Ben Rook", "Cat Heron", "Dev Plover", "Eli Stint", "Fay Pipit"]
BETA = 25 / 6


@pytest.fixture
def league():
    league = make_league("games", "quiz")
    rows = [f"2025-03-06,1,{name},{name},{place}" for place, name in enumerate(PLAYERS, 1)]
    upload(league, "\n".join(["Date,Match,Team,Player,Place", *rows]))
    return league


def matchups(league):
    return Matchups(standings(league))


def skills(league):
    return {row.name: (row.rating + 3 * row.spread, row.spread) for row in standings(league)}


def player(league, name):
    return league.competitors.get(name=name)


def test_sides_by_name_spelling_or_address(league):
    CompetitorAlias.objects.create(owner=player(league, "Dev Plover"), name="Devan P", key="devanp")
    sides = matchups(league).sides([["ADA  finch", "ben-rook"], ["Devan P.", "?"]])
    assert [[pick.name for pick in side] for side in sides] == [PLAYERS[:2], ["Dev Plover", "Newcomer"]]
    assert (sides[1][1].rating, sides[1][1].spread) == pytest.approx((0, 25 / 3))


def test_chances_of_two_sides_follow_the_formula(league):
    found, skill = matchups(league), skills(league)
    chances = found.chances(lineups(found.sides([PLAYERS[:2], PLAYERS[4:]])))
    lead = sum(skill[name][0] for name in PLAYERS[:2]) - sum(skill[name][0] for name in PLAYERS[4:])
    variance = 2 * BETA**2 + sum(skill[name][1] ** 2 for name in PLAYERS[:2] + PLAYERS[4:])
    assert chances.win[0] == pytest.approx(NormalDist().cdf(lead / variance**0.5), abs=1e-5)


def test_chances_of_many_sides_agree_with_a_simulation(league):
    found, random = matchups(league), Random(1)
    form = [(mu, (sigma**2 + BETA**2) ** 0.5) for mu, sigma in map(skills(league).get, PLAYERS)]
    nights = [[random.gauss(*each) for each in form] for _ in range(60_000)]
    winners = [night.index(max(night)) for night in nights]
    chances = found.chances(lineups(found.sides([[name] for name in PLAYERS])))
    assert chances.win == pytest.approx([winners.count(n) / len(nights) for n in range(6)], abs=0.005)


@pytest.mark.parametrize(
    ("named", "problem"),
    [
        ([["Ada Finch"]], "at least two sides"),
        ([["Ada Finch"], []], "at least two sides"),
        ([["?"]] * 201, "at most 200 sides"),
        ([["?"] * 201] * 2, "at most 400 in all"),
        ([["x" * 201], ["?"]], "at most 200 characters"),
        ([["Ada Finch"], ["ada-finch"]], "Ada Finch can be picked only once"),
        ([["Ada Finsh"], ["?"]], "Did you mean Ada Finch"),
        ([["rook"], ["?"]], "Did you mean Ben Rook"),
        ([["!"], ["?"]], "“!” is not on this league’s list.$"),
    ],
)
def test_sides_refused_with_the_cause(league, named, problem):
    with pytest.raises(ValueError, match=problem):
        matchups(league).sides(named)


def test_sides_with_namesakes_ask_for_the_address(league):
    amend(league, player(league, "Ben Rook"), name="Ada Finch")
    first, second = sorted(league.competitors.filter(name="Ada Finch").values_list("slug", flat=True))
    with pytest.raises(ValueError, match=f"{first} or {second}"):
        matchups(league).sides([["Ada Finch"], ["?"]])
    assert [side[0].slug for side in matchups(league).sides([[first], [second]])] == [first, second]


@pytest.mark.parametrize("privacy", [{"hidden": True}, {"left": Competitor.Left.OPTED_OUT}])
def test_someone_private_reads_as_someone_unknown(league, privacy):
    amend(league, player(league, "Ada Finch"), **privacy)
    for name in ("Ada Finch", "ada-finch", "Finch"):
        with pytest.raises(ValueError, match=f"^“{name}” is not on this league’s list.$"):
            matchups(league).sides([[name], ["?"]])
    picks = [pick for side in matchups(league).fair_sides(["Ada Finch", "Ben Rook"], 2) for pick in side]
    assert {(pick.slug, pick.rated) for pick in picks} == {("", False), ("ben-rook", True)}


def test_rating_outside_the_public_top_is_never_used(league):
    amend(league, league.seasons.get(), public_top=2)
    with pytest.raises(ValueError, match="Fay Pipit is not public"):
        matchups(league).sides([["Ada Finch"], ["Fay Pipit"]])
    _, (fay,) = matchups(league).fair_sides(["Ada Finch", "Fay Pipit"], 2)
    assert (fay.name, fay.rating, fay.rated) == ("Fay Pipit", 0, False)


def test_sides_wait_for_a_new_method_to_be_rated(league):
    season = league.seasons.get()
    amend(league, season, method="form", rerate=False)
    with pytest.raises(ValueError, match="Try again in a moment"):
        Matchups(Standings(season)).sides([["Ada Finch"], ["Ben Rook"]])


def test_fair_sides_are_the_most_even_of_all(league):
    mu = {name: skill for name, (skill, _) in skills(league).items()} | {"Gus": 25, "Hal": 25}

    def gap(team):
        return abs(2 * sum(mu[name] for name in team) - sum(mu.values()))

    one, other = matchups(league).fair_sides([*mu, "ada-finch"], 2)
    assert sorted(pick.name for pick in one + other) == sorted(mu)
    assert gap([pick.name for pick in one]) == pytest.approx(min(map(gap, combinations(mu, 4))))
