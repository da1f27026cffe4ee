"""Words that say a ride was not finished, or cannot be compared with the others."""

import re

_STATUS = re.compile(
    r"\b(?:(?P<DQ>d\.?s?\.?q|disq|disqualified|dq'?e?d)"
    r"|(?P<DNF>d\.?n\.?f|did ?n[o'’]t finish|non[- ]?finishers?|retired|ret|rtd|abandoned)"
    r"|(?P<DNS>d\.?n\.?s|did ?n[o'’]t start|non[- ]?starters?|no[- ]show"
    r"|apologies|apols?|scratched|withdrawn|wd))"
    r"\b\.?",
    re.IGNORECASE,
)
_UNRATED = re.compile(
    r"\b(?:tandems?|e[- ]?bikes?|electric|e[- ]assist|(?:2nd|second|3rd|third) (?:ride|run|go|attempt)s?"
    r"|(?:2|two|3|three|4|four)[- ]?up|unrated|not rated|non[- ]counting)\b",
    re.IGNORECASE,
)
_ANOTHER_RIDE = re.compile(
    r"\b(?:last|previous\w*|earlier|first|1st|week|year|round|(?:19|20)\d\d|then|but|overturned|reinstated)\b|\?",
    re.IGNORECASE,
)
_PAIR = re.compile(r"\S ?[&+/] ?\S| and ", re.IGNORECASE)
# In brackets after a name, these are about the ride and are not a club.
RIDE_REMARK = re.compile(
    rf"{_STATUS.pattern}|{_UNRATED.pattern}|^(?:pb|sb|cr|rec|late|ptt|.*\d:\d.*)$"
    r"|\brecord\b|\b(?:personal|season\S*) best\b",
    re.IGNORECASE,
)


def split_status(text: str) -> tuple[str, str]:
    """DNS, DNF, DQ or "", and whatever else the text says."""
    match = _STATUS.search(text)
    if not match or not match.lastgroup:
        return "", text
    return match.lastgroup, as_note(f"{text[: match.start()]} {text[match.end() :]}")


def opens_with_status(note: str) -> bool:
    """Whether a note is about this ride, as `DNF puncture` is and `DNF last week` is not."""
    return note.startswith(("d", "D")) and bool(_STATUS.match(note)) and not _ANOTHER_RIDE.search(note)


def as_note(text: str) -> str:
    return " ".join(re.sub(r"[()\[\]]", " ", text).split()).strip("-–:;,*† ")


def is_unrated(text: str) -> bool:
    return bool(_UNRATED.search(text))


def with_remark_bracketed(name: str) -> str:
    """Turns `Ada Okafor - tandem` into `Ada Okafor (tandem)`."""
    match = _UNRATED.search(name)
    if not match or match.end() < len(name) or " " not in (bare := name[: match.start()].rstrip(" -–,")):
        return name
    return f"{bare} ({match[0]})"


def is_pair(name: str) -> bool:
    return bool(_PAIR.search(name))
