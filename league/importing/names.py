"""Names as people type them, wherever they are typed."""

import re
import unicodedata
from functools import lru_cache

# Letters that Unicode does not split into a plain letter and an accent.
_PLAIN_LETTERS = str.maketrans(
    {"ø": "o", "ł": "l", "æ": "ae", "œ": "oe", "đ": "d", "ð": "d", "þ": "th", "ı": "i", "ħ": "h", "ŧ": "t"}
)
_LATIN_ACCENTS = re.compile("(?<=[a-zøæ\u0370-\u03ff])[\u0300-\u036f]+")
_NOT_ALPHANUMERIC = re.compile("[^A-Za-z0-9]+")
_APOSTROPHES = re.compile("['’‘`´ʼʻʹ′]")
_INVISIBLE = re.compile(
    "\x1b\\[[0-9;]*[A-Za-z]"  # a terminal's colour code
    "|[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff]"
)
# NFKC is kept to these. On all text it would split `O´Dea`, and turn a footnoted `58²` into 582.
_FULL_WIDTH = re.compile("[\uff01-\uff5e]+")


def tidy_name(text: str) -> str:
    """A name as it should be shown: single spaces, composed accents, and nothing invisible or full-width."""
    text = _INVISIBLE.sub("", text)
    if not text.isascii():
        text = _FULL_WIDTH.sub(lambda wide: unicodedata.normalize("NFKC", wide[0]), text)
    return " ".join(unicodedata.normalize("NFC", text).split())


@lru_cache(maxsize=4096)
def name_key(text: str) -> str:
    """What is equal for two spellings that differ only in case, accents, spacing or punctuation."""
    if text.isascii():  # most names, at a tenth of the cost
        return _NOT_ALPHANUMERIC.sub("", text).lower() or tidy_name(text)
    folded = unicodedata.normalize("NFKD", _APOSTROPHES.sub("", text)).casefold()
    plain = _LATIN_ACCENTS.sub("", folded).translate(_PLAIN_LETTERS)
    # Outside the Latin and Greek alphabets a mark can be a vowel, or make another letter.
    key = "".join(letter for letter in plain if unicodedata.category(letter)[0] in "LMN")
    return unicodedata.normalize("NFC", key) or tidy_name(text)
