"""Finding one row among a league's thousands by typing part of its name."""

from typing import Any

from django.db.models import Model, Q, QuerySet
from django.http import Http404, HttpRequest, JsonResponse
from django.utils.dates import MONTHS

from league.admin.access import rows_of
from league.admin.desk import desk_view, nouns
from league.importing.limits import MAX_NAME_LENGTH
from league.importing.names import name_key, tidy_name
from league.models import Club, Competitor, Event, League

NAMED: dict[str, type[Competitor] | type[Club]] = {"competitor": Competitor, "club": Club}
SEARCHED: dict[str, type[Model]] = {**NAMED, "event": Event}
# Marks a choice that is a name to add, not the id of a row.
NEW = "new:"
SUGGESTIONS = 20
MAX_WORDS = 8


def search(league: League, model: type[Model], text: str) -> QuerySet[Any]:
    """Rows with every word of `text` in their name, another spelling, number, course or date."""
    rows = rows_of(league, model)
    for word in tidy_name(text.replace(",", " ")).split()[:MAX_WORDS]:
        if model is Event:
            found = Q(name__icontains=word) | Q(course__icontains=word) | _dated(word)
        else:
            spelt = Q(key__contains=name_key(word))
            aliases = model.aliases.field.model.objects.filter(spelt)  # type: ignore[attr-defined]
            found = spelt | Q(pk__in=aliases.values("owner"))
        rows = rows.filter(found | Q(number=word) if model is Competitor else found)
    return rows


def _dated(word: str) -> Q:
    """Dates that start with it, as `2025-05` does, or have it as their day or month, as lists show them."""
    found = Q(date__startswith=word)
    if word.isdecimal() and len(word) <= 2:
        return found | Q(date__day=int(word))
    months = [number for number, name in MONTHS.items() if name.casefold().startswith(word.casefold())]
    return found | Q(date__month__in=months if len(word) >= 3 else [])


def label(row: Model) -> str:
    """Tells namesakes apart."""
    if isinstance(row, Competitor) and (row.number or row.slug[-1:].isdigit()):
        return f"{row} ({row.number or row.slug})"
    return str(row)


@desk_view("find/<slug:kind>/", name="find")
def find(request: HttpRequest, league: League, kind: str) -> JsonResponse:
    if kind not in SEARCHED:
        raise Http404
    model, text = SEARCHED[kind], tidy_name(request.GET.get("term", ""))[:MAX_NAME_LENGTH]
    rows = search(league, model, text)
    rows = rows.reverse() if model is Event else rows
    choices = [{"id": str(row.pk), "text": label(row)} for row in rows[:SUGGESTIONS]]
    if "or_new" in request.GET and kind in NAMED and text and not rows.filter(key=name_key(text)).exists():
        choices.append({"id": NEW + text, "text": f"Add “{text}” as a new {nouns(league, model)[0]}"})
    return JsonResponse({"results": choices})
