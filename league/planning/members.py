"""What a membership list will set for a season."""

from dataclasses import dataclass, field
from typing import NamedTuple

from league.importing.draft import Choice, Draft, DraftResult, ReadOptions
from league.importing.members import Member
from league.matching.asking import Asker
from league.matching.clubs import ClubMatch, Clubs
from league.matching.directory import Person
from league.matching.people import Appearance, People
from league.models import Entry, League, Result, Season
from league.planning.contests import category_reader
from league.planning.plan import Plan
from league.writing.seasons import suggest_next_season

UNLISTED = "unlisted"
GUESTS = "guests"


class Listing(NamedTuple):
    person: Person
    origin: str
    number: str
    member: bool | None  # None in a league with no home club
    club: ClubMatch | None  # other than the home club
    categories: str


@dataclass(kw_only=True)
class MembersPlan(Plan):
    season: Season  # unsaved if new
    listings: list[Listing] = field(default_factory=list)
    # Id -> name, of those known as members who are not on the list.
    unlisted: dict[int, str] = field(default_factory=dict)
    unlisted_are_guests: bool = False


def seasons_on_offer(league: League) -> list[Season]:
    """The open seasons, latest first, and then the next one, unsaved."""
    return [*league.seasons.filter(closed_at=None).reverse(), suggest_next_season(league)]


def plan_members(
    league: League,
    members: list[Member],
    draft: Draft,
    options: ReadOptions,
    *,
    season: str,
    all_new: bool = False,
) -> MembersPlan:
    league = League.objects.get(pk=league.pk)
    draft = draft.working_copy()
    asker = Asker(draft, options.answers, all_new=all_new)
    clubs = Clubs(league, draft, asker)
    rows = [
        DraftResult(each.origin, each.name, 0, number=each.number, club=each.club, member=each.member)
        for each in members
    ]
    # As if all were in one contest, so that two lines with different numbers are two people.
    people = People(league, [Appearance(row, 0, 0) for row in rows], clubs, asker)
    slugs = category_reader(list(league.categories.all()))
    listings: dict[Person, Listing] = {}
    for member, row in zip(members, rows, strict=True):
        if person := people.of(row):
            if person in listings:
                asker.note(f"Used in place of {listings[person].origin}, the same person.", row.origin)
            listings[person] = _listing(person, row, clubs, slugs(member.categories))
    plan = MembersPlan(
        league,
        draft,
        league.revision,
        people=people.all,
        clubs=clubs.all(),
        season=_season(league, season, asker),
        listings=list(listings.values()),
    )
    if members:
        _settle_unlisted(plan, asker)
    return plan


def _listing(person: Person, row: DraftResult, clubs: Clubs, categories: str) -> Listing:
    """Being on the list makes someone a member, unless their line says otherwise or names another club."""
    club = clubs.of(row)
    elsewhere = None if club is clubs.home else club
    member = (row.member is not False and not elsewhere) if clubs.home else None
    return Listing(person, row.origin, row.number, member, elsewhere, categories)


def _season(league: League, name: str, asker: Asker) -> Season:
    offered = seasons_on_offer(league)
    found = next((season for season in offered if season.name == name), None)
    if not found:
        asker.problem("", f"Season {name} is closed or no longer here. Reopen it, or choose another.")
    return found or offered[0]


def _settle_unlisted(plan: MembersPlan, asker: Asker) -> None:
    league = plan.league
    if not league.home_club:
        return
    entries = Entry.objects.filter(season__league=league)
    columns = ("competitor", "competitor__name")
    known = dict(Result.objects.filter(club=league.home_club).values_list(*columns).distinct())
    known |= dict(entries.filter(member=True).values_list(*columns))
    guests = entries.filter(season=plan.season.pk or 0, member=False).values_list("competitor", flat=True)
    settled = {None, *guests, *(person.pk for person in plan.people)}
    plan.unlisted = {pk: name for pk, name in known.items() if pk not in settled}
    if count := len(plan.unlisted):
        who = f"{count:,} people have" if count > 1 else "One person has"
        text = f"{who} been in {league.home_club} but {'are' if count > 1 else 'is'} not on this list."
        choices = [
            Choice("keep", "Leave them as they are"),
            Choice(GUESTS, f"Count them as guests in season {plan.season}, whatever a sheet says"),
        ]
        plan.unlisted_are_guests = asker.ask(UNLISTED, "", f"{text} What should happen?", choices) == GUESTS
