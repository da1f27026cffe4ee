"""Applies what the organiser changed on the preview.

Each control is posted beside the value that it was shown with, as `was:<name>`, and only differences count.
"""

import re
from collections.abc import Iterator

from django.http import QueryDict

from league.importing.draft import ReadOptions
from league.importing.names import tidy_name
from league.models import Upload
from league.planning.plan import ANONYMOUS, NOBODY, informed

_LONGEST_ANSWER = 200
_COLUMN = re.compile(r"([0-9a-f]{1,64}):([0-9]{1,4})")


def apply_choices(upload: Upload, posted: QueryDict) -> None:
    _apply_answers(upload, posted)
    _apply_columns(upload, posted)
    _apply_anonymous(upload, posted)


def _changed(posted: QueryDict, kind: str) -> Iterator[tuple[str, str]]:
    for name, value in posted.dict().items():
        if name.startswith(f"{kind}:") and value != posted.get(f"was:{name}", ""):
            yield tidy_name(name).removeprefix(f"{kind}:"), tidy_name(str(value))[:_LONGEST_ANSWER]


def _apply_answers(upload: Upload, posted: QueryDict) -> None:
    """Newly typed text wins over a choice, and a new choice over text that was rubbed out."""
    chosen = {key: value for key, value in _changed(posted, "answer") if value}
    typed = dict(_changed(posted, "typed"))
    upload.answers |= typed | chosen | {key: text for key, text in typed.items() if text}


def _apply_columns(upload: Upload, posted: QueryDict) -> None:
    saved = informed(upload.league, ReadOptions()).columns
    for key, role in _changed(posted, "column"):
        if match := _COLUMN.fullmatch(key):
            signature, index = match.groups()
            earlier = {str(column): each for column, each in saved.get(signature, {}).items()}
            upload.columns.setdefault(signature, earlier)[index] = role


def _apply_anonymous(upload: Upload, posted: QueryDict) -> None:
    if f"was:{ANONYMOUS}" not in posted:
        return
    ticked = set(map(tidy_name, posted.getlist(ANONYMOUS)))
    shown = _tokens(str(posted[f"was:{ANONYMOUS}"]))
    if ticked != shown:
        now = _tokens(upload.answers.get(ANONYMOUS, "")) - shown | ticked
        upload.answers[ANONYMOUS] = ";".join(sorted(now - {NOBODY} or now))


def _tokens(answer: str) -> set[str]:
    return set(answer.split(";")) - {""}
