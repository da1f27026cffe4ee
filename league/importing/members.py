"""Reads a club's membership list."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from league.importing.cells import quoted
from league.importing.draft import Draft, ReadOptions, Source
from league.importing.limits import MAX_NAME_LENGTH
from league.importing.names import name_key
from league.importing.people import PERSON_ROLES, PersonReader
from league.importing.prose import is_label, is_remark
from league.importing.reading import Reading
from league.importing.tables import Table, Vocabulary, find_tables

# With no race to number, a list's `No.` is the membership number; and its `Status` is the membership's.
_MORE_SPELLINGS = {"number": " no num number id ref", "member": " status current active paid renewed"}
MEMBERS = Vocabulary(
    [replace(role, spellings=role.spellings + _MORE_SPELLINGS.get(role.key, "")) for role in PERSON_ROLES],
    enough=lambda roles: "name" in roles or {"first", "last"} <= roles,
    needs="a name column",
)


@dataclass(frozen=True, slots=True)
class Member:
    origin: str
    name: str
    number: str
    club: str | None  # None where the list has no place for a club
    member: bool | None  # None where the list does not say
    categories: tuple[str, ...]


def read_members(sources: Sequence[Source], options: ReadOptions) -> tuple[list[Member], Draft]:
    """The people on a membership list, and a draft that holds its problems, notes and layouts."""
    members: list[Member] = []

    def read_list(reading: Reading, sources: Sequence[Source]) -> None:
        for table in find_tables(reading, reading.open(sources), MEMBERS):
            members.extend(members_in(reading, table))
        _check_numbers(reading, members)
        if not members and not reading.draft.problems:
            reading.problem("", "There are no names in this list.")

    return members, Reading.run(read_list, sources, options)


def members_in(reading: Reading, table: Table) -> list[Member]:
    people, members = PersonReader(reading, table), []
    for row in table.rows:
        reading.advance()
        person, origin = people.read(row, people.name(row)), table.origin(row)
        is_prose = is_label(person.name) or (len(row.cells) == 1 and is_remark(person.name))
        if is_prose or not any(map(str.isalpha, person.name)):
            reading.note("Skipped, as it names no one.", origin)
        elif max(len(person.name), len(person.club or "")) > MAX_NAME_LENGTH:
            reading.problem(origin, f"The name or club is longer than {MAX_NAME_LENGTH} characters.")
        else:
            members.append(
                Member(origin, person.name, person.number, person.club, person.member, person.categories)
            )
    return members


def _check_numbers(reading: Reading, members: Sequence[Member]) -> None:
    holders: dict[str, Member] = {}
    for member in members:
        holder = holders.setdefault(member.number, member)
        if member.number and name_key(holder.name) != name_key(member.name):
            cause = f"Number {member.number} also belongs to {quoted(holder.name)} on {holder.origin}."
            reading.problem(member.origin, cause)
