"""What titles, section rows, sheet names and file names say about the results under them."""

import datetime as dt
import re
from collections.abc import Sequence
from dataclasses import dataclass, fields, replace
from pathlib import PurePath

from league.importing.categories import MEN_WORDS, WOMEN_WORDS, categories_in, is_category, merge_categories
from league.importing.cells import Cell, cell_text
from league.importing.dates import DateReadings, date_readings, find_date, start_time_in
from league.importing.measures import DISTANCE
from league.importing.people import membership_in
from league.importing.prose import is_label
from league.importing.races.distances import distance_in
from league.importing.races.words import is_unrated, split_status
from league.importing.sheets import Row

_GENDER = rf"(?:{WOMEN_WORDS}|{MEN_WORDS})"
_GENDER_AT_EDGE = re.compile(rf"^(?:wom[ae]n|men)['’]?s\b|(?<!and )(?<!& )\b{_GENDER}\)?$", re.IGNORECASE)
_FILLER = re.compile(
    r"\b(?:(?:provisional|final|official|full|overall) )?results?(?: sheet)?(?: for| of)?\b", re.I
)
_NAMELESS = re.compile(
    r"(?:sheet|tabelle|feuil|blad|hoja|table|book) ?1?|data|export|times|overall|all"
    r"|untitled.*|pasted?(?: .*)?",
    re.I,
)
_DEFAULT_SHEET = re.compile(r"(?:sheet|tabelle|feuil|blad|hoja|table) ?\d+", re.IGNORECASE)
_NUMBERED = re.compile(r"\b(?:round|event|race|week|stage|rd|r)[ _#]*(?:no\.? ?)?(\d{1,3})\b", re.IGNORECASE)
_ASIDE = re.compile(
    r"^(?:#|sep=)|\b(?:records?|next|updated|printed|generated|exported|published|created|closing|thanks?"
    r"|time ?keep\w*|weather|promoted|regulations|page \d|source)\b",
    re.IGNORECASE,
)
_LABELLED = re.compile(
    r"(?:event |race )?(event|race|name|date|course|venue|distance|start)(?: time)? ?(?::|$) ?(.*)", re.I
)
_SIDELINE = re.compile(
    r"(?:(?:on )?handicap|h/?cap|age[- ]adjusted|team)(?: (?:times|order|results?|prizes?|awards?))?"
    r"|(?:\w+ )?(?:records|prizes|awards|prize ?winners)|(?:past|previous) winners"
    r"|marshall?s|helpers|officials",
    re.IGNORECASE,
)
_YEAR = re.compile(r"(?<!\d)(?:19|20)\d\d(?!\d|[-/ ]\d\d)")
_CLIMB = re.compile(r"hill[- ]?climb|\bhc\b", re.IGNORECASE)
_TIME_AT_END = re.compile(r"\b(?:at )?(\d\d?(?:[:.]\d\d)? ?[ap]m|\d\d?:\d\d(?::00)?)$", re.IGNORECASE)
_EDGES = " -–—:,;|/_@"
_LONGEST_TITLE = 200


@dataclass(frozen=True, slots=True)
class Section:
    """What a heading such as `Women`, `Guests` or `Tandems` says of the riders below it."""

    categories: tuple[str, ...] = ()
    member: bool | None = None
    status: str = ""
    unrated: str = ""  # the heading, where it keeps its rides out of the ratings

    def within(self, outer: Section) -> Section:
        return Section(
            merge_categories(self.categories, outer.categories),
            outer.member if self.member is None else self.member,
            self.status or outer.status,
            self.unrated or outer.unrated,
        )


@dataclass(frozen=True, slots=True)
class Heading:
    """What is said about an event outside the columns."""

    name: str = ""
    dates: DateReadings | None = None
    metres: float | None = None
    course: str = ""
    start_time: dt.time | None = None
    origin: str = ""

    def before(self, other: Heading) -> Heading:
        """This heading, with its gaps filled from another."""
        return Heading(*(getattr(self, part.name) or getattr(other, part.name) for part in fields(self)))


def row_text(row: Row) -> str:
    return row.as_line()[:_LONGEST_TITLE]


def read_section(text: str, known: Sequence[str]) -> Section | None:
    """None unless the text is only the name of a section."""
    text = re.sub(r"\(\d+[^()]*\)$", "", _FILLER.sub("", text)).strip(_EDGES + "*=")
    status, rest = split_status(text)
    if status and not rest:
        return Section(status=status)
    if is_unrated(text) and text.count(" ") < 3:
        return Section(unrated=text)
    words = text.split()
    for count in range(min(len(words), 4), -1, -1):
        member, rest = membership_in(" ".join(words[:count])), " ".join(words[count:])
        if (member is not None and not rest) or (
            (member is not None or not count) and is_category(rest, known)
        ):
            return Section(categories_in(rest, known), member)
    return None


def read_label(text: str, known: Sequence[str]) -> tuple[Heading, Section]:
    """One line that may name an event, a section or both, as `Round 2 14 May 2025 Women` does."""
    if section := read_section(text, known):
        return Heading(), section
    dates, name = find_date(text[:_LONGEST_TITLE])
    name = _tidy(_FILLER.sub("", name))
    section, start = Section(), None
    if (clock := _TIME_AT_END.search(name)) and (start := start_time_in(clock[1])):
        name = _tidy(name[: clock.start()])
    if gender := _GENDER_AT_EDGE.search(name):
        name, section = _tidy(name.replace(gender[0], "").rstrip("(")), Section(categories_in(gender[0], ()))
    name = "" if _NAMELESS.fullmatch(name) else name
    return Heading(name, dates if any(dates) else None, distance_in(name), start_time=start), section


def read_file_name(file: str, known: Sequence[str]) -> tuple[Heading, Section]:
    stem = re.sub(r"\.(?:csv|tsv|txt|xls[xmb]?|ods)$", "", PurePath(file).name, flags=re.IGNORECASE)
    dates, rest = find_date(re.sub(r" \(\d\)$", "", stem))
    heading, section = read_label(re.sub(r"[-_ ]+", " ", rest).strip(), known)
    name = heading.name[:1].upper() + heading.name[1:]
    return Heading(name, dates if dates.certain else None), section


def read_titles(rows: Sequence[Row], known: Sequence[str]) -> tuple[Heading, Section]:
    """The lines above a table. The name is the line that is numbered, or else dated, or else first."""
    labelled, section, lines = Heading(), Section(), []
    for row in rows:
        if facts := _labelled([cell for cell in row.cells if cell != ""]):
            labelled = labelled.before(facts)
        elif not is_aside(text := row_text(row)):
            line, stated = read_label(text, known)
            lines.append(line)
            section = stated.within(section)
    for line in sorted(lines, key=lambda line: (not event_number(line.name), not line.dates)):
        only_figures = not re.search(r"[^\W\d]{2}", DISTANCE.sub("", line.name))
        labelled = labelled.before(
            replace(line, name="") if only_figures and not event_number(line.name) else line
        )
    return labelled, section


def date_in_year(name: str, context: str) -> dt.date | None:
    """The date of a sheet named `6 May`, where the titles or the file's name give just one year."""
    years = set(_YEAR.findall(context))
    return (
        find_date(f"{name} {years.pop()}")[0].certain if len(years) == 1 and not event_number(name) else None
    )


def starts_event(row: Row) -> bool:
    """Whether a line among the results is the title of the next event."""
    text = row_text(row)
    dated = any(find_date(text)[0])
    return not is_aside(text) and (dated or bool(_NUMBERED.match(text)))


def is_sideline(text: str) -> bool:
    """Whether a heading, such as `Course records` or `Team prize`, is seldom over the event's own rides."""
    return bool(_SIDELINE.fullmatch(text.strip(_EDGES)))


def is_aside(text: str) -> bool:
    return bool(_ASIDE.search(text)) or is_label(text)


def is_default_sheet(name: str) -> bool:
    return bool(_DEFAULT_SHEET.fullmatch(name))


def is_climb(text: str) -> bool:
    return bool(_CLIMB.search(text))


def event_number(text: str) -> str:
    match = _NUMBERED.search(text) or re.fullmatch(r"(\d{1,3})", text)
    return str(int(match[1])) if match else ""


def _labelled(cells: Sequence[Cell]) -> Heading | None:
    """Facts given as `Date: 14 May 2025`, in one cell or two."""
    found = None
    for cell, following in zip(cells, [*cells[1:], ""], strict=True):
        if not (match := _LABELLED.fullmatch(cell_text(cell)[:_LONGEST_TITLE])):
            continue
        label, text = match[1].lower(), match[2] or cell_text(following)[:_LONGEST_TITLE]
        if label == "date":
            dates = date_readings(text) if any(date_readings(text)) else find_date(text)[0]
            fact = Heading(dates=dates if any(dates) else None)
        elif label == "distance":
            fact = Heading(metres=distance_in(text))
        elif label == "start":
            fact = Heading(start_time=start_time_in(text))
        else:
            fact = Heading(course=text) if label in ("course", "venue") else read_label(text, ())[0]
        found = (found or Heading()).before(fact)
    return found


def _tidy(text: str) -> str:
    text = " ".join(re.sub(r"\( *\)", "", text).split()).strip(_EDGES)
    return re.sub(r"(?: [-–|])+(?= [-–|] )| on$", "", text)
