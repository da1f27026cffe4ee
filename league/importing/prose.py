"""Tells the remarks that people write around a table from the rows of the table."""

import re

AFTER_LABEL = r"(?: ?\(.*\))?(?: time)?(?: ?[:=].*| [-–] .*)?"
_LABEL = re.compile(
    r"(?:(?:grand )?totals?|averages?|mean|median|count|fastest(?: \w+)?|slowest|winners?"
    r"|(?:club |course )?records?"
    r"|time ?keepers?|marshals?|pushers?(?: off)?|organi[sz]ers?|officials?|weather|conditions|notes?|nb"
    r"|(?:number|no\.?|total) (?:of )?(?:riders|runners|starters|finishers|entries)|starters|finishers)"
    + AFTER_LABEL,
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


def is_remark(text: str) -> bool:
    """Whether the text reads as a sentence or a footnote, and not as someone's name."""
    return is_label(text) or text.count(" ") >= _MOST_WORDS_IN_A_NAME or bool(_REMARK.search(text))
