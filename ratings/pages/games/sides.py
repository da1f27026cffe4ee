"""A game's results, gathered into sides."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

from django.utils.translation import gettext as _

from ratings.pages import formats
from ratings.pages.results import ResultRow


@dataclass(frozen=True)
class Side:
    players: list[ResultRow]

    @property
    def place(self) -> int | None:
        return next((player.place for player in self.players if player.place), None)

    @property
    def score(self) -> str:
        return self.players[0].status or score_text(self.players[0].score)

    @property
    def name(self) -> str:
        return self.players[0].team


def score_text(score: float | None) -> str:
    return "" if score is None else f"{score:z.10g}".replace("-", formats.MINUS)


def games_of(rows: Sequence[ResultRow]) -> dict[int, list[Side]]:
    """Each contest's sides, best first."""
    games = {}
    for contest_id, results in groupby(rows, lambda row: row.contest_id):
        players: dict[int, list[ResultRow]] = {}
        for row in results:
            players.setdefault(row.side, []).append(row)
        games[contest_id] = [Side(each) for each in players.values()]
    return games


def verdict(place: int | None, places: Sequence[int | None]) -> str:
    """One of won, drew and lost; blank without a place, or without an opponent who has one."""
    if not place or sum(map(bool, places)) < 2:
        return ""
    return "lost" if place > 1 else "drew" if places.count(1) > 1 else "won"


def verdict_text(key: str) -> str:
    return {"won": _("Won"), "drew": _("Drew"), "lost": _("Lost")}.get(key, "")
