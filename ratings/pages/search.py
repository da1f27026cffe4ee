"""Site-wide search. It finds no one who is hidden or has opted out."""

from collections.abc import Callable

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from league.db import snapshot
from league.importing.names import name_key
from league.models import Club, Competitor, Event, League, Result
from ratings.methods.arrays import Ints
from ratings.pages.components import Empty, Item, Items, Section
from ratings.pages.formats import Formats
from ratings.pages.links import Links, anchor
from ratings.pages.serving import check_query
from ratings.reports.register import event_register_of, people_named, search_keys

SHOWN = 20
MAX_LENGTH = 100
MAX_WORDS = 8


def people_found(league: League, text: str, most: int) -> QuerySet[Competitor]:
    ids = people_named(league, _words(text))[:most].tolist() if _words(text) else []
    return Competitor.objects.filter(pk__in=ids)


def _words(text: str) -> list[str]:
    return [word for word in text.split() if name_key(word)][:MAX_WORDS]


@require_safe
def search(request: HttpRequest) -> HttpResponse:
    check_query(request)
    text = request.GET.get("q", "")[:MAX_LENGTH].strip()
    with snapshot():
        leagues = League.objects.select_related("rating_state").in_bulk()
        home = next((each for each in leagues.values() if each.slug == request.GET.get("league")), None)
        sections = _found(_words(text), leagues, home) if _words(text) else []
    hint = _("Check the spelling, or try just part of a name.")
    nothing = (
        Empty(_("Nothing found for “{}”").format(text), hint)
        if text
        else Empty(_("Type a name to search for"))
    )
    context = {
        "title": _("Search"),
        "text": text,
        "home": home,
        "sections": sections or [Section("", nothing)],
    }
    return HttpResponse(render_to_string("pages/search.html", context), headers={"Cache-Control": "no-cache"})


def _found(words: list[str], leagues: dict[int, League], home: League | None) -> list[Section]:
    def first(rows: QuerySet) -> list:
        """Those of the league that the visitor came from lead."""
        elsewhere = rows.filter(league__in=[each for each in leagues.values() if each != home])
        return [*(rows.filter(league=home)[: SHOWN + 1] if home else ()), *elsewhere[: SHOWN + 1]]

    def first_listed(rows: QuerySet, find: Callable[[League], Ints]) -> list:
        ids = [pk for league in leagues.values() for pk in find(league)[: SHOWN + 1].tolist()]
        return sorted(rows.filter(pk__in=ids), key=lambda row: leagues[row.league_id] != home)

    def item(row: Competitor | Club | Event, url: str, note: str = "") -> Item:
        return Item(anchor(url, row.name), note=" · ".join(filter(None, [note, leagues[row.league_id].name])))

    links = {pk: Links(league) for pk, league in leagues.items()}
    people = first_listed(Competitor.objects.all(), lambda league: people_named(league, words))
    events = first_listed(Event.objects.reverse(), lambda league: event_register_of(league).matching(words))
    clubs = Club.objects.filter(
        *(Q(key__contains=key) for key in search_keys(words)),
        Exists(Result.objects.filter(club=OuterRef("pk"), competitor__hidden=False)),
    )
    found = {
        _("People and teams"): [item(p, links[p.league_id].profile(p)) for p in people],
        _("Events"): [
            item(e, links[e.league_id].event(e), Formats(leagues[e.league_id], 0).date(e.date))
            for e in events
        ],
        _("Clubs and institutions"): [
            item(c, links[c.league_id].to("leaderboard", club=c.slug)) for c in first(clubs)
        ],
        _("Leagues"): [
            Item(anchor(each.get_absolute_url(), each.name))
            for each in leagues.values()
            if all(word.casefold() in each.name.casefold() for word in words)
        ],
    }
    more = _("There are more. Type more of the name to narrow them down.")
    return [
        Section(title, Items(items[:SHOWN]), note=more if items[SHOWN:] else "", half=True)
        for title, items in found.items()
        if items
    ]
