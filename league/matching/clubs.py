"""Works out which club each spelling means."""

from dataclasses import dataclass, field
from functools import cached_property

from league.importing.draft import Choice, Draft, DraftResult
from league.importing.names import name_key
from league.matching.asking import MAX_SUGGESTIONS, NEW, Asker, token
from league.matching.similar import SimilarClubs
from league.models import Club, ClubAlias, League


@dataclass(eq=False)
class ClubMatch:
    """A club, which has an id if the league knows it already."""

    name: str
    pk: int | None = None
    region: str = ""
    new_region: str = ""
    new_spellings: list[str] = field(default_factory=list)
    distinct_from: list[ClubMatch] = field(default_factory=list)


class Clubs:
    def __init__(self, league: League, draft: Draft, asker: Asker) -> None:
        self._asker = asker
        self._noun = league.preset.words.club
        self._exported = bool(draft.setup)  # this site's own files spell each club one way
        self.by_pk: dict[int, ClubMatch] = {}
        self._by_key: dict[str, ClubMatch] = {}
        self._by_spelling: dict[str, ClubMatch] = {}
        for pk, name, key, region in Club.objects.filter(league=league).values_list(
            "pk", "name", "key", "region"
        ):
            self.by_pk[pk] = self._by_key[key] = ClubMatch(name, pk, region)
        for owner, key in ClubAlias.objects.filter(owner__league=league).values_list("owner", "key"):
            self._by_key.setdefault(key, self.by_pk[owner])
        self.home = self.by_pk.get(league.home_club_id or 0)
        if not self.home and (home := draft.setup.get(("league", ""), {}).get("home_club")):
            self.home = self._by_key.setdefault(name_key(home), ClubMatch(home))

    @cached_property
    def _similar(self) -> SimilarClubs[ClubMatch]:
        similar: SimilarClubs[ClubMatch] = SimilarClubs()
        for club in self.all():
            similar.add(club, club.name)
        return similar

    def all(self) -> list[ClubMatch]:
        return list(dict.fromkeys(self._by_key.values()))

    def of(self, row: DraftResult) -> ClubMatch | None:
        """The club that a row states, in its club column or by saying whether they are a member."""
        if row.member and self.home:
            return self.home
        club = self.named(row.club, row.origin) if row.club else None
        if club and row.region and not club.region:
            club.new_region = row.region
        return None if row.member is False and club is self.home else club

    def named(self, name: str, origin: str) -> ClubMatch:
        if name not in self._by_spelling:
            key = name_key(name)
            if key not in self._by_key:
                self._by_key[key] = self._unknown(name, origin)
            self._by_spelling[name] = self._by_key[key]
        return self._by_spelling[name]

    def _unknown(self, name: str, origin: str) -> ClubMatch:
        club = ClubMatch(name)
        alike = {
            f"is-{token(name_key(each.name))}": each for each in self._similar.like(name)[:MAX_SUGGESTIONS]
        }
        if alike and not self._exported:
            key = f"club-{token(name_key(name))}"
            names = " or ".join(each.name for each in alike.values())
            choices = [Choice(value, f"Yes, it is {each.name}") for value, each in alike.items()]
            answer = self._asker.ask(
                key,
                origin,
                f"Is the {self._noun} “{name}” the same as {names}?",
                [*choices, Choice(NEW, f"No, it is another {self._noun}")],
                assumed=NEW,
            )
            if answer in alike:
                alike[answer].new_spellings.append(name)
                return alike[answer]
            if self._asker.was_answered(key):
                club.distinct_from += alike.values()
            elif answer and self.home in alike.values():
                self._asker.note(
                    f"“{name}” is taken as another {self._noun} than the home one, so its people are guests. "
                    "If that is wrong, merge the two under Likely duplicates."
                )
        self._similar.add(club, name)
        return club
