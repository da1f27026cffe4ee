"""What a competition's name says: whether it is a cup or between nations, and its kind of match."""

import re
from collections.abc import Iterable
from functools import lru_cache

from league.sports import MATCH_KINDS

KINDS = tuple(filter(None, MATCH_KINDS))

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


def names_a_cup(competition: str) -> bool:
    return bool(_CUP.search(_words(competition)))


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
