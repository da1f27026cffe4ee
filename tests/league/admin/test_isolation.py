"""One league's organiser can neither see nor change another's, by any address or value."""

import itertools
import re

import pytest
from django.apps import apps
from django.contrib import admin
from django.contrib.auth.models import Permission, User
from django.test import Client
from django.urls import URLResolver, reverse

from league.admin.desk import desk_url, edit_url, list_url
from league.models import Category, Club, Competitor, Contest, Entry, Event, Result, Season, Upload
from league.writing import edits
from tests.support.desk import form_values, result_of, signed_in, small_league, submit, text_of
from tests.support.leagues import make_league, race

SECRET = "Zanzibar"
EDITED = [Category, Club, Competitor, Contest, Entry, Event, Result, Season]


@pytest.fixture
def theirs(hills):
    """Row by row, a league whose every name holds the secret."""
    owner = User.objects.create_user(f"{SECRET}-owner", is_staff=True)
    league = make_league(slug="other", home_club=f"{SECRET} RC", user=owner)
    rows = f"{SECRET} Kite,3:00,{SECRET} RC", f"Ida {SECRET},3:10,{SECRET} RC"
    race(league, "2025-06-01", *rows, event=f"{SECRET} Hill", season=f"{SECRET} season", user=owner)
    result = result_of(league, f"{SECRET} Kite")
    entry = Entry(season=result.contest.event.season, competitor=result.competitor)
    category = Category(league=league, name=SECRET)
    edits.save(league, entry, category, user=owner)
    draft = Upload.objects.create(league=league, title=SECRET)
    rows = [result, result.competitor, result.club, result.contest, result.contest.event, entry, entry.season]
    rows += [category, draft, league, league.changes.first(), owner]
    return {row._meta.model_name: row for row in rows}


def everything_stored():
    models = [*apps.get_app_config("league").get_models(include_auto_created=True), User]
    return {model: list(model._base_manager.order_by("pk").values()) for model in models}


def named_patterns(patterns=None):
    for pattern in admin.site.get_urls() if patterns is None else patterns:
        if isinstance(pattern, URLResolver):
            yield from named_patterns(pattern.url_patterns)
        elif pattern.name and pattern.name != "logout":
            yield pattern


def their_addresses(theirs, own_slug):
    """Every address that names their league, or one of their rows. A new kind of parameter fails here."""
    for pattern in named_patterns():
        names = list(pattern.pattern.regex.groupindex)
        for slug, kind in itertools.product(["other", own_slug], ["competitor", "club"]):
            row_by_parameter = {
                "object_id": pattern.name.split("_")[1] if "_" in pattern.name else "",
                "id": "user",
                "account_id": "user",
                "row_id": kind,
                "pk": "upload",
            }
            plain = {"league_slug": slug, "kind": kind, "app_label": "league"}
            values = {
                name: plain.get(name) or theirs[row_by_parameter.get(name, name.removesuffix("_id"))].pk
                for name in names
            }
            address = reverse(f"admin:{pattern.name}", kwargs=values)
            if (slug == "other" and "league_slug" in names) or set(names) - set(plain):
                yield address
            elif pattern.name.startswith("league_") and "league_slug" not in names:
                yield f"{address}?league=other"
            elif pattern.name.startswith("auth_"):
                yield address


@pytest.mark.parametrize("with_permissions", [False, True])
def test_every_address_of_another_league_is_closed(olive, hills, theirs, with_permissions):
    if with_permissions:
        olive.user.user_permissions.set(Permission.objects.all())
    addresses, before = set(their_addresses(theirs, hills.slug)), everything_stored()
    assert len(addresses) > 70
    for address, send in itertools.product(addresses, [olive.get, olive.post]):
        response = send(address, {"post": "yes", "name": SECRET} if send == olive.post else None)
        # Discarding a draft that the league does not have just goes back to its home screen.
        assert response.status_code in (403, 404, 405) or response["Location"] == desk_url(hills), address
        assert SECRET not in response.content.decode(), address
    assert everything_stored() == before


@pytest.mark.parametrize("account", [None, {"is_staff": False}, {"is_staff": True, "is_active": False}])
def test_every_address_needs_an_active_organiser(theirs, account):
    visitor = Client()
    if account:
        visitor.force_login(theirs["user"], "django.contrib.auth.backends.ModelBackend")
        User.objects.filter(pk=theirs["user"].pk).update(**account)
    for address in set(their_addresses(theirs, "hills")):
        assert visitor.get(address)["Location"].startswith("/admin/login/"), address


def test_own_pages_never_mention_another_league(olive, hills, theirs):
    seen, waiting = set(), [desk_url(hills)]
    while waiting:
        if (address := waiting.pop()) not in seen:
            seen.add(address)
            response = olive.get(address, follow=True)
            assert response.status_code == 200, address
            assert SECRET not in response.content.decode(), address
            waiting += re.findall(r'href="(/admin/[^"#]*)"', response.content.decode().replace("&amp;", "&"))
    assert len(seen) > 50


@pytest.mark.parametrize("kind", ["competitor", "club", "event"])
def test_autocomplete_keeps_to_its_league(olive, hills, theirs, kind):
    theirs["league"].organisers.add(olive.user)
    assert olive.get(desk_url(theirs["league"], "find", kind), {"term": SECRET}).json()["results"]
    assert olive.get(desk_url(hills, "find", kind), {"term": SECRET}).json()["results"] == []


def test_stock_lookups_are_not_served(olive, theirs):
    query = {"app_label": "league", "model_name": "result", "field_name": "competitor"}
    assert olive.get("/admin/autocomplete/", query).status_code == 404
    assert olive.get("/admin/r/1/1/").status_code == 404


@pytest.mark.parametrize("model", EDITED)
def test_list_parameters_reach_nothing_foreign(olive, hills, theirs, model):
    queries = [{name: row.pk} for name, row in theirs.items() if name != "league"]
    queries += [{"league__id__exact": theirs["league"].pk}, {"id__gt": 0}, {"name__regex": "("}, {"o": "99"}]
    queries += [{"league__organisers__password__startswith": "m"}, {"season": "x"}, {"event": "9" * 30}]
    for query in queries:
        response = olive.get(list_url(hills, model, **query), follow=True)
        assert response.status_code in (200, 400, 404), query
        assert SECRET not in response.content.decode(), query


@pytest.mark.parametrize("model", EDITED)
@pytest.mark.parametrize("action", ["delete_selected", "merge_selected"])
def test_actions_skip_another_leagues_rows(olive, hills, theirs, model, action):
    before = everything_stored()
    chosen = {"action": action, "_selected_action": theirs[model._meta.model_name].pk, "post": "yes"}
    response = olive.post(list_url(hills, model), chosen, follow=True)
    assert SECRET not in response.content.decode()
    assert everything_stored() == before


def test_organiser_of_both_cannot_mix_their_rows(olive, hills, theirs):
    theirs["league"].organisers.add(olive.user)
    games = small_league("games", "games", olive.user)
    result, game = result_of(hills, "Ada Finch"), result_of(games, "Ada Finch").contest
    entry_form = list_url(hills, Entry, "add", competitor=result.competitor_id)
    merge_form = f"{desk_url(hills, 'merge', 'competitor')}?keep={result.competitor_id}"
    attempts = [
        (edit_url(result), "competitor", "competitor"),
        (edit_url(result), "club", "club"),
        (edit_url(result.contest.event), "season", "season"),
        (edit_url(game), "event", "event"),
        (edit_url(game), "results-0-competitor", "competitor"),
        (edit_url(game), "results-0-id", "result"),
        (edit_url(game), "results-0-contest", "contest"),
        (entry_form, "season", "season"),
        (entry_form, "competitor", "competitor"),
        (entry_form, "club", "club"),
        (desk_url(hills, "league_settings"), "home_club", "club"),
        (merge_form, "remove", "competitor"),
    ]
    before = everything_stored()
    for address, field, row in attempts:
        for value in (theirs[row].pk, "nonsense", "9" * 30):
            response = submit(olive, address, {field: value})
            assert (response.status_code, response.redirect_chain) == (200, []), (address, field, value)
            assert SECRET not in response.content.decode()
    split = desk_url(hills, "split", "competitor", result.competitor_id)
    assert "valid choice" in text_of(submit(olive, split, name="Ann Other", result_ids=theirs["result"].pk))
    assert olive.get(list_url(hills, Result, "add", event=theirs["event"].pk)).status_code == 404
    assert everything_stored() == before


def test_fields_that_are_not_offered_are_ignored(olive, hills, theirs):
    rider, settings = result_of(hills, "Ada Finch").competitor, desk_url(hills, "league_settings")
    extra = {
        "league": theirs["league"].pk,
        "organisers": theirs["user"].pk,
        "sport": "football",
        "erased": "on",
    }
    before = everything_stored()
    for address in (edit_url(rider), settings):
        assert olive.post(address, form_values(olive.get(address)) | extra).status_code == 302
    assert everything_stored() == before


def test_organiser_cannot_become_or_create_a_superuser(olive, hills):
    olive.user.user_permissions.set(Permission.objects.all())
    account = {"username": "boss", "password1": "long-and-odd-7", "password2": "long-and-odd-7"}
    own_page = reverse("admin:auth_user_change", args=[olive.user.pk])
    for address in (own_page, reverse("admin:auth_user_add"), desk_url(hills, "new_organiser")):
        assert olive.post(address, {**account, "is_superuser": "on", "is_active": "on"}).status_code == 403
    assert list(User.objects.values_list("username", "is_superuser")) == [("olive", False)]


def test_superuser_sees_every_league(hills, theirs):
    boss = signed_in("boss", is_superuser=True)
    assert {"Hills", "Other"} <= set(text_of(boss.get("/admin/")).split())
    assert SECRET in text_of(boss.get(edit_url(theirs["competitor"])))
