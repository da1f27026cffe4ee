"""Site-wide search. It finds no one who is hidden or has opted out."""

from django.db.models import Exists, OuterRef, QuerySet
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from league.importing.names import name_key
from league.models import Club, Competitor, Event, League, Result
from ratings.pages.components import Empty, Item, Items, Section
from ratings.pages.formats import Formats
from ratings.pages.links import Links, anchor
from ratings.pages.serving import check_query

SHOWN = 20
MAX_LENGTH = 100
MAX_WORDS = 8


def people_named(text: str) -> QuerySet[Competitor]:
    people = Competitor.objects.named_in_public().exclude(left=Competitor.Left.OPTED_OUT)
    return _with_words(people, "key__contains", _keys(text))


def _keys(text: str) -> list[str]:
    return [key for word in text.split() if (key := name_key(word))]


def _with_words(rows: QuerySet, lookup: str, words: list[str]) -> QuerySet:
    for word in words[:MAX_WORDS]:
        rows = rows.filter(**{lookup: word})
    return rows if words else rows.none()


@require_safe
def search(request: HttpRequest) -> HttpResponse:
    check_query(request)
    text = request.GET.get("q", "")[:MAX_LENGTH].strip()
    leagues = League.objects.in_bulk()
    home = next((each for each in leagues.values() if each.slug == request.GET.get("league")), None)
    sections = _found(text, leagues, home) if text else []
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


def _found(text: str, leagues: dict[int, League], home: League | None) -> list[Section]:
    def first(rows: QuerySet) -> list:
        """Those of the league that the visitor came from lead."""
        if home is None:
            return list(rows[: SHOWN + 1])
        return [*rows.filter(league=home)[: SHOWN + 1], *rows.exclude(league=home)[: SHOWN + 1]]

    def item(row: Competitor | Club | Event, url: str, note: str = "") -> Item:
        return Item(anchor(url, row.name), note=" · ".join(filter(None, [note, leagues[row.league_id].name])))

    links = {pk: Links(league) for pk, league in leagues.items()}
    words = text.split()
    events = _with_words(Event.objects.reverse(), "name__icontains", words)
    has_public_member = Exists(Result.objects.filter(club=OuterRef("pk"), competitor__hidden=False))
    clubs = _with_words(Club.objects.filter(has_public_member), "key__contains", _keys(text))
    found = {
        _("People and teams"): [item(p, links[p.league_id].profile(p)) for p in first(people_named(text))],
        _("Events"): [
            item(e, links[e.league_id].event(e), Formats(leagues[e.league_id], 0).date(e.date))
            for e in first(events)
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
