"""What a category cell, a section row or a sheet's name says about a rider."""

import re
from collections.abc import Sequence

from league.importing.names import name_key

WOMEN, OPEN = "Women", "Open"

_AGE = r"(?:sen(?:ior)?|snr|vet(?:eran)?|jun(?:ior)?|jnr|juv|esp|open|[sjvuoy])"
_WORD = re.compile(r"[^\W_]+(?:['’]s)?")
WOMEN_WORDS = r"wom[ae]n(?:['’]?s)?|ladies['’]?|females?|girls"
MEN_WORDS = r"men(?:['’]?s)?|males?|gents|gentlemen|boys"
_WOMEN = re.compile(
    rf"{WOMEN_WORDS}|lady|girl|fem|femmes?|dames?|damen|frauen|{_AGE}?\d{{0,4}}[fwl]{_AGE}?\d{{0,4}}"
)
_MEN = re.compile(rf"{MEN_WORDS}|man|boy|hommes?|heren|herren|open|o|{_AGE}?(?:\d\d)?m{_AGE}?(?:\d\d){{0,2}}")
# Words that head a section of the results, or sit in brackets after a name, without being a club.
_CLASS = re.compile(
    r"(?:sen(?:ior)?|vet(?:eran)?|supervet|jun(?:ior)?|juv(?:enile)?|espoir|youth|master|adult)s?|[vuo]\d\d|[jsv]"
    r"|(?:road|tt)?bikes?|road|tt|solos?|fixed|gear|wheel|trikes?|tricycles?|overall|all|scratch|mixed|under|over"
)
_FILLER = re.compile(r"results?|category|cat|class|riders?|runners?|race|event|only|and|\d{1,2}")


def words_of(text: str) -> list[str]:
    return [name_key(word) for word in _WORD.findall(text)]


def categories_in(text: str, known: Sequence[str]) -> tuple[str, ...]:
    """Women or Open where the text says which, and any of the league's own categories that it names."""
    words = words_of(text)
    stated = [gender] if (gender := _gender(words)) else []
    phrase = f" {' '.join(word.removesuffix('s') for word in words)} "
    for name in known:
        wanted = " ".join(word.removesuffix("s") for word in words_of(name))
        if name not in (WOMEN, OPEN) and wanted and f" {wanted} " in phrase:
            stated.append(name)
    return tuple(stated)


def is_category(text: str, known: Sequence[str]) -> bool:
    """Whether the text is nothing but a class of rider or machine, such as `Vet Women` or `Road bikes`."""
    words = [word for word in words_of(text) if not _FILLER.fullmatch(word)]
    if not words:
        return False
    own = {word for name in known for word in words_of(name)}
    return all(word in own or _CLASS.fullmatch(word) or _gender([word]) for word in words)


def merge_categories(*groups: Sequence[str]) -> tuple[str, ...]:
    """All that is stated. Anyone may enter an open class, so Women outweighs it."""
    names = dict.fromkeys(name for group in groups for name in group)
    return tuple(name for name in names if name != OPEN or WOMEN not in names)


def _gender(words: Sequence[str]) -> str:
    women = any(_WOMEN.fullmatch(word) for word in words)
    men = [word for word in words if _MEN.fullmatch(word)]
    if women and any(word != "open" for word in men):
        return ""
    return WOMEN if women else OPEN if men else ""
