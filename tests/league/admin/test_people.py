from league.admin.desk import desk_url, edit_url, list_url
from league.models import Category, Club, Competitor, Upload
from tests.support.desk import form_values, result_of, submit, text_of
from tests.support.leagues import race, ratings_of, standings


def rider(league, name):
    return league.competitors.get(name=name)


def add_spelling(client, row, name):
    values = form_values(client.get(edit_url(row)))
    count = int(values["aliases-TOTAL_FORMS"][0])
    return client.post(
        edit_url(row), values | {"aliases-TOTAL_FORMS": count + 1, f"aliases-{count}-name": name}
    )


def test_other_spelling_leads_uploads_and_searches_to_the_rider(olive, hills):
    add_spelling(olive, rider(hills, "Ada Finch"), "Adeline Marsh")
    race(hills, "2025-05-13", "Adeline Marsh,3:00", "Ben Rook,3:10")
    assert rider(hills, "Ada Finch").results.count() == 2
    assert "Ada Finch" in text_of(olive.get(list_url(hills, Competitor, q="marsh")))


def test_spelling_of_someone_else_is_refused(olive, hills):
    assert "already stands for Ben Rook" in text_of(
        add_spelling(olive, rider(hills, "Ada Finch"), "ben rook")
    )
    assert "already stands for Moor CC" in text_of(submit(olive, edit_url(hills.home_club), name="MOOR cc"))


def test_renamed_rider_keeps_the_old_spelling(olive, hills):
    submit(olive, edit_url(rider(hills, "Ada Finch")), name="Ada Marsh")
    assert [alias.name for alias in rider(hills, "Ada Marsh").aliases.all()] == ["Ada Finch"]


def test_hidden_and_departed_riders_leave_the_public_list(olive, hills):
    submit(olive, edit_url(rider(hills, "Ada Finch")), hidden="on")
    submit(olive, edit_url(rider(hills, "Ben Rook")), left="opted-out")
    assert [row.name for row in standings(hills)] == ["Anonymous", "Cleo Swift"]


def test_rider_with_results_and_the_home_club_cannot_be_deleted(olive, hills):
    for row in rider(hills, "Ada Finch"), hills.home_club:
        assert "cannot be deleted" in text_of(submit(olive, edit_url(row).replace("change", "delete")))
    assert (hills.competitors.count(), hills.clubs.count()) == (3, 2)


def test_new_category_comes_last_and_needs_its_own_name(olive, hills):
    submit(olive, list_url(hills, Category, "add"), name="Juniors")
    assert "clashes" in text_of(submit(olive, list_url(hills, Category, "add"), name="Juniors"))
    assert [each.slug for each in hills.categories.all()] == ["open", "women", "juniors"]


def test_likely_duplicate_is_merged_and_the_merge_undone(olive, hills):
    race(hills, "2025-05-13", "Cleo Swifft,3:00", "Ben Rook,3:10")
    assert "1 pair of names looks alike" in text_of(olive.get(desk_url(hills)))
    assert "Merge as Cleo Swifft" in text_of(olive.get(desk_url(hills, "duplicates")))
    pair = {"keep": rider(hills, "Cleo Swift").pk, "remove": rider(hills, "Cleo Swifft").pk}
    olive.post(desk_url(hills, "merge", "competitor"), pair)
    assert rider(hills, "Cleo Swift").results.count() == 2
    assert "No names look like duplicates" in text_of(olive.get(desk_url(hills)))
    submit(olive, desk_url(hills, "undo", hills.changes.first().pk))
    assert rider(hills, "Cleo Swifft").results.count() == 1


def test_pair_marked_as_different_is_not_offered_again(olive, hills):
    race(hills, "2025-05-13", "Cleo Swifft,3:00", "Ben Rook,3:10")
    pair = form_values(olive.get(desk_url(hills, "duplicates")))
    olive.post(desk_url(hills, "merge", "competitor"), pair | {"distinct": ""})
    assert "Merge as" not in text_of(olive.get(desk_url(hills, "duplicates")))
    assert hills.competitors.count() == 4


def test_merge_of_riders_at_one_event_gives_the_reason(olive, hills):
    pair = {"keep": rider(hills, "Ada Finch").pk, "remove": rider(hills, "Ben Rook").pk}
    assert "both took part in Quarry Bank" in text_of(
        submit(olive, desk_url(hills, "merge", "competitor"), pair)
    )


def test_two_clubs_ticked_in_the_list_are_merged(olive, hills):
    chosen = {
        "action": "merge_selected",
        "index": 0,
        "_selected_action": [club.pk for club in hills.clubs.all()],
    }
    submit(olive, olive.post(list_url(hills, Club), chosen)["Location"])
    assert result_of(hills, "Ben Rook").club == hills.clubs.get() == hills.home_club


def test_split_moves_the_ticked_results(olive, hills):
    race(hills, "2025-05-13", "Ada Finch,5:00", "Ben Rook,3:10")
    ada = rider(hills, "Ada Finch")
    later = ada.results.get(seconds=300)
    submit(
        olive, desk_url(hills, "split", "competitor", ada.pk), name="Ada Finch (Moor)", result_ids=later.pk
    )
    assert rider(hills, "Ada Finch (Moor)").results.get() == later


def test_erasing_needs_the_name_typed_and_leaves_other_ratings(olive, hills):
    ada, before = rider(hills, "Ada Finch"), ratings_of(hills)
    submit(olive, edit_url(ada), number="1234")
    address = desk_url(hills, "erase", ada.pk)
    assert "Backups made before now still hold" in text_of(olive.get(address))
    assert "if you are sure" in text_of(submit(olive, address, name="Ben Rook"))
    submit(olive, address, name="Ada Finch")
    pages = [desk_url(hills, "undo", change.pk) for change in hills.changes.all()] + [edit_url(ada)]
    assert not any("Finch" in olive.get(page).content.decode() for page in pages)
    assert ratings_of(hills)["Ben Rook"] == before["Ben Rook"]


def test_erasing_waits_for_drafts(olive, hills):
    Upload.objects.create(league=hills)
    response = submit(olive, desk_url(hills, "erase", rider(hills, "Ada Finch").pk), name="Ada Finch")
    assert "discard every draft first" in text_of(response)


def test_history_shows_who_changed_what_and_undoes_it_once(olive, hills):
    submit(olive, edit_url(result_of(hills, "Ben Rook")), seconds="3:02")
    assert "time olive," in text_of(olive.get(desk_url(hills, "history")))
    address = desk_url(hills, "undo", hills.changes.first().pk)
    assert "time went from 3:20 to 3:02" in text_of(olive.get(address))
    assert result_of(hills, "Ben Rook").seconds == 182
    submit(olive, address)
    assert "undone already" in text_of(olive.post(address))
    assert result_of(hills, "Ben Rook").seconds == 200


def test_undo_names_the_later_change_in_its_way(olive, hills):
    for time in "3:02", "3:03":
        submit(olive, edit_url(result_of(hills, "Ben Rook")), seconds=time)
    assert "later change is in the way" in text_of(
        submit(olive, desk_url(hills, "undo", hills.changes.all()[1].pk))
    )


def test_names_stay_text(olive, hills):
    ada = rider(hills, "Ada Finch")
    responses = [submit(olive, edit_url(ada), name="<b>Ada</b>"), olive.get(desk_url(hills))]
    responses += [olive.get(edit_url(ada.results.get())), olive.get(desk_url(hills, "erase", ada.pk))]
    for response in responses:
        assert b"&lt;b&gt;Ada" in response.content
        assert b"<b>Ada" not in response.content


def test_undone_upload_comes_back_with_its_corrections(olive, hills):
    published = hills.changes.first()
    submit(olive, edit_url(result_of(hills, "Ben Rook")), seconds="3:02")
    submit(olive, desk_url(hills, "undo", published.pk))
    assert result_of(hills, "Ben Rook") is None
    submit(olive, desk_url(hills, "undo", hills.changes.first().pk))
    assert result_of(hills, "Ben Rook").seconds == 182
