"""Tells leagues from cups and internationals, and the kind of a match from its competition's name."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache

from league.importing.draft import DraftContest

KINDS = ("world-cup", "continental", "qualifier", "tournament", "friendly")

_WORLD_CUP = r"(?:fifa )?(?:women s )?world cup"
_CONTINENTAL = (
    r"(?:uefa )?(?:women s )?(?:euros?|european championships?)|(?:conmebol )?copa am[eé]rica"
    r"|south american championship|africa(?:n)? (?:cup of nations|nations cup)|afcon|(?:afc )?asian cup"
    r"|(?:concacaf )?gold cup|concacaf championship|(?:ofc|oceania) nations cup|(?:fifa )?confederations cup"
)
_MAJOR = re.compile(rf"(?:(?P<world>{_WORLD_CUP})|{_CONTINENTAL})(?: finals?)?(?: qual\w*.*)?")
_NATIONS_ONLY = re.compile(r"nations league|international friendl")
_CLUBS_ONLY = re.compile(r"(?!.*nations).*\b(?:league|division|premiership)")
_FRIENDLY = re.compile(r"\bfriendl(?:y|ies)\b")
_CUP = re.compile(r"\b(?:cup|trophy|shield|vase|knock ?out)\b")
_KNOCKOUT_ROUNDS = 3  # fewer could be the first weeks of a league
_STATED = {
    "world cup": "world-cup",
    "world cup finals": "world-cup",
    "continental finals": "continental",
    "qualifiers": "qualifier",
    "qualification": "qualifier",
    "other": "tournament",
    "other tournament": "tournament",
    "friendlies": "friendly",
    "league": "",
    **{kind: kind for kind in KINDS},
}


def are_international(competitions: Iterable[str], *, neutral: bool, countries: bool) -> bool:
    """Whether national teams are playing, by a file's competitions and its columns for the ground."""
    names = {_words(competition) for competition in competitions}
    if any(_CLUBS_ONLY.fullmatch(name) for name in names):
        return False
    if neutral and (countries or any(kind_of(name) in ("friendly", "qualifier") for name in names)):
        return True
    return any(_MAJOR.fullmatch(name) or _NATIONS_ONLY.search(name) for name in names)


def is_cup_or_international(matches: Sequence[DraftContest]) -> bool:
    """Whether a season's matches, in playing order, are anything but a league's."""
    named = {bool(match.kind or _CUP.search(_words(match.round))) for match in matches}
    return named == {True} or _is_knockout(matches)


def _is_knockout(matches: Sequence[DraftContest]) -> bool:
    played: Counter[str] = Counter()
    beaten: set[str] = set()
    for match in matches:
        scores = {result.name: result.score or 0 for result in match.results}
        if not beaten.isdisjoint(scores):
            return False
        played.update(result.name for result in match.results if result.score is not None)
        beaten.update(name for name, score in scores.items() if score < max(scores.values()))
    return max(played.values(), default=0) >= _KNOCKOUT_ROUNDS and len(beaten) * 2 > len(played)


@lru_cache(maxsize=1024)
def kind_of(competition: str) -> str:
    name = _words(competition)
    if re.search(r"\bqual", name):
        return "qualifier"
    if major := _MAJOR.fullmatch(name):
        return "world-cup" if major["world"] else "continental"
    if _FRIENDLY.search(name):
        return "friendly"
    return "tournament" if name else ""


def stated_kind(text: str) -> str | None:
    """The kind that a cell names outright, or None if it names none."""
    return _STATED.get(_words(text))


def _words(name: str) -> str:
    """A name without case, punctuation or the year of its edition."""
    return " ".join(re.findall(r"[^\W\d_]+", name.casefold()))
