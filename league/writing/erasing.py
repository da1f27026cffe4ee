"""Removes a person's name from storage for good. Their results stay, so no one else's rating moves."""

import re
from typing import Any

from django.core.cache import cache
from django.db import connection, transaction

from league.importing.names import name_key
from league.models import Change, Competitor, Contest, League, Result, Upload
from league.models.people import ANONYMOUS_STEM
from league.writing.journal import RefusedError, User, recording
from league.writing.slugs import free_slug

ERASED = "Erased"
# The fields of a competitor or an alias that could say who it was.
_PERSONAL = {"name": ERASED, "key": "", "name_start": "", "name_end": "", "number": ""}
_FREE_TEXT = {"result": ("team", "note"), "contest": ("name",)}


def erase(competitor: Competitor, *, user: User = None) -> None:
    league = competitor.league
    summary = f"Erased a {league.preset.words.competitor}"
    with recording(league, user=user, summary=summary, undoable=False) as change:
        if league.uploads.filter(state=Upload.State.DRAFT).exists():
            raise RefusedError("A waiting draft may hold the name too. Publish or discard every draft first.")
        person = _Traces(Competitor.objects.get(pk=competitor.pk))
        for entry in league.changes.iterator(chunk_size=20):
            person.scrub_change(entry)
        person.scrub_results(league)
        competitor.aliases.all().delete()
        slug = free_slug(f"{ANONYMOUS_STEM}{competitor.pk}", league.competitors.all())
        Competitor.objects.filter(pk=competitor.pk).update(**_PERSONAL, slug=slug, hidden=True, erased=True)
        change.announce()
        transaction.on_commit(_forget_copies, robust=True)


class _Traces:
    """Every id and spelling that a person has had, found from their row, their aliases and the history."""

    def __init__(self, competitor: Competitor) -> None:
        self.ids = {competitor.pk}
        self.alias_ids = set(competitor.aliases.values_list("pk", flat=True))
        names = {competitor.name, *competitor.aliases.values_list("name", flat=True)}
        for change in competitor.league.changes.iterator(chunk_size=20):  # newest first
            for step in change.steps:
                if step["model"] == "competitor":
                    names |= self._earlier_names(step, names, change.league)
            for step in change.steps:
                if step["model"] == "competitoralias" and step["action"] == "delete":
                    owned = [row for row in _rows(step) if row["owner_id"] in self.ids]
                    self.alias_ids |= {row["id"] for row in owned}
                    names |= {row["name"] for row in owned}
        spellings = (
            r"\s+".join(map(re.escape, name.split())) for name in sorted(names, key=len, reverse=True)
        )
        self.pattern = re.compile(rf"(?<!\w)(?:{'|'.join(spellings)})(?!\w)", re.IGNORECASE)

    def _earlier_names(self, step: dict[str, Any], names: set[str], league: League) -> set[str]:
        """Deleted rows of the same name are them too: merged away, or undone and uploaded again."""
        keys = set(map(name_key, names))
        found = set()
        for row in _rows(step):
            was_them = step["action"] == "delete" and row["key"] in keys
            if was_them and not league.competitors.filter(pk=row["id"]).exists():
                self.ids.add(row["id"])
            if "name" in row and row["id"] in self.ids:
                found.add(row["name"])
        return found

    def scrub_change(self, change: Change) -> None:
        original = repr((change.summary, change.steps))
        change.summary = self.pattern.sub(ERASED, change.summary)
        for step in change.steps:
            ids = {"competitor": self.ids, "competitoralias": self.alias_ids}.get(step["model"])
            if ids is not None:
                change.undoable &= not self._scrub_person(step, ids)
            else:
                self._scrub_text(step)
        if repr((change.summary, change.steps)) != original:
            change.save()

    def _scrub_person(self, step: dict[str, Any], ids: set[int]) -> bool:
        """True if the step changed the person, and so could no longer be undone faithfully."""
        if step["action"] == "update":
            others = [row for row in step["before"] if row[0] not in ids]
            touched = len(others) < len(step["before"])
            step["before"] = others
            if touched and not others:
                step["fields"], step["values"] = [], []
            return touched
        for row in step.get("rows", []):
            if row[0] in ids:
                blank = _PERSONAL | {"slug": f"{ANONYMOUS_STEM}{row[0]}", "hidden": True, "erased": True}
                row[:] = [blank.get(name, value) for name, value in zip(step["fields"], row, strict=True)]
        return False

    def _scrub_text(self, step: dict[str, Any]) -> None:
        if step["action"] == "create" or step["model"] not in _FREE_TEXT:
            return
        rows = [(row, 0) for row in step.get("rows", [])] + [(row, 1) for row in step.get("before", [])]
        for row, offset in rows + ([(step["values"], 0)] if "values" in step else []):
            for index, name in enumerate(step["fields"], offset):
                if name in _FREE_TEXT[step["model"]]:
                    row[index] = self.pattern.sub(ERASED, row[index])

    def scrub_results(self, league: League) -> None:
        """Team names and notes can hold a name too."""
        for rows in (
            Result.objects.filter(contest__event__league=league),
            Contest.objects.filter(event__league=league),
        ):
            for field in _FREE_TEXT[str(rows.model._meta.model_name)]:
                for text in set(rows.order_by().values_list(field, flat=True).distinct()):
                    if self.pattern.search(text):
                        rows.filter(**{field: text}).update(**{field: self.pattern.sub(ERASED, text)[:200]})


def _rows(step: dict[str, Any]) -> list[dict[str, Any]]:
    """What a step replaced or deleted."""
    fields = ["id", *step["fields"]] if step["action"] == "update" else step.get("fields", [])
    return [dict(zip(fields, row, strict=True)) for row in step.get("before") or step.get("rows", [])]


def _forget_copies() -> None:
    cache.clear()
    if connection.vendor == "sqlite" and not connection.in_atomic_block:
        # Deleted text is overwritten, but lingers wherever a row was moved from, and in the write-ahead log.
        with connection.cursor() as cursor:
            cursor.execute("VACUUM")
            cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)")
