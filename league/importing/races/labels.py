"""Tells a rider from a line such as `Course record`, which has a time too."""

import re

from league.importing.prose import AFTER_LABEL, is_label

# Record, Best and Speed are surnames too, so it takes one of these words to make a label of them.
_WHICH = (
    r"(?:\w+['’]s|\w+s['’]|course|club|event|race|overall|previous|last|current|personal|season|all[- ]time"
    r"|average|mean|median|winning|best|target|(?:wo)?mens?|ladies|(?:fe)?male|veterans?|vets?|\d{4})"
)
_OF_A_TIME = re.compile(
    rf"(?:(?:{_WHICH} ){{1,3}}(?:best|time|speed|winners?)|fastest(?: \S+){{1,4}}"
    rf"|(?:(?:{_WHICH}|hill|climb|track|age|old|new|open|junior|senior|youth) ){{1,3}}records?){AFTER_LABEL}",
    re.IGNORECASE,
)
_WORD_OF_RESULTS = re.compile(
    r"\b(?:records?|times?|averages?|avg|totals?|prizes?|handicap|cut[- ]?off|fastest|slowest|best ever)\b"
    r"|^(?:best|par|standard|leader|cr|(?:first|1st) (?:lady|woman|man|junior|vet\w*))$",
    re.IGNORECASE,
)


def is_race_label(text: str) -> bool:
    return is_label(text) or bool(_OF_A_TIME.fullmatch(text))


def may_be_label(name: str) -> bool:
    """Whether it is a label, or could be either that or a name, as `Quarry Record` and `Will Record` can."""
    return is_race_label(name) or bool(_WORD_OF_RESULTS.search(name.partition("(")[0].strip()))
