"""The most even split of some players into teams."""

import math
from collections import Counter

import numpy as np

from ratings.methods.arrays import Floats, Ints, Lineup
from ratings.methods.base import Method

MAX_PLAYERS = 200
# Every split is tried if splits x players x teams is within this: 20 players in two teams, or 15 in three.
EXACT_WORK = 7_000_000
# Otherwise the search swaps players this many times in all, starting afresh whenever no swap helps.
SWAPS = 600


def fair_teams(method: Method, players: Lineup, teams: int = 2) -> list[list[int]]:
    """Each team's players, as indices into `players`, with the least gap from strongest team to weakest.

    Team sizes differ by one at most. The same players in the same order always give the same teams.
    """
    if teams < 2:
        raise ValueError("There must be at least two teams.")
    if len(players) < teams:
        raise ValueError(f"{teams} teams need at least {teams} players.")
    if len(players) > MAX_PLAYERS:
        raise ValueError(f"Teams can be picked from at most {MAX_PLAYERS} players.")
    skill = method.skill(*np.array(players, float).T)
    sizes = np.bincount(np.arange(len(players)) % teams)
    worth = np.ones(teams) if method.team_is_sum else 1 / sizes
    search = _try_all if _splits(sizes.tolist()) * len(players) * teams <= EXACT_WORK else _swap
    team_of = search(skill, sizes, worth)
    return sorted(np.flatnonzero(team_of == team).tolist() for team in range(teams))


def _splits(sizes: list[int]) -> int:
    """The number of different ways to fill teams of these sizes."""
    alike = [*sizes, *Counter(sizes).values()]
    return math.factorial(sum(sizes)) // math.prod(math.factorial(count) for count in alike)


def _try_all(skill: Floats, sizes: Ints, worth: Floats) -> Ints:
    """Deal the players one at a time in every possible way, with a row for each way."""
    team_of, filled = np.zeros((1, 0), np.uint8), np.zeros((1, len(sizes)), np.uint8)
    twin = sizes[1:] == sizes[:-1]
    for _ in skill:
        room = filled < sizes
        room[:, 1:] &= ~twin | (filled[:, :-1] > 0)  # of two empty teams of one size, start the first
        row, team = np.nonzero(room)
        team_of, filled = np.column_stack([team_of[row], team.astype(np.uint8)]), filled[row]
        filled[np.arange(len(row)), team] += 1
    totals, ways = np.zeros(filled.shape), np.arange(len(filled))
    for player, teams in enumerate(team_of.T):
        totals[ways, teams] += skill[player]
    return np.asarray(team_of[np.ptp(totals * worth, axis=1).argmin()], np.int64)


def _swap(skill: Floats, sizes: Ints, worth: Floats) -> Ints:
    """Keep making the swap that most reduces the variance of the teams' strengths."""
    shuffle, count = np.random.default_rng(0), len(sizes)
    team_of = shuffle.permutation(np.repeat(np.arange(count), sizes))
    gain = skill - skill[:, None]  # to the row's team, from swapping them for the column's player
    best, least = team_of.copy(), math.inf
    for _ in range(SWAPS):
        strength = np.bincount(team_of, skill) * worth
        if np.ptp(strength) < least:
            best, least = team_of.copy(), np.ptp(strength)
        moved = gain * worth[team_of, None]
        half = moved * (moved + 2 * (strength - strength.mean())[team_of, None])
        change = half + half.T - (moved + moved.T) ** 2 / count
        change[team_of[:, None] == team_of] = 0
        one, other = divmod(int(change.argmin()), len(skill))
        if change[one, other] < -1e-12:
            team_of[[one, other]] = team_of[[other, one]]
        else:
            shuffle.shuffle(team_of)
    return best
