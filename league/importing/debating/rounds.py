"""What a round's name says about it, and the order in which rounds were held."""

import re
from collections import defaultdict
from collections.abc import Mapping
from pathlib import PurePath

from league.importing.debating.words import words

_PLAIN_NUMBER = re.compile(r"(?:r|rd|rnd|round)?[ .]*0*(\d{1,3}[a-z]?)(?:[.,]0+)?", re.IGNORECASE)
_NUMBERED = re.compile(r"(\D*)(\d.*)")
_ABBREVIATION = re.compile(r"([oesnj]?|esl|efl) ?(p?d?of|p?qf|p?sf|gf)", re.IGNORECASE)
_ABBREVIATED_STAGES = {"of": "Octofinal", "qf": "Quarterfinal", "sf": "Semifinal", "gf": "Grand Final"}
_ABBREVIATED_BREAKS = {"o": "Open", "n": "Novice", "j": "Junior", "s": "ESL", "esl": "ESL", "efl": "EFL"}
# Each stage with the number of two-team rounds that follow it.
_STAGES = (
    (re.compile(r"\b(?:round of|last) 32\b"), 4),
    (re.compile(r"\b(?:oct[oa](?:s|vos|finals?)?|oitavas|(?:round of|last) 16|1 8 final)\b"), 3),
    (re.compile(r"\b(?:quarters?|quarterfinals?|quartas|cuartos|viertelfinale|1 4 final)\b"), 2),
    (re.compile(r"\b(?:semis?|semifina\w+|demi|halbfinale|1 2 final)\b"), 1),
    (re.compile(r"\b(?:(?:grand)?final[es]?|finais|finales)\b"), 0),
)
_EARLIER = re.compile(r"\b(?:pre|partial|double|triple)\b")
_FILLER = re.compile(r"\b(?:open|grande?|de|fina\w+|round)\b")
_ELIMINATION = re.compile(r"\b(?:out ?rounds?|elims?|eliminations?|knock ?out|play ?offs?)\b")
_IN_FILE_NAME = re.compile(r"\b(?:r|rd|round) ?\d{1,2}[ab]?\b|\b[osnj]?(?:qf|sf|gf)\b")
_STAGE_IN_FILE_NAME = re.compile(
    r"\b(?:(?:open|esl|efl|novice|junior|schools|pro am|gold|silver|bronze|pre|partial|double|grand) )*"
    r"(?:(?:octo|quarter|semi) ?(?:finals?|s)|finals?)\b"
)
_NOT_THE_TOURNAMENT = re.compile(
    rf"{_IN_FILE_NAME.pattern}|{_STAGE_IN_FILE_NAME.pattern}|\bby[ -](?:team|debate)\b|^pasted cells$",
    re.IGNORECASE,
)


def round_name(text: str) -> str:
    """Spell `3`, `3.0`, `R3` and `round 3` alike, so that a corrected upload finds the round it replaces."""
    number = _PLAIN_NUMBER.fullmatch(text)
    return f"Round {number[1]}" if number else text


def round_in_file_name(file_name: str) -> str:
    text = words(PurePath(file_name).stem)
    if found := _IN_FILE_NAME.search(text):
        return _spelt_out(round_name(found[0]))
    found = _STAGE_IN_FILE_NAME.search(text)
    return re.sub(r"E[sf]l", lambda match: match[0].upper(), found[0].title()) if found else ""


def without_round(file_name: str) -> str:
    """The tournament that a file's name suggests, which is the same for each of its rounds."""
    title = _NOT_THE_TOURNAMENT.sub("", PurePath(file_name).stem.replace("_", " "))
    return " ".join(title.split()).strip(" -") or "Tournament"


def is_round(title: str) -> bool:
    """Whether a sheet's name or a heading is just that of a round."""
    return bool(_PLAIN_NUMBER.fullmatch(title) or _STAGE_IN_FILE_NAME.fullmatch(words(_spelt_out(title))))


def is_out_round(name: str) -> bool:
    return _stage(name) is not None or bool(_ELIMINATION.search(words(name)))


def is_final(name: str, rooms: int) -> bool:
    """Whether an out-round has one winner. Where its name does not say, it has if it is a single room."""
    stage = _stage(name)
    return rooms == 1 if stage is None else stage == 0 and not _EARLIER.search(words(name))


def is_numbered(name: str) -> bool:
    return bool(_NUMBERED.fullmatch(name)) and not is_out_round(name)


def in_order(elimination: Mapping[str, bool]) -> list[str]:
    """Order rounds, given as they were met and with whether each is an out-round.

    Rounds of one series (Round 1, Round 2; ESL Semifinal, ESL Final) are sorted among the places that
    the series holds. Names say nothing about the order of different series, so that is kept.
    """
    series: dict[str, list[str]] = defaultdict(list)
    for name in elimination:
        series[_series(name)].append(name)
    queues = {key: iter(sorted(names, key=_step)) for key, names in series.items()}
    return sorted((next(queues[_series(name)]) for name in elimination), key=elimination.__getitem__)


def _spelt_out(name: str) -> str:
    found = _ABBREVIATION.fullmatch(name)
    if not found:
        return name
    category, stage = found[1].lower(), found[2].lower()
    earlier = ["Partial" if letter == "p" else "Double" for letter in stage[:-2]]
    text = [_ABBREVIATED_BREAKS.get(category, category.upper()), *earlier, _ABBREVIATED_STAGES[stage[-2:]]]
    return " ".join(text).strip()


def _stage(name: str) -> int | None:
    text = words(_spelt_out(name))
    return next((following for pattern, following in _STAGES if pattern.search(text)), None)


def _series(name: str) -> str:
    text = words(_spelt_out(name))
    if _stage(name) is None:
        return re.sub(r"\d.*", "#", text)
    for pattern in (*(pattern for pattern, _ in _STAGES), _EARLIER, _FILLER):
        text = pattern.sub("", text)
    return "break " + words(text)


def _step(name: str) -> list[tuple[int, str]]:
    text = words(_spelt_out(name))
    stage = _stage(name)
    if stage is None:
        return [(int(number), letter) for number, letter in re.findall(r"(\d{1,9}) ?([a-z]\b)?", text)]
    return [(-stage, ""), (-len(_EARLIER.findall(text)) - ("triple" in text), "")]
