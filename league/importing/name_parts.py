"""The parts of a person's name as sheets write it: their order, suffixes and brackets."""

import re

_SUFFIX = re.compile(r"(?:jn?r|sn?r|ii|iii|iv)\.?|\d", re.IGNORECASE)
_SURNAME_FIRST = re.compile(r"[\w'’]+,[^,()]+|[^,()]+, ?[\w'’]+")
LAST_BRACKET = re.compile(r" ?[(\[]([^()\[\]]*)[)\]]$")


def split_brackets(name: str) -> tuple[str, list[str]]:
    """A name, and what was in brackets after it, last first."""
    brackets: list[str] = []
    suffix = ""
    name = name.strip("*† ")
    while len(brackets) < 5 and (match := LAST_BRACKET.search(name)) and match.start():
        name = name[: match.start()]
        if _SUFFIX.fullmatch(text := match[1].strip()):
            suffix = f" ({text})" if text.isdecimal() else f" {text}"
        elif text:
            brackets.append(text)
    return name + suffix, brackets


def turned_round(name: str) -> str:
    """`Okafor, Ada` as `Ada Okafor`, in a cell that might list two people, like `Ada Moss, Luis Ferro`."""
    surname_first = _SURNAME_FIRST.fullmatch(name) and not _SUFFIX.fullmatch(name.split()[-1])
    return in_spoken_order(name) if surname_first else name


def in_spoken_order(name: str) -> str:
    """Turns `Okafor, Ada` and `OKAFOR Ada` into first name, then surname."""
    if "," in name:
        parts = [part.strip() for part in name.split(",") if part.strip()]
        suffixes = [part for part in parts[1:] if _SUFFIX.fullmatch(part)]
        parts = [part for part in parts if part not in suffixes]
        if len(parts) == 2:
            *given, final = parts[1].split()
            parts = [*given, parts[0], final] if given and _SUFFIX.fullmatch(final) else parts[::-1]
        return " ".join(parts + suffixes)
    words = name.split()
    capitals = next((count for count, word in enumerate(words) if not word.isupper()), 0)
    # Two or three capitals may be initials.
    if any(len(word) > 3 and "." not in word for word in words[:capitals]) and words[-1].istitle():
        return name if _SUFFIX.fullmatch(words[-1]) else " ".join(words[capitals:] + words[:capitals])
    return name
