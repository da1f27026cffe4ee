"""Which names are alike enough to ask about. Alike never means merged: Dan Rook is not Dana Rook."""

import re
from collections import defaultdict
from functools import lru_cache

from rapidfuzz import process
from rapidfuzz.distance import OSA

from league.importing.names import name_key

_SUFFIXES = {"jnr", "jr", "junior", "snr", "sr", "senior", "ii", "iii"}
# Short forms that are not simply the start of the full name, each group with its full name.
_FAMILIAR = (
    "alexander sandy, andrew andy drew, anthony tony, benjamin benny, catherine kate katie cathy, "
    "charles charlie chas, daniel danny, david dave davy, deborah debbie, edward ted eddie ned, "
    "elizabeth liz lizzie beth, francis frank, geoffrey jeff, henry harry, jacob jake, james jim jimmy "
    "jamie, jennifer jenny, john jack johnny, jonathan jonny, joseph joe joey, katherine kate katie kathy, "
    "kenneth kenny, margaret maggie meg, matthew matty, michael mike mick, nicholas nick, patrick paddy, "
    "rebecca becky, richard rick dick, robert bob bobby robbie, stephen steve steven, susan sue, "
    "thomas tom tommy, victoria vicky, william bill billy"
)
_SHORT_FORMS = {
    (one, other) for group in _FAMILIAR.split(",") for one in group.split() for other in group.split()
}
_CLUB_WORDS = re.compile(
    r"cc|rc|rcc|crc|hrc|rt|ac|fc|afc|club|cycle|cycling|road|racing|team|the|of|and|university|uni|"
    r"debating|society|union"
)
_WHEELERS = re.compile(r"wh(?:ee)?ls|whl?rs|wh?s?")
# Often left off, but Fellside Wheelers are not Fellside Harriers.
_CLUB_KIND = re.compile(r"(?:wheelers|harriers|runners|velo|paragon|clarion)$")


def _words(name: str) -> list[str]:
    words = [name_key(word) for word in re.split(r"[\s\-‐–]+", name) if word.strip(".&")] or [name_key(name)]
    if len(words) > 2 and words[-1] in _SUFFIXES:
        words[-2:] = ["".join(words[-2:])]
    return words


@lru_cache(maxsize=256)
def name_ends(name: str) -> tuple[str, str]:
    """The first and last words, or the ends of a single word. Names with different digits share neither."""
    words = _words(name)
    digits = re.sub(r"\D", "", name)
    start, end = (words[0], words[-1]) if len(words) > 1 else (words[0][:3], words[0][-3:])
    return start + digits, end + digits


def _slips_allowed(key: str) -> int:
    return 0 if len(key) < 5 else 1 if len(key) < 14 else 2


def _same_first_name(one: str, other: str) -> bool:
    short, full = (one, other) if len(one) < len(other) else (other, one)
    return (full.startswith(short) and (len(short) != 2 or short == full)) or (one, other) in _SHORT_FORMS


class SimilarPeople[T]:
    """Finds slips of the keyboard, short first names, initials, added names and names back to front."""

    def __init__(self) -> None:
        self._items: dict[str, list[T]] = defaultdict(list)
        self._keys_by_start: dict[str, list[str]] = defaultdict(list)
        self._keys_by_end: dict[str, list[str]] = defaultdict(list)
        self._keys_by_all_but_end: dict[str, list[str]] = defaultdict(list)
        # Last word -> first word -> keys.
        self._families: dict[str, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))

    def add(self, item: T, key: str, ends: tuple[str, str]) -> None:
        start, end = ends
        if key not in self._items:
            self._keys_by_start[start].append(key)
            self._keys_by_end[end].append(key)
            self._keys_by_all_but_end[key.removesuffix(end)].append(key)
            self._families[end][start].append(key)
        self._items[key].append(item)

    def like(self, key: str, ends: tuple[str, str]) -> list[T]:
        start, end = ends
        keys = [
            found
            for block in (self._keys_by_start.get(start, []), self._keys_by_end.get(end, []))
            for found, _, _ in process.extract(
                key, block, scorer=OSA.distance, score_cutoff=_slips_allowed(key), limit=None
            )
        ]
        # The ends of a single word are not a first name and a surname.
        if key != start and key.startswith(start) and key.endswith(end) and len(key) >= len(start + end):
            for first, family in self._families.get(end, {}).items():
                if _same_first_name(start, first):
                    keys += [found for found in family if first + end == found or start + end == key]
            keys += self._families.get(start, {}).get(end, [])
            # One of them has a double-barrelled surname.
            keys += self._keys_by_all_but_end.get(key, [])
            if len(key) > len(start + end):
                keys.append(key.removesuffix(end))
        return [item for found in dict.fromkeys(keys) if found != key for item in self._items.get(found, [])]


class SimilarClubs[T]:
    """Finds slips of the keyboard, initials, and names that differ only in words such as CC."""

    def __init__(self) -> None:
        self._by_core: dict[str, list[T]] = defaultdict(list)
        self._by_initials: dict[str, list[T]] = defaultdict(list)
        self._by_short_name: dict[str, list[T]] = defaultdict(list)
        self._by_name: dict[str, list[T]] = defaultdict(list)
        self._cores_by_digits: dict[str, list[str]] = defaultdict(list)

    def add(self, item: T, name: str) -> None:
        core, initials = _club_forms(name)
        if core not in self._by_core:
            self._cores_by_digits[re.sub(r"\D", "", core)].append(core)
        self._by_core[core].append(item)
        self._by_initials[initials].append(item)
        self._by_short_name[_CLUB_KIND.sub("", core)].append(item)
        self._by_name[name_key(name)].append(item)

    def like(self, name: str) -> list[T]:
        core, initials = _club_forms(name)
        cores = process.extract(
            core,
            self._cores_by_digits.get(re.sub(r"\D", "", core), []),
            scorer=OSA.distance,
            score_cutoff=_slips_allowed(core),
            limit=None,
        )
        found = [item for similar, _, _ in cores for item in self._by_core[similar]]
        for abbreviation in (core, core.removesuffix("cc")):
            found += self._by_initials.get(abbreviation, []) if abbreviation else []
        found += self._by_core.get(initials, []) + self._by_core.get(f"{initials}cc", []) if initials else []
        found += self._by_short_name.get(name_key(name), []) + self._by_name.get(_CLUB_KIND.sub("", core), [])
        return list(dict.fromkeys(found))


def _club_forms(name: str) -> tuple[str, str]:
    """The name without its common words, and the initials of what is left if that is two words or more."""
    first, *rest = _words(name)
    words = [first, *("wheelers" if _WHEELERS.fullmatch(word) else word for word in rest)]
    telling = [word for word in words if not _CLUB_WORDS.fullmatch(word)] or words
    return "".join(telling), "".join(word[0] for word in telling) if len(telling) > 1 else ""
