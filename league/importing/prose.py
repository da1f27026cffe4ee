"""Tells the remarks that people write around a table from the rows of the table."""

import re

# Record, Best and Speed are surnames too, so it takes one of these words to make a label of them.
_WHICH = (
    r"(?:\w+['’]s|\w+s['’]|course|club|event|race|overall|previous|last|current|personal|season|all[- ]time"
    r"|average|mean|median|winning|best|target|(?:wo)?mens?|ladies|(?:fe)?male|veterans?|vets?|\d{4})"
)
_LABEL = re.compile(
    r"(?:(?:grand )?totals?|averages?|mean|median|count|fastest(?: \S+){0,4}|slowest|winners?"
    rf"|(?:{_WHICH} ){{1,3}}(?:best|time|speed|winners?)"
    rf"|(?:(?:{_WHICH}|hill|climb|track|age|old|new|open|junior|senior|youth) ){{0,3}}records?"
    r"|time ?keepers?|marshals?|pushers?(?: off)?|organi[sz]ers?|officials?|weather|conditions|notes?|nb"
    r"|(?:number|no\.?|total) (?:of )?(?:riders|runners|starters|finishers|entries)|starters|finishers)"
    r"(?: ?\(.*\))?(?: time)?(?: ?[:=].*| [-–] .*)?",
    re.IGNORECASE,
)
_OF_RESULTS = re.compile(
    r"\b(?:records?|times?|averages?|avg|totals?|prizes?|handicap|cut[- ]?off|fastest|slowest|best ever)\b"
    r"|^(?:best|par|standard|leader|cr|(?:first|1st) (?:lady|woman|man|junior|vet\w*))$",
    re.IGNORECASE,
)
_REMARK = re.compile(
    r"[:=@!©]|^[*#]|^\S+\?$|www\."
    r"|\b(?:thanks?|results?|provisional|time ?keep\w*|marshals|marshalls|please|next|updated"
    r"|printed|generated|exported|published|created|records?|weather|page \d|total|finishers|starters|riders"
    r"|end of|all times|well done|see you|notes?|source|confidential)\b",
    re.IGNORECASE,
)
_MOST_WORDS_IN_A_NAME = 5


def is_label(text: str) -> bool:
    """Whether a row that starts with this text, such as `Course record`, is no result whatever follows."""
    return text.endswith(":") or bool(_LABEL.fullmatch(text))


def may_be_label(text: str) -> bool:
    """Whether it is a label, or could be either that or a name, as `Quarry Record` and `Will Record` can."""
    return is_label(text) or bool(_OF_RESULTS.search(text.partition("(")[0].strip()))


def is_remark(text: str) -> bool:
    """Whether the text reads as a sentence or a footnote, and not as someone's name."""
    return is_label(text) or text.count(" ") >= _MOST_WORDS_IN_A_NAME or bool(_REMARK.search(text))
