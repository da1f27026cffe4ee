"""The known competitors whom an upload might mean, fetched without reading the whole league."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from functools import cached_property

from django.db.models import QuerySet

from league.db import batches
from league.importing.name_parts import turned_round
from league.importing.names import name_key
from league.matching.clubs import ClubMatch
from league.matching.similar import SimilarPeople
from league.models import Competitor, CompetitorAlias, League, Result


@dataclass(eq=False, slots=True)
class Person:
    """A competitor, who has an id if the league knows them already."""

    name: str
    token: str
    pk: int | None = None
    hidden: bool = False
    number: str = ""
    # What publishing will record.
    reference: str = ""
    new_number: str = ""
    new_spellings: tuple[tuple[str, str], ...] = ()  # name and number
    distinct_from: tuple[Person, ...] = ()
    tokens_if_new: tuple[str, ...] = ()  # so that a tick follows a name once it is matched
    # What this upload has said of them so far.
    clubs: tuple[ClubMatch, ...] = ()
    stated_number: str = ""


class Directory:
    def __init__(self, league: League) -> None:
        self._competitors = league.competitors.order_by()
        self.by_pk: dict[int, Person] = {}
        self.by_key: dict[str, list[Person]] = defaultdict(list)
        self.by_number: dict[str, list[Person]] = defaultdict(list)
        self.similar: SimilarPeople[Person] = SimilarPeople()

    def load(self, keys: Collection[str], numbers: Collection[str]) -> None:
        """Those who have, or have had, any of these name keys or membership numbers."""
        self._load("key", keys)
        self._load("number", numbers)
        for column, wanted, index in (("key", keys, self.by_key), ("number", numbers, self.by_number)):
            # In any league: given one, SQLite would read all its competitors to find their aliases.
            found = list(_having(CompetitorAlias.objects.all(), column, wanted, column, "owner"))
            self._load("pk", {owner for _, owner in found} - self.by_pk.keys())
            for value, owner in found:
                if owner in self.by_pk and self.by_pk[owner] not in index[value]:
                    index[value].append(self.by_pk[owner])

    def load_names_like(self, ends: Iterable[tuple[str, str]]) -> None:
        words = {word for pair in ends for word in pair}
        self._load("name_start", words)
        self._load("name_end", words)
        # Sheets give `Ada Okafor` for someone who is stored as `Okafor, Ada`.
        for person in self.by_pk.values():
            if "," in person.name:
                self.by_key.setdefault(
                    name_key(turned_round(person.name)), [*self.by_key[name_key(person.name)]]
                )

    @cached_property
    def by_reference(self) -> dict[str, Person]:
        references = {each.reference: each.pk for each in self._competitors.only("slug", "hidden", "league")}
        self._load("pk", set(references.values()) - self.by_pk.keys())
        return {reference: self.by_pk[pk] for reference, pk in references.items()}

    def add(self, person: Person, key: str, ends: tuple[str, str]) -> None:
        self.by_key[key].append(person)
        if person.number:
            self.by_number[person.number].append(person)
        self.similar.add(person, key, ends)

    def _load(self, column: str, wanted: Collection[object]) -> None:
        fields = ("pk", "name", "hidden", "number", "key", "name_start", "name_end")
        for pk, name, hidden, number, key, *ends in sorted(
            _having(self._competitors, column, wanted, *fields)
        ):
            if pk not in self.by_pk:
                self.by_pk[pk] = Person(name, f"person-{pk}", pk, hidden, number)
                self.add(self.by_pk[pk], key, (ends[0], ends[1]))


def past_clubs(person: Person) -> list[int]:
    if not person.pk:
        return []
    stated = Result.objects.filter(competitor=person.pk, club__isnull=False)
    return list(stated.values_list("club", flat=True).distinct())


def _having(
    rows: QuerySet[Competitor] | QuerySet[CompetitorAlias],
    column: str,
    wanted: Collection[object],
    *fields: str,
) -> Iterable[tuple]:
    for batch in batches(list(wanted)):
        yield from rows.filter(**{f"{column}__in": batch}).values_list(*fields)
