"""The vocabulary of a tab: placeholders, positions, results and speaker categories."""

import re
import unicodedata
from functools import lru_cache

_PLACEHOLDER = re.compile(
    r"(?:redacted|anonymous|anonymi[sz]ed|anon|hidden|withheld|unknown|unnamed|tb[acd]|n a|none|placeholder"
    r"|dummy|iron(?: ?(?:man|person))?|swing(?: ?team)?|speaker|debater|orador|bye)"
    r"(?: ?\d++[a-z]?| [a-z]| one| two| three| speaker| swing| name| redacted)*"
    r"|(?:1st|2nd|3rd|first|second|third) speaker|[\d ]*"
)
_POSITIONS = {
    "OG": ("og", "opening government", "opening gov", "opening proposition", "1g", "1st gov", "1st prop"),
    "OO": ("oo", "opening opposition", "opening opp", "1o", "1st opp"),
    "CG": ("cg", "closing government", "closing gov", "closing proposition", "2g", "2nd gov", "2nd prop"),
    "CO": ("co", "closing opposition", "closing opp", "2o", "2nd opp"),
    "Aff": ("aff", "affirmative", "gov", "government", "prop", "proposition", "pro"),
    "Neg": ("neg", "negative", "opp", "opposition", "con"),
}
_SPEECH = re.compile(r"d?pm|d?lo|m[go]|[go]w")
_IRON = re.compile(r"(?:^|[(\[])iron\W?(?:man|person)?[)\]]?$", re.IGNORECASE)
_POSITION_BY_WORDS = {words: position for position, spellings in _POSITIONS.items() for words in spellings}
POSITIONS_BY_SIZE = {4: ("OG", "OO", "CG", "CO"), 2: ("Aff", "Neg")}

_ADVANCING = re.compile(r"advanc\w*|through|progress\w*|champions?")
_ELIMINATED = re.compile(r"eliminated|elim|out|knocked out|runners? up|finalists?")
_PLACES = (
    re.compile(rf"1st(?: place)?|first|w|win|wins|won(?: against .*)?|winners?|{_ADVANCING.pattern}"),
    re.compile(rf"2nd(?: place)?|second|l|loss|lose|loser|lost(?: to .*)?|{_ELIMINATED.pattern}"),
    re.compile(r"3rd(?: place)?|third"),
    re.compile(r"4th(?: place)?|fourth"),
)
_WALKOVER = re.compile(r"\b(?:bye|forfeit\w*|ff|walk ?over|w o|default|no show)\b")

_GENDER = re.compile(
    r"\b(?:[fmwxo]|wom[aexy]n\w*|m[ae]n|mens|(?:fe)?males?|femme|ladies|girls?|boys?|nb|enby|non ?binary"
    r"|\w*gender\w*|trans|cis|w?gm|wnb|flinta?|fint|wtn\w*|mulher\w*|mujer\w*|femin\w*|masculin\w*|frauen)\b"
)
_LANGUAGE_OR_EXPERIENCE = re.compile(
    r"(?:(?:e[sfpn]l|eal|ele|daf|novices?|novat[oa]s?|iniciantes?|rookies?|freshers?|beginners?|pro ?am"
    r"|amateur|juniors?|seniors?|high|schools?|university|masters|(?:u|under) ?\d\d|first years?|speakers?"
    r"|english as an? (?:second|foreign|additional|primary) language) ?)+"
)
_SPELLINGS = {
    "esl": "ESL",
    "english as a second language": "ESL",
    "efl": "EFL",
    "english as a foreign language": "EFL",
    "novice": "Novice",
    "novices": "Novice",
}


@lru_cache(maxsize=4096)
def words(text: str) -> str:
    """Text in lower case without its punctuation."""
    return " ".join(re.findall(r"[^\W_]+", unicodedata.normalize("NFKC", text).casefold()))


def is_placeholder(name: str) -> bool:
    return bool(_PLACEHOLDER.fullmatch(words(name)))


def position(text: str) -> str:
    return _POSITION_BY_WORDS.get(words(text), "")


def is_speech(text: str) -> bool:
    return bool(_SPEECH.fullmatch(words(text)))


def without_iron(name: str) -> str:
    """A name without the mark that says one person gave both speeches."""
    return _IRON.sub("", name).strip()


def place_in_words(text: str) -> int | None:
    return next((place for place, pattern in enumerate(_PLACES, 1) if pattern.fullmatch(words(text))), None)


def says_out_round(result: str) -> bool:
    return bool(_ADVANCING.fullmatch(words(result)) or _ELIMINATED.fullmatch(words(result)))


def is_walkover(result: str) -> bool:
    return bool(_WALKOVER.search(words(result)))


def is_safe_category(name: str) -> bool:
    """Whether a category is about language, age or experience; any other may reveal something private."""
    return bool(_LANGUAGE_OR_EXPERIENCE.fullmatch(words(name)))


@lru_cache(maxsize=256)
def categories(text: str) -> tuple[str, ...]:
    """The categories listed in a cell, without genders or the open category that everyone is in."""
    if is_placeholder(text):
        return ()
    names = (name.strip() for name in re.split(r"[;,/|&+]|(?<=\bE[SF]L) (?=E[SF]L|Novice)", text))
    kept = (name for name in names if words(name) not in ("", "open") and not _GENDER.search(words(name)))
    return tuple(dict.fromkeys(_SPELLINGS.get(words(name), name) for name in kept))
