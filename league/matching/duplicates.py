"""Pairs already in a league that may be one competitor, or one club."""

from django.db.models import QuerySet

from league.matching.similar import SimilarClubs, SimilarPeople
from league.models import Club, Competitor, DistinctClubs, DistinctCompetitors, League, Result

MAX_PAIRS = 200


def likely_duplicate_competitors(league: League) -> list[tuple[Competitor, Competitor]]:
    """Alike in name, never at one event together, and not yet declared different."""
    settled = _settled(DistinctCompetitors, league)
    similar: SimilarPeople[int] = SimilarPeople()
    namesakes: dict[str, list[int]] = {}
    pairs = []
    people = league.competitors.filter(erased=False).order_by("id")
    for pk, key, start, end in people.values_list("id", "key", "name_start", "name_end"):
        for other in [*namesakes.get(key, []), *similar.like(key, (start, end))]:
            if frozenset((other, pk)) not in settled and not shared_results(other, pk).exists():
                pairs.append((other, pk))
        if len(pairs) >= MAX_PAIRS:
            break
        similar.add(pk, key, (start, end))
        namesakes.setdefault(key, []).append(pk)
    found = Competitor.objects.in_bulk({pk for pair in pairs for pk in pair})
    return [(found[first], found[second]) for first, second in pairs[:MAX_PAIRS]]


def likely_duplicate_clubs(league: League) -> list[tuple[Club, Club]]:
    settled = _settled(DistinctClubs, league)
    similar: SimilarClubs[Club] = SimilarClubs()
    pairs = []
    for club in league.clubs.order_by("id"):
        pairs += [
            (each, club) for each in similar.like(club.name) if frozenset((each.pk, club.pk)) not in settled
        ]
        similar.add(club, club.name)
    return pairs[:MAX_PAIRS]


def shared_results(first_id: int, second_id: int) -> QuerySet[Result]:
    """The first competitor's rated results at events where the second has one too."""
    rated = Result.objects.filter(rated=True)
    return rated.filter(
        competitor=first_id, contest__event__in=rated.filter(competitor=second_id).values("contest__event")
    )


def _settled(model: type[DistinctClubs] | type[DistinctCompetitors], league: League) -> set[frozenset[int]]:
    return {
        frozenset(pair) for pair in model.objects.filter(first__league=league).values_list("first", "second")
    }
