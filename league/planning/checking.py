"""Works out a draft upload's plan, reading its files only when something that bears on them has changed."""

import threading
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from typing import NamedTuple
from uuid import UUID

from league.importing.draft import Draft, ReadOptions, Source
from league.importing.members import Member, read_members
from league.matching.asking import NEW, token
from league.models import League, Upload
from league.planning.members import MembersPlan, plan_members
from league.planning.plan import Plan, informed, plan_draft, read_upload
from league.planning.records import unusual_times

# A reading can take hundreds of megabytes, so few are held, and not for long.
MOST_HELD = 2
HELD_SECONDS = 600

# Called with what is being done, how much of it is finished, and how much there is (0 if unknown).
Report = Callable[[str, int, int], None]


def silently(stage: str, done: int, total: int) -> None:
    """Reports to no one."""


class _Basis(NamedTuple):
    """What a plan rests on, beside the reading."""

    league_state: tuple[object, ...]
    season: str
    answers: dict[str, str]


@dataclass
class Checked:
    plan: Plan
    basis: _Basis

    @cached_property
    def effect(self) -> str:
        """Differs whenever publishing would replace something else."""
        plan = self.plan
        if isinstance(plan, MembersPlan):
            return token(plan.season.name, plan.unlisted_are_guests and sorted(plan.unlisted))
        return token(
            [
                (each.draft.date, str(each.season), each.existing and each.existing.pk, each.differences)
                for each in plan.events
            ]
        )

    @cached_property
    def unusual(self) -> dict[int, str]:
        return unusual_times(self.plan)


@dataclass
class _Reading:
    options: ReadOptions
    draft: Draft
    members: list[Member]

    def holds_for(self, options: ReadOptions) -> bool:
        """Answers about names and events are for the plan, so they leave a reading as it is."""
        settings = ("event", "date", "metres", "categories", "columns")
        return all(getattr(options, name) == getattr(self.options, name) for name in settings) and all(
            options.answers.get(each.key) == self.options.answers.get(each.key)
            for each in self.draft.questions
        )


@dataclass
class _Held:
    expiry: threading.Timer
    lock: threading.Lock = field(default_factory=threading.Lock)
    reading: _Reading | None = None
    checked: Checked | None = None


_held: dict[UUID, _Held] = {}
_held_lock = threading.RLock()


def check(
    upload: Upload, report: Report = silently, *, sources: Sequence[Source] = (), to_publish: bool = False
) -> Checked:
    """`sources` stand in for files not yet stored. Publishing uses a plan up, so that one is not held."""
    held = _hold(upload.files_key)
    with held.lock:
        reading = _read(held, upload, report, sources)
        basis = _basis(upload)
        if not held.checked or held.checked.basis != basis:
            held.checked = None
            held.checked = Checked(_plan(upload, reading, report), basis)
        checked, held.checked = held.checked, None if to_publish else held.checked
        return checked


def names_as_new(upload: Upload, report: Report = silently) -> dict[str, str]:
    """Answers for every unanswered near match, including any that were too many to list."""
    held = _hold(upload.files_key)
    with held.lock:
        reading = _read(held, upload, report, ())
        basis, held.checked = _basis(upload), None
        plan = _plan(upload, reading, report, all_new=True)
        answers = {each.key: NEW for each in plan.draft.questions if each.assumed == each.answer == NEW}
        # It is the plan that the draft will have once it takes these answers.
        held.checked = Checked(plan, basis._replace(answers=basis.answers | answers))
    return answers


def stored_sources(upload: Upload) -> list[Source]:
    return [Source(name, bytes(data)) for name, data in upload.files.values_list("name", "data")]


def forget(files_key: UUID) -> None:
    with _held_lock:
        if held := _held.pop(files_key, None):
            held.expiry.cancel()


def _hold(files_key: UUID) -> _Held:
    expiry = threading.Timer(HELD_SECONDS, forget, [files_key])
    expiry.daemon = True
    with _held_lock:
        held = _held.get(files_key) or _Held(expiry)
        forget(files_key)
        held.expiry, _held[files_key] = expiry, held
        expiry.start()
        if len(_held) > MOST_HELD:
            forget(next(iter(_held)))
    return held


def _read(held: _Held, upload: Upload, report: Report, sources: Sequence[Source]) -> _Reading:
    given = ReadOptions(
        upload.event, upload.date, upload.metres, answers=dict(upload.answers), columns=upload.columns
    )
    options = informed(upload.league, given)
    if held.reading and held.reading.holds_for(options):
        return held.reading
    held.reading = held.checked = None
    report("Opening the file", 0, 0)
    sources = sources or stored_sources(upload)
    reporting = replace(options, progress=partial(report, "Reading rows"))
    if upload.kind == Upload.Kind.MEMBERS:
        members, draft = read_members(sources, reporting)
    else:
        members, draft = [], read_upload(upload.league, sources, reporting)
    held.reading = _Reading(options, draft, members)
    return held.reading


def _basis(upload: Upload) -> _Basis:
    league_state = League.objects.values_list("revision", "changed_at").get(pk=upload.league_id)
    return _Basis(league_state, upload.season, dict(upload.answers))


def _plan(upload: Upload, reading: _Reading, report: Report, *, all_new: bool = False) -> Plan:
    report("Matching names", 0, 0)
    league, options = upload.league, ReadOptions(answers=upload.answers)
    if upload.kind == Upload.Kind.MEMBERS:
        return plan_members(
            league, reading.members, reading.draft, options, season=upload.season, all_new=all_new
        )
    return plan_draft(league, reading.draft, options, season=upload.season, all_new=all_new)
