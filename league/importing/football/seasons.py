"""Names a season from its dates, where the file does not."""

import datetime as dt
from collections.abc import Iterable, Sequence, Set
from dataclasses import dataclass

from league.importing.draft import DraftContest

_LONGEST_SEASON = dt.timedelta(days=400)
_SEASON_STARTS = 7  # July


@dataclass(slots=True)
class Match:
    contest: DraftContest
    date: dt.date
    kick_off: dt.time | None
    season: str
    season_inferred: bool = False


def _seasons_of_file(sheets: list[list[Match]]) -> list[list[Match]]:
    """The matches with no season stated: one season for the file, or one for each sheet if it spans years."""
    unnamed = [found for sheet in sheets if (found := [match for match in sheet if not match.season])]
    dates = {match.date for sheet in unnamed for match in sheet}
    if not dates or max(dates) - min(dates) > _LONGEST_SEASON:
        return unnamed
    return [[match for sheet in unnamed for match in sheet]]


def name_seasons(files: Iterable[list[list[Match]]]) -> None:
    """Name the season of each match that has none, given each file's matches sheet by sheet."""
    seasons = [season for sheets in files for season in _seasons_of_file(sheets)]
    names: set[str] = set()
    for matches in sorted(seasons, key=lambda matches: min(match.date for match in matches)):
        name = _season_name(matches, names)
        names.add(name)
        for match in matches:
            match.season, match.season_inferred = name, True


def _season_name(matches: Sequence[Match], earlier: Set[str]) -> str:
    first, last = min(match.date for match in matches), max(match.date for match in matches)
    if last.year > first.year + 1:
        return f"{first.year}-{last.year}"
    autumn_of_a_club_season = first.month >= _SEASON_STARTS and not all(
        match.contest.kind for match in matches
    )
    if last.year > first.year or autumn_of_a_club_season:
        return _two_years(first.year)
    if last.month < _SEASON_STARTS and _two_years(first.year - 1) in earlier:
        return _two_years(first.year - 1)
    return str(first.year)


def _two_years(year: int) -> str:
    return f"{year}-{(year + 1) % 100:02}"
