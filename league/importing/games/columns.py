"""The columns of a sheet of games."""

import re
from collections.abc import Sequence, Set

from league.importing.cells import Cell, cell_text
from league.importing.grouping import DATE, NAME_PARTS, SEASON
from league.importing.names import name_key
from league.importing.scorelines import place_number
from league.importing.tables import Role, Vocabulary

TEMPLATE = (
    ("Date", "Event", "Match", "Team", "Player", "Score"),
    ("2025-05-14", "Games night", "Match 1", "Red", "Imogen Platt", "5"),
    ("2025-05-14", "Games night", "Match 1", "Red", "Farid Osei", "5"),
    ("2025-05-14", "Games night", "Match 1", "Blue", "Wendy Lau", "3"),
)

_SCORE = "(?:scores?|goals|points)"
_PLAYERS = "(?:players|lineup|members)"
_VERDICTS = {
    **dict.fromkeys(("w", "win", "won", "winner"), "win"),
    **dict.fromkeys(("d", "draw", "drew", "drawn", "tie", "tied"), "draw"),
    **dict.fromkeys(("l", "loss", "lose", "lost", "loser"), "loss"),
}
_PLACES = {"win": 1, "draw": 1, "loss": 2}


def verdict_in(cell: Cell) -> str:
    """One of win, draw and loss, or blank."""
    return _VERDICTS.get(name_key(cell_text(cell)), "")


def place_in(cell: Cell) -> int | None:
    return place_number(cell) or _PLACES.get(verdict_in(cell))


def _are_results(samples: Sequence[str]) -> bool:
    """A Position column may instead say who kept goal."""
    return not samples or any(place_in(text) or re.search(r"\d", text) for text in samples)


def _side_roles(side: str, label: str, mark: str) -> tuple[Role, ...]:
    team = f"(?:team|side)?{mark}(?:team)?"
    return (
        Role(f"{side}_team", f"{label} side", f"(?:team|side){mark} (?=home|away){team}"),
        Role(f"{side}_players", f"{label} side's players", f"{team}{_PLAYERS} {_PLAYERS}{mark}"),
        Role(f"{side}_score", f"{label} side's score", f"(?:player)?{team}{_SCORE} {_SCORE}{mark}"),
    )


_ROLES = (
    DATE,
    SEASON,
    Role("event", "Event", "event(?:name)? tournament session night"),
    Role("round", "Round", "round"),
    Role("match", "Match", "match(?:id|no|number|name)? game(?:id|no|number) contest game table heat", True),
    Role("team", "Team", "team(?:name|id|no|number)? side"),
    Role("player", "Player", r"player(?:name)?(?:\d\d?|[a-f])? name member\d* gamertag competitor", True),
    *NAME_PARTS,
    Role("players", "Players, in one cell", f"(?:team)?{_PLAYERS} names roster"),
    Role("place", "Place", "place rank position pos placing finish result outcome", fits=_are_results),
    Role("score", "Score", "(?:team|final)?score points pts goals total"),
    *_side_roles("first", "First", "(?:1|a|one|home)"),
    *_side_roles("second", "Second", "(?:2|b|two|away)"),
    Role("winners", "Winners", "winners? winningteam"),
    Role("losers", "Losers", "losers? losingteam"),
)


def has_two_sides(roles: Set[str]) -> bool:
    pairs = ({"first_team", "second_team"}, {"first_players", "second_players"}, {"winners", "losers"})
    return any(pair <= roles for pair in pairs)


def _enough(roles: Set[str]) -> bool:
    named = has_two_sides(roles) or bool({"player", "players", "team", "last"} & roles)
    return named and bool({"score", "place", "first_score", "losers"} & roles)


VOCABULARY = Vocabulary(_ROLES, _enough, "a player or team column, and a score or place column")
