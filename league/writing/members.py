"""Records a membership list as season entries."""

from collections import defaultdict
from typing import Any

from league.db import batches
from league.models import Change, Entry, Season
from league.planning.members import Listing, MembersPlan
from league.writing.journal import Recorder, User, recording
from league.writing.publishing import require_current
from league.writing.registering import register_names


def publish_members(plan: MembersPlan, *, user: User = None) -> Change | None:
    """None if the season already says all that the list does. A plan can be published only once."""
    summary = f"Set the membership list for season {plan.season}"
    with recording(plan.league, user=user, summary=summary) as change:
        require_current(change, plan)
        register_names(change, plan)
        if not plan.season.pk:
            change.save(plan.season)
        wanted = {listing.person.pk: _stated(listing) for listing in plan.listings}
        if plan.unlisted_are_guests:
            wanted |= {pk: {"member": False} for pk in plan.unlisted}
        _set_entries(change, plan.season, wanted)
    return change.change if change.change.pk else None


def _stated(listing: Listing) -> dict[str, Any]:
    """What the list leaves blank stays as it is."""
    values = {
        "member": listing.member,
        "club_id": listing.club and listing.club.pk,
        "categories": listing.categories or None,
    }
    return {name: value for name, value in values.items() if value is not None}


def _set_entries(change: Recorder, season: Season, wanted: dict[Any, dict[str, Any]]) -> None:
    entered = set(season.entries.values_list("competitor", flat=True))
    alike = defaultdict(list)
    for pk in sorted(entered & wanted.keys()):
        alike[tuple(wanted[pk].items())].append(pk)
    for values, people in alike.items():
        for batch in batches(people):
            change.update(Entry.objects.filter(season=season, competitor__in=batch), **dict(values))
    change.create(
        [Entry(season=season, competitor_id=pk, **wanted[pk]) for pk in wanted if pk not in entered]
    )
