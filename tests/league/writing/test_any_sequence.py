"""Whatever the organiser does, the ratings are those of a fresh import of the results that remain."""

import datetime as dt
import io
from collections import defaultdict
from contextlib import suppress

import pytest
from django.db import transaction
from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from league.exporting import export_rows, write_csv
from league.models import Result
from league.writing import edits
from league.writing.journal import RefusedError
from league.writing.merging import merge, split
from league.writing.publishing import publish
from league.writing.undo import undo
from tests.support.leagues import make_league, plan, race_sheet, standings, upload

NAMES = ["Ada Finch", "Ben Rook", "Cy Heron", "Di Swift", "Eve Lark", "Fay Wader", "Gil Crake"]
dates = st.sampled_from([dt.date(year, 5, day) for year in (2024, 2025) for day in (6, 13, 20)])
times = st.integers(150, 290)
picks = st.integers(0, 1000)


def pick(rows, number):
    rows = list(rows)
    return rows[number % len(rows)]


def plain_speed_elo(season):
    """The published rule, written out the long way."""
    ratings = defaultdict(lambda: 100.0)
    for event in season.events.filter(cancelled=False).order_by("date", "id"):
        finishers = Result.objects.filter(contest__event=event, status="", rated=True)
        speeds = {who: 1 / seconds for who, seconds in finishers.values_list("competitor", "seconds")}
        before = {who: ratings[who] for who in speeds}
        for one in speeds:
            for other in speeds:
                expected = 1 / (1 + 10 ** ((before[other] - before[one]) / 40))
                ratings[one] += 3.2 * (speeds[one] / (speeds[one] + speeds[other]) - expected)
    return dict(ratings)


class Organiser(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.transaction = transaction.atomic()
        self.transaction.__enter__()
        self.league = make_league()

    def has_results(self):
        return Result.objects.exists()

    @rule(date=dates, field=st.dictionaries(st.sampled_from(NAMES), times, min_size=2, max_size=4))
    def upload(self, date, field):
        sheet = race_sheet(*(f"{name},{seconds // 60}:{seconds % 60:02}" for name, seconds in field.items()))
        questions = plan(self.league, sheet, event="Hill", date=date).draft.open_questions
        answers = {question.key: question.choices[0].value for question in questions}
        with suppress(RefusedError):
            publish(plan(self.league, sheet, event="Hill", date=date, answers=answers))

    @precondition(has_results)
    @rule(which=picks, seconds=times, rated=st.booleans())
    def edit_result(self, which, seconds, rated):
        result = pick(Result.objects.order_by("pk"), which)
        result.seconds, result.rated = seconds, rated
        with suppress(RefusedError):
            edits.save(self.league, result)

    @precondition(has_results)
    @rule(which=picks, date=dates, cancelled=st.booleans(), season=picks)
    def edit_event(self, which, date, cancelled, season):
        event = pick(self.league.events.all(), which)
        event.date, event.cancelled, event.season = date, cancelled, pick(self.league.seasons.all(), season)
        edits.save(self.league, event)

    @precondition(has_results)
    @rule(which=picks, whole_event=st.booleans())
    def delete(self, which, whole_event):
        result = pick(Result.objects.order_by("pk"), which)
        edits.delete(self.league, result.contest.event if whole_event else result)

    @precondition(has_results)
    @rule(one=picks, other=picks)
    def merge(self, one, other):
        people = self.league.competitors.all()
        with suppress(RefusedError):
            merge(keep=pick(people, one), remove=pick(people, other))

    @precondition(has_results)
    @rule(which=picks, name=st.sampled_from(NAMES))
    def split(self, which, name):
        result = pick(Result.objects.order_by("pk"), which)
        split(original=result.competitor, result_ids=[result.pk], name=name)

    @precondition(has_results)
    @rule(which=picks)
    def undo(self, which):
        with suppress(RefusedError):
            undo(pick(self.league.changes.filter(undone=False), which))

    @invariant()
    def ratings_follow_the_rule(self):
        for season in self.league.seasons.all():
            ratings = {row.competitor_id: row.rating for row in standings(self.league, season.name)}
            assert ratings == pytest.approx(plain_speed_elo(season), abs=1e-9)

    def teardown(self):
        try:
            if self.has_results():
                self.compare_with_a_fresh_import()
        finally:
            transaction.set_rollback(True)
            self.transaction.__exit__(None, None, None)

    def compare_with_a_fresh_import(self):
        exported, fresh = io.StringIO(), make_league(slug="fresh")
        write_csv(exported, export_rows(self.league))
        upload(fresh, exported.getvalue(), assume=False)
        for season in fresh.seasons.all():
            ours, theirs = (
                {row.slug: row.rating for row in standings(league, season.name)}
                for league in (self.league, fresh)
            )
            assert ours == pytest.approx(theirs, abs=1e-9)


@pytest.mark.django_db
def test_any_sequence_of_changes_gives_the_ratings_of_a_fresh_import():
    # Shrinking a failure would take minutes.
    quick = settings(max_examples=25, stateful_step_count=20, phases=[Phase.generate])
    run_state_machine_as_test(Organiser, settings=quick)
