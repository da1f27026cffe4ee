"""Reads who is on a row of race results or of a membership list: name, number, club and category."""

import html
import re
from collections.abc import Sequence
from typing import NamedTuple

from league.importing.categories import OPEN, WOMEN, categories_in, is_category, merge_categories
from league.importing.cells import cell_flag, cell_integer, quoted
from league.importing.name_parts import LAST_BRACKET, in_spoken_order, split_brackets
from league.importing.names import name_key
from league.importing.reading import Reading
from league.importing.sheets import Row
from league.importing.tables import Role, Table, cell_at

_NUMBER = re.compile(r"[A-Za-z]{0,4}[ /-]?\d[\d/-]{0,15}[A-Za-z]?")
# A whole number that a spreadsheet has dressed up, as 1,041 or 1041.0.
_FORMATTED = re.compile(r"(\d{1,3}(?:[,.\s]\d{3})+|\d+)(?:[.,]00?)?")
# A place or a title, in front of two names or more.
_BEFORE_NAME = re.compile(
    r"(?:=?\d{1,3}(?:[.)=]|st|nd|rd|th)|=\d{1,3}|(?:Mr|Dr|(?P<woman>Mrs|Miss|Ms))\.?) (?=[^\W\d]\S* [^\W\d])"
)
_NO_CLUB = re.compile(r"un(?:att(?:ached)?|affiliated)|ua|una|none|noclub|independent|ind|private(?:member)?")
_GUEST = re.compile(
    r"guests?(?:riders?)?|visitors?|non(?:club)?members?|nonclub|comeandtry(?:it)?|cati"
    r"|privatetimetrials?|lapsed|expired|notrenewed|resigned|left|unpaid|inactive|cancell?ed"
)
_MEMBER = re.compile(r"(?:club|full|life)?members?|club(?:riders?)?|(?:1st|first)claim|current|active|paid")
_DITTO = {'"', "''", "”", "“", "〃", "ditto", "Ditto"}
_BLANKS = {"", "-", "–", "—", "?", "na", "0", "unknown"}


def is_number(text: str) -> bool:
    return bool(_NUMBER.fullmatch(text))


def membership_in(text: str) -> bool | None:
    """Whether words such as `Guest` or `Member` say that someone belongs to the home club."""
    key = name_key(text)
    return False if _GUEST.fullmatch(key) else True if _MEMBER.fullmatch(key) else None


def _are_flags(samples: Sequence[str]) -> bool:
    """An odd entry, such as `2nd claim`, does not unmake a column of them. A number does."""
    flags = [
        len(text) == 1 or cell_flag(text) is not None or membership_in(text) is not None for text in samples
    ]
    return all(flags) or (any(flags) and not any(map(is_number, samples)))


def _are_ticks(samples: Sequence[str]) -> bool:
    """`M` over figures is minutes."""
    return bool(samples) and _are_flags(samples) and not any(map(str.isdecimal, samples))


_PERSON = "(?:rider|athlete|runner|competitor|participant|racer|cyclist|entrant|swimmer|member)s?"
_NO = "(?:no|num|number|nr|id|ref)"
PERSON_ROLES = (
    Role(
        "member",
        "Member of the club?",
        "(?:is|club)?member membership(?:status|type)? memberstatus (?:member|club)(?:or)?guest"
        " guest(?:or)?(?:member|club) memberyn",
        fits=_are_flags,
    ),
    Role("guest", "Guest?", "(?:is)?guest(?:or.*|rider|yn)? nonmember visitor", fits=_are_flags),
    Role(
        "number",
        "Membership number",
        f"(?:club)?(?:membership|member|memb?){_NO} club{_NO} (?:ctt|bc|licen[cs]e){_NO} licen[cs]e"
        f" (?:athlete|rider|runner)id {_NO}(?:or)?name name(?:or)?{_NO}",
    ),
    Role(
        "first",
        "First name",
        f"(?:{_PERSON})?(?:first|fore|given|christian)names? first fname prenom vorname voornaam",
    ),
    Role("last", "Surname", f"(?:{_PERSON})?(?:sur|last|family|second)name last lname nachname achternaam"),
    Role(
        "name",
        "Name",
        f"(?:full)?names? {_PERSON}(?:full)?name nameof{_PERSON} {_PERSON}"
        " (?:name|rider)(?:and)?(?:club|team) (?:display|raw)name parkrunner who"
        " naam nom nombre nome navn namn",
    ),
    Role(
        "club",
        "Club",
        f"(?:{_PERSON}|cycling|running)?club(?:name)? club(?:or)?team teamclub"
        " team(?:name)? affiliation verein",
    ),
    Role(
        "category",
        "Category",
        f"(?:{_PERSON})?(?:gender|sex|category|cat|class) mf fm mw malefemale gen classification"
        r" age(?:category|cat|group|class) ag division div (?:category|cat)\d"
        " geschlecht sexe categorie kategorie",
        repeats=True,
    ),
    Role("woman", "Ticked for women", "f w females? wom[ae]n lady ladies", fits=_are_flags),
    Role("man", "Ticked for men", "m males? m[ae]n gents?", fits=_are_ticks),
)
NAMING_ROLES = frozenset({"name", "first", "last", "number"})


class Person(NamedTuple):
    name: str  # "" where only a number is given
    number: str
    club: str | None
    unattached: bool
    member: bool | None
    categories: tuple[str, ...]
    remarks: tuple[str, ...]  # from brackets after the name, where they are none of the above


class PersonReader:
    """Reads the person on each row of a table. People recur, so each spelling is worked out once."""

    def __init__(self, reading: Reading, table: Table, remark: re.Pattern[str] | None = None) -> None:
        self._reading, self._table, self._remark = reading, table, remark
        self._blank_member = self._meaning_of_blank()
        self._graded = [index for index in table.roles.get("category", ()) if _are_grades(table, index)]
        self._club_above: str | None = ""
        # Not `functools.cache`, whose hold on `self` would keep the sheet in memory once it is read.
        self._people: dict[tuple[str | None, ...], Person] = {}
        self._stated: dict[str, tuple[str, ...]] = {}

    def name(self, row: Row) -> str:
        """As written, with the first name and the surname joined."""
        text = self._table.text
        name, first, last = text(row, "name"), text(row, "first"), text(row, "last")
        if first and last:
            return f"{first} {last}"
        # Beside only one of those two, a column headed `Name` holds the other.
        if (
            name
            and (part := first or last)
            and part.casefold() not in name.casefold().replace(",", "").split()
        ):
            whole = " " in part and part.casefold() in name.casefold()
            return name if whole else f"{first or name} {last or name}"
        return name or first or last or text(row, "number")

    def read(self, row: Row, name: str) -> Person:
        table = self._table
        club = table.text(row, "club") if table.has("club") else None
        self._club_above = club = self._club_above if club in _DITTO else club
        number, member, guest = table.text(row, "number"), table.text(row, "member"), table.text(row, "guest")
        classes = self._classes(row)
        cells = (name, number, club, member, guest, *classes)
        if cells not in self._people:
            self._people[cells] = self._read(name, number, club, member, guest, *classes)
        return self._people[cells]

    def _classes(self, row: Row) -> list[str]:
        table = self._table
        classes = table.texts(row, "category")
        for index in self._graded:
            if cell_at(row, index) == "F":
                classes.remove("F")
        for role, category in (("woman", WOMEN), ("man", OPEN)):
            text = table.text(row, role)
            # A tick, a place among the women, or the letter itself.
            if text and (cell_flag(text) or cell_integer(text) or categories_in(text, ()) == (category,)):
                classes.append(category)
        return classes

    def _number(self, text: str) -> str:
        if formatted := _FORMATTED.fullmatch(text):
            text = re.sub(r"\D", "", formatted[1])
        if is_number(text):
            return "" if text == "0" else text
        if any(map(str.isdigit, text)):
            self._reading.note(f"{quoted(text)} is not a membership number, so it was left out.")
        return ""

    def _read(
        self, name: str, number: str, club: str | None, member: str, guest: str, *classes: str
    ) -> Person:
        name, brackets = split_brackets(html.unescape(name) if ";" in name else name)
        if name.isdecimal() or (name == number and is_number(name)):
            name, number = "", name
        stated = [self._categories(text) for text in classes]
        if before := _BEFORE_NAME.match(name):
            name = name[before.end() :]
            stated.append((WOMEN,) if before["woman"] else ())
        if self._remark and (after := LAST_BRACKET.search(club or "")) and self._remark.search(after[1]):
            club, brackets = after.string[: after.start()], [*brackets, after[1]]
        memberships = [_flag(member, means=True), _flag(guest, means=False), *map(membership_in, classes)]
        remarks = []
        for text in brackets:
            if self._remark and self._remark.search(text):
                remarks.append(text)
            elif (said := membership_in(text)) is not None:
                memberships.append(said)
            elif is_category(text, self._reading.options.categories):
                stated.append(self._categories(text))
            else:
                club = club or text
        key = name_key(club or "")
        unattached = bool(_NO_CLUB.fullmatch(key))
        memberships.append(membership_in(key))
        if club and (unattached or key in _BLANKS or memberships[-1] is not None):
            club = ""
        belongs = next(
            (said for said in memberships if said is not None), None if club else self._blank_member
        )
        return Person(
            in_spoken_order(name),
            self._number(number),
            club,
            unattached,
            belongs,
            merge_categories(*stated),
            tuple(remarks),
        )

    def _categories(self, text: str) -> tuple[str, ...]:
        if text not in self._stated:
            self._stated[text] = categories_in(text, self._reading.options.categories)
            if not self._stated[text] and name_key(text) not in _BLANKS and membership_in(text) is None:
                self._reading.note(
                    f"{quoted(text)} is not one of the league's categories, so it is not used."
                )
        return self._stated[text]

    def _meaning_of_blank(self) -> bool | None:
        """In a column of ticks alone, a blank means no."""
        for role, means in (("guest", False), ("member", True)):
            if not self._table.has(role):
                continue
            said = {
                _flag(text, means=means) for text in {self._table.text(row, role) for row in self._table.rows}
            }
            if (not means) not in said and (means in said or role == "guest"):
                return not means
        return None


def _are_grades(table: Table, index: int) -> bool:
    """Among groups lettered from A, `F` is not female."""
    letters = {cell_at(row, index) for row in table.rows}
    return {"D", "E"} <= letters and "M" not in letters


def _flag(text: str, *, means: bool) -> bool | None:
    """Membership, from a cell in a column where a tick `means` it or its opposite."""
    if (ticked := cell_flag(text)) is not None:
        return ticked == means
    return {"m": True, "c": True, "g": False}.get(text.casefold(), membership_in(text))
