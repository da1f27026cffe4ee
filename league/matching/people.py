"""Works out who each row means. Where that is in doubt it asks, and it never merges unasked."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import chain
from typing import NamedTuple

from league.importing.draft import Choice, DraftResult
from league.importing.names import name_key
from league.matching.asking import MAX_SUGGESTIONS, NEW, Asker, token
from league.matching.clubs import ClubMatch, Clubs
from league.matching.directory import Directory, Person, past_clubs
from league.matching.similar import name_ends
from league.models import League, Result
from league.models.people import ANONYMOUS_STEM


class Appearance(NamedTuple):
    row: DraftResult
    # Any numbers that differ between events, and between contests.
    event: int
    contest: int


@dataclass(slots=True)
class Mention:
    """Rows that can only mean one and the same person."""

    key: str
    number: str
    token: str  # the same on every reading
    club: ClubMatch | None  # only where it is needed to tell namesakes apart
    appearances: list[Appearance] = field(default_factory=list)

    @property
    def row(self) -> DraftResult:
        return self.appearances[0].row

    @property
    def token_if_new(self) -> str:
        return f"new-{self.token}"


class People:
    """Who each row of an upload is."""

    def __init__(self, league: League, appearances: Iterable[Appearance], clubs: Clubs, asker: Asker) -> None:
        placed = _Matcher(league, clubs, asker).match(_by_name(appearances))
        self.all = list(placed)
        self._of_row = {id(each.row): person for person, theirs in placed.items() for each in theirs}

    def of(self, row: DraftResult) -> Person | None:
        """None for a placeholder."""
        return self._of_row.get(id(row))


class _Matcher:
    def __init__(self, league: League, clubs: Clubs, asker: Asker) -> None:
        self._sport, self._clubs, self._asker = league.preset, clubs, asker
        self._known = Directory(league)
        self._placed: dict[Person, list[Appearance]] = {}

    def match(self, groups: dict[str, list[Appearance]]) -> dict[Person, list[Appearance]]:
        """Uses up `groups`, which are by name key."""
        numbers = {each.row.number for group in groups.values() for each in group} - {""}
        self._known.load(groups.keys() - {""}, numbers)
        self._known.load_names_like(
            name_ends(group[0].row.name) for key, group in groups.items() if key not in self._known.by_key
        )
        for key, group in groups.items():
            groups[key] = self._match_references(key, group)
        # Known names go first, so that a misspelling is not offered someone who is also on the sheet.
        for key in sorted(groups, key=lambda key: (not key, key not in self._known.by_key)):
            for mention in self._mentions(key, groups.pop(key)):
                if person := self._identify(mention):
                    self._assign(person, mention)
        return self._placed

    def _match_references(self, key: str, appearances: list[Appearance]) -> list[Appearance]:
        """Settles the rows of an export, and returns the rest. A name edited since outranks its reference."""
        referred: dict[str, list[Appearance]] = defaultdict(list)
        for appearance in appearances:
            referred[appearance.row.reference].append(appearance)
        rest = referred.pop("", [])
        known_by_name = list(self._known.by_key.get(key, []))
        for reference, group in referred.items():
            mention = Mention(key, group[0].row.number, token(key, reference), None, group)
            person, anonymous = self._known.by_reference.get(reference), reference.startswith(ANONYMOUS_STEM)
            if person and (anonymous or person in known_by_name):
                self._assign(person, mention)
            elif known_by_name and not anonymous:
                rest += group
            else:
                person = self._add(mention)
                person.reference = reference
                self._assign(person, mention)
        return rest

    def _mentions(self, key: str, appearances: list[Appearance]) -> list[Mention]:
        rated_in = [contest for row, _, contest in appearances if row.rated]
        namesakes = bool(key) and (
            len(set(rated_in)) < len(rated_in) or len(self._known.by_key.get(key, ())) > 1
        )
        mentions: dict[tuple, Mention] = {}
        for appearance in appearances:
            row = appearance.row
            club = self._clubs.of(row) if namesakes and not row.number else None
            untold = namesakes and not row.number and not club
            within = appearance.event if untold or row.identity else None
            signature = (key, row.number, row.identity, club and name_key(club.name), within)
            if signature not in mentions:
                mentions[signature] = Mention(key, row.number, token(*signature), club)
            mentions[signature].appearances.append(appearance)
        return sorted(
            mentions.values(),
            key=lambda each: (
                each.number not in self._known.by_number,
                not each.number,
                not self._by_club(each),
                not each.club,
            ),
        )

    def _by_club(self, mention: Mention) -> list[Person]:
        return [
            person
            for person in (self._known.by_key.get(mention.key, []) if mention.club else [])
            if mention.club in person.clubs or (mention.club and mention.club.pk in past_clubs(person))
        ]

    def _identify(self, mention: Mention) -> Person | None:
        named = [each for each in self._known.by_key.get(mention.key, []) if self._could_be(mention, each)]
        numbered = [
            each for each in self._known.by_number.get(mention.number, []) if self._could_be(mention, each)
        ]
        name, number = mention.row.name, mention.number
        if not name:
            if len(numbered) == 1:
                return numbered[0]
            self._asker.problem(mention.row.origin, self._why_number_fails(number, len(numbered)))
            return None
        if both := [each for each in named if each in numbered]:
            return both[0]
        if numbered and not named:
            if numbered[0] in self._known.similar.like(mention.key, name_ends(name)):
                return _also_written(numbered[0], mention)
            return self._ask(
                mention, numbered, f"The membership number {number} is not known as “{name}”.", NEW
            )
        if not named:
            return self._stranger(mention)
        return self._among_namesakes(mention, named)

    def _why_number_fails(self, number: str, candidates: int) -> str:
        words, holders = self._sport.words, self._known.by_number.get(number)
        if not holders:
            return (
                f"There is no name, and no one is known by the membership number {number}. Add the name to "
                "the row, or first give them that number in the admin or in a membership list."
            )
        if candidates:
            return (
                f"Several {words.competitors} have the membership number {number}. Add the name to the row."
            )
        return (
            f"The membership number {number} belongs to {holders[0].name}, who is already in this "
            f"{words.contest}. Correct the number, or remove one of the rows."
        )

    def _among_namesakes(self, mention: Mention, named: list[Person]) -> Person:
        name = mention.row.name
        if mention.number:
            unnumbered = [each for each in named if not each.number]
            if not unnumbered:
                return self._ask(
                    mention, named, f"“{name}” is known by a number other than {mention.number}.", NEW
                )
            named = unnumbered
        if len(same_club := [each for each in self._by_club(mention) if each in named]) == 1:
            return same_club[0]
        if mention.row.identity and len(same_team := _of_team(named, mention.row.team)) == 1:
            return same_team[0]
        rivals = mention.club or mention.row.identity
        if len(named) == 1 and not (rivals and named[0].pk):
            return named[0]
        return self._ask(
            mention, named, f"More than one {self._sport.words.competitor} is called “{name}”.", ""
        )

    def _stranger(self, mention: Mention) -> Person:
        alike = [
            each
            for each in self._known.similar.like(mention.key, name_ends(mention.row.name))
            if self._could_be(mention, each) and not self._seen_together(mention, each)
        ]
        if alike:
            return self._ask(mention, alike[:MAX_SUGGESTIONS], f"“{mention.row.name}” is a new name.", NEW)
        return self._add(mention)

    def _could_be(self, mention: Mention, person: Person) -> bool:
        """Not if this upload has them in the same contest, or under another number or identity."""
        if mention.number and person.stated_number not in ("", mention.number):
            return False
        if not (placed := self._placed.get(person)):
            return True
        rated_in = {contest for row, _, contest in placed if row.rated}
        identities = {event: row.identity for row, event, _ in placed}
        return not any(
            (row.rated and contest in rated_in) or identities.get(event, row.identity) != row.identity
            for row, event, contest in mention.appearances
        )

    def _seen_together(self, mention: Mention, person: Person) -> bool:
        if not self._sport.competitors_are_people:
            # Files of matches spell each team one way, and Iran is not Iraq.
            return person in self._placed
        events = {each.event for each in mention.appearances}
        return any(each.event in events for each in self._placed.get(person, ()))

    def _ask(self, mention: Mention, candidates: list[Person], doubt: str, assumed: str) -> Person:
        key = f"who-{mention.token}"
        # Describing someone takes a query, so it waits until the question is really put.
        choices = chain(
            (Choice(each.token, f"It is {self._describe(each)}") for each in candidates),
            [Choice(NEW, f"A new {self._sport.words.competitor}")],
        )
        answer = self._asker.ask(key, mention.row.origin, f"{doubt} Who is it?", choices, assumed=assumed)
        if chosen := next((each for each in candidates if each.token == answer), None):
            self._known.by_key[mention.key] += [] if chosen in self._known.by_key[mention.key] else [chosen]
            return _also_written(chosen, mention)
        person = self._add(mention)
        if self._asker.was_answered(key):
            person.distinct_from += tuple(candidates)
        return person

    def _describe(self, person: Person) -> str:
        clubs = {*person.clubs, *(self._clubs.by_pk[pk] for pk in past_clubs(person))}
        details = [*sorted(club.name for club in clubs), person.number and f"number {person.number}"]
        details.append("" if person.pk else "also in this upload")
        if person.pk and not any(details):
            details.append(f"#{person.pk}")
        return f"{person.name} ({', '.join(filter(None, details))})"

    def _add(self, mention: Mention) -> Person:
        person = Person(mention.row.name, mention.token_if_new)
        person.distinct_from = tuple(self._known.by_key.get(mention.key, ()))
        self._known.add(person, mention.key, name_ends(person.name))
        return person

    def _assign(self, person: Person, mention: Mention) -> None:
        person.tokens_if_new += (mention.token_if_new,)
        person.stated_number = mention.number or person.stated_number
        if mention.number and not person.number:
            person.number = person.new_number = mention.number
            self._known.by_number[mention.number].append(person)
        self._placed.setdefault(person, []).extend(mention.appearances)
        for row, _, _ in mention.appearances:
            if (club := self._clubs.of(row)) and club not in person.clubs:
                person.clubs += (club,)


def _of_team(people: list[Person], team: str) -> list[Person]:
    """Those who have already appeared for a team of this name."""
    results = Result.objects.filter(competitor__in=[each.pk for each in people if each.pk], team=team)
    ids = set(results.values_list("competitor", flat=True)) if team else set()
    return [each for each in people if each.pk in ids]


def _also_written(person: Person, mention: Mention) -> Person:
    """Remember this spelling or number, so that it is not asked about again."""
    other_number = mention.number if person.number and mention.number != person.number else ""
    if other_number or mention.key != name_key(person.name):
        person.new_spellings += ((mention.row.name, other_number),)
    return person


def _by_name(appearances: Iterable[Appearance]) -> dict[str, list[Appearance]]:
    """By name key, and under "" those with only a number. Placeholders are left out."""
    keys: dict[str, str] = {}
    groups = defaultdict(list)
    for appearance in appearances:
        row = appearance.row
        if row.name not in keys:
            keys[row.name] = name_key(row.name)
        if row.name or row.number:
            groups[keys[row.name]].append(appearance)
    return groups
