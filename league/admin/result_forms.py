"""Correcting results, one at a time or a whole contest together."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.utils import timezone

from league.admin.fields import MeasureField
from league.admin.layouts import affiliation_fields, layout_of
from league.admin.row_forms import MAX_NUMBER, RowForm, RowFormSet
from league.clock import clock_text
from league.importing.measures import parse_time
from league.models import Contest, League, Result
from league.models.results import SIDE_FIELDS
from league.writing.edits import next_side
from league.writing.journal import Recorder


def result_fields(league: League) -> list[str]:
    side, outcomes = layout_of(league).side, league.preset.outcomes
    return ["competitor", *side, *outcomes, "status", *affiliation_fields(league), "rated", "note"]


def _racing(result: Result) -> bool:
    return result.rated and not result.status


def _deciding_field(league: League, results: Iterable[Result]) -> str | None:
    """What the contest is ordered by. None for a fixture or a start list, where no one has an outcome yet."""
    given = {name for each in results if _racing(each) for name in league.preset.outcomes if _has(each, name)}
    return next((name for name in league.preset.outcomes if name in given), None)


def _has(result: Result, name: str) -> bool:
    return getattr(result, name) not in (None, "")


class ResultFields(RowForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.layout = layout_of(self.league)
        is_placeholder = self.instance.pk and not self.instance.competitor_id
        self.fields["competitor"].required = not (self.layout.teams or is_placeholder)
        self.fields["rated"].help_text = "Untick to show this result without rating it."
        for name in self.fields.keys() & {"seconds", "side", "place", "score"}:
            self.fields[name] = self._number_field(name)
        if not self.instance.pk:
            self.initial["side"] = None

    def _number_field(self, name: str) -> forms.Field:
        if name == "seconds":
            advice = "As in 24:18, 1:02:03.4 or 58.4s."
            return MeasureField(parse_time, clock_text, self.instance.seconds, label="Time", help_text=advice)
        if name == "side" and self.layout.side_names:
            return forms.TypedChoiceField(choices=[("", ""), *enumerate(self.layout.side_names)], coerce=int)
        if name == "side":
            advice = "Team-mates share a number."
            return forms.IntegerField(min_value=0, max_value=MAX_NUMBER, help_text=advice)
        if name == "place":
            return forms.IntegerField(
                min_value=1, max_value=MAX_NUMBER, required=False, help_text="1 is best."
            )
        if self.instance.score is not None and self.instance.score.is_integer():
            self.initial["score"] = int(self.instance.score)
        if self.layout.whole_scores:
            return forms.IntegerField(min_value=0, max_value=999, required=False)
        return forms.FloatField(min_value=-MAX_NUMBER, max_value=MAX_NUMBER, required=False)

    def validate_constraints(self) -> None:
        """Left to `check_among`. Django would judge by stored rows that the same form is changing."""

    def check_among(self, others: Sequence[Result], deciding: str | None) -> None:
        """Add an error for each way this result does not fit the rest of its contest."""
        result = self.instance
        rivals = [other for other in others if other.rated and result.rated]
        if result.competitor_id and any(other.competitor_id == result.competitor_id for other in rivals):
            self.add_error("competitor", "They already have a rated result here. Leave one of them unrated.")
        if self.layout.side_names and any(other.side == result.side for other in others):
            self.add_error("side", "That side is taken.")
        if deciding and _racing(result) and not _has(result, deciding):
            needed = str(self[deciding].label).lower()
            self.add_error(deciding, f"A finisher needs a {needed}. If there is none, change the status.")

    def write(self, change: Recorder) -> None:
        if "club" in self.changed_data:
            self.instance.no_club = "" if self.cleaned_data["club"] else Result.NoClub.UNATTACHED
        super().write(change)


class ResultForm(ResultFields):
    """One result. A new one goes into `contest`, which is unsaved for an event's first."""

    contest: Contest

    def full_clean(self) -> None:
        super().full_clean()
        if not self.is_bound or self.errors:
            return
        result = self.instance
        stored = list(self.contest.results.all()) if self.contest.pk else []
        others = [other for other in stored if other.pk != result.pk]
        if self.layout.teams and "side" in self.changed_data:
            self._join_side(others)
        rivals = [other for other in others if other.side != result.side or not self.layout.teams]
        deciding = _deciding_field(self.league, [*rivals, result]) or _deciding_field(self.league, stored)
        if not deciding and not result.pk and self.contest.event.date < timezone.localdate():
            deciding = self.league.preset.outcomes[0]
        self.check_among(others, deciding)

    def _join_side(self, others: Sequence[Result]) -> None:
        if mate := next((other for other in others if other.side == self.instance.side), None):
            for name in set(SIDE_FIELDS) - set(self.changed_data):
                setattr(self.instance, name, getattr(mate, name))

    def write(self, change: Recorder) -> None:
        if not self.contest.pk:
            change.save(self.contest)
        if not self.instance.pk and "side" not in self.fields:
            self.instance.side = next_side(self.contest.pk)
        self.instance.contest = self.contest
        super().write(change)


class ContestResults(RowFormSet):
    """Every result of one contest. What is changed for one team-mate is changed for them all."""

    form: type[ResultFields]

    def clean(self) -> None:
        if any(self.errors):
            return
        kept = self.kept_forms()
        sides = defaultdict(list)
        for form in kept:
            sides[form.instance.side].append(form)
        for mates in sides.values():
            if mates[0].layout.teams:
                self._share(mates)
        results = [form.instance for form in kept]
        deciding = _deciding_field(self.form.league, results)
        for form in kept:
            form.check_among([result for result in results if result is not form.instance], deciding)

    def write(self, change: Recorder) -> None:
        # Rows are saved one at a time, and no one may be rated twice even in between.
        kept = self.kept_forms()
        new_row = {form.instance.competitor_id: form for form in kept if form.instance.rated}
        for form in kept:
            if (earlier := form.initial.get("competitor")) and new_row.get(earlier, form) is not form:
                change.update(Result.objects.filter(pk=form.instance.pk, rated=True), competitor_id=None)
        super().write(change)

    def _share(self, mates: list[ResultFields]) -> None:
        settled = next((form for form in mates if "side" not in form.changed_data), mates[0])
        for name in SIDE_FIELDS:
            typed = {getattr(form.instance, name) for form in mates if name in form.changed_data}
            if len(typed) > 1:
                raise ValidationError(
                    f"Team-mates on side {settled.instance.side} must have the same {name}."
                )
            value = typed.pop() if typed else getattr(settled.instance, name)
            for form in mates:
                setattr(form.instance, name, value)
