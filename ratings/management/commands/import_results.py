import argparse
import shlex
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from django.core.exceptions import ValidationError
from django.core.management.base import CommandError, CommandParser
from django.db import transaction

from league.exporting import write_csv
from league.importing.dates import parse_date
from league.importing.draft import Draft, Question, ReadOptions, Source
from league.importing.exported import MAIN_COLUMNS
from league.importing.limits import MAX_UPLOAD_BYTES
from league.importing.measures import parse_distance
from league.importing.names import name_key
from league.management.base import LeagueCommand
from league.models import League
from league.planning.events import EventPlan
from league.planning.plan import Plan, plan_draft, read_upload
from league.sports import SPORTS
from league.writing.journal import RefusedError
from league.writing.publishing import publish
from league.writing.seasons import create_league, set_home_club
from ratings.engine.freshness import rating_warnings
from ratings.engine.recompute import recompute

MAX_SHOWN = 25
PREVIEW_HEADER = tuple(column for column in MAIN_COLUMNS if column != "side")


def _argument[T](parse: Callable[[str], T]) -> Callable[[str], T]:
    def parsed(text: str) -> T:
        try:
            return parse(text)
        except ValueError as error:
            raise argparse.ArgumentTypeError(str(error)) from None

    return parsed


def _answer(text: str) -> tuple[str, str]:
    key, equals, value = text.partition("=")
    if not equals:
        raise ValueError("Write an answer as KEY=VALUE.")
    return key, value


class Command(LeagueCommand):
    help = "Import results and rate them. If anything is wrong or in doubt, nothing is saved."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("files", nargs="+", type=Path, metavar="FILE")
        super().add_arguments(parser)
        parser.add_argument("--sport", choices=SPORTS, help="creates the league if it is missing")
        parser.add_argument("--club", default="", help="the home club, if the league has none")
        parser.add_argument("--season", default="", help="instead of the sheet's, or the calendar year")
        parser.add_argument("--event", default="", help="the event's name")
        parser.add_argument("--date", type=_argument(parse_date), help="such as 2025-05-14")
        parser.add_argument("--distance", type=_argument(parse_distance), help="such as '10 mi' or '900 m'")
        parser.add_argument(
            "--answer",
            type=_argument(_answer),
            action="append",
            metavar="KEY=VALUE",
            help="answers a question",
        )
        parser.add_argument("--dry-run", action="store_true", help="print what was read, and save nothing")
        parser.add_argument(
            "--yes",
            action="store_true",
            help="take near-matching names as new people, and no one as anonymous",
        )

    def handle(self, *args: Any, **options: Any) -> None:
        self._reported = time.monotonic()
        try:
            with transaction.atomic():
                league = self._league(options)
                if options["dry_run"]:
                    write_csv(self.stdout, _preview(self._plan(league, options)))
                    transaction.set_rollback(True)
                    self.say("This was a dry run, so nothing was saved.")
                    return
                # Neither the plan nor its record is kept, which leaves their memory to the ratings.
                published = bool(publish(self._plan(league, options), progress=self._progress))
        except RefusedError as refusal:
            raise CommandError(f"{refusal} Nothing was saved.") from None
        except ValidationError as error:
            raise CommandError(" ".join(error.messages)) from None
        recompute(league.pk)
        for warning in rating_warnings(league):
            self.say(f"Warning: {warning}")
        self.say("Published and rated." if published else "Nothing has changed.")

    def _league(self, options: dict[str, Any]) -> League:
        slug, sport, club = options["league"], options["sport"], options["club"]
        league = League.objects.select_for_update(no_key=True).filter(slug=slug).first()
        if league is None:
            if not sport:
                raise RefusedError(
                    f"There is no league “{slug}”. To create it, add --sport {'|'.join(SPORTS)}."
                )
            name = slug.upper() if len(slug) <= 3 else slug.replace("-", " ").title()
            return create_league(name=name, slug=slug, sport=sport, home_club=club)
        if sport and sport != league.sport:
            raise RefusedError(f"The league “{slug}” is for {league.sport}, not {sport}.")
        if club and not league.home_club:
            set_home_club(league, club)
        elif league.home_club and club and name_key(club) != league.home_club.key:
            self.say(f"The home club stays {league.home_club}. It can be changed in the admin.")
        return league

    def _plan(self, league: League, options: dict[str, Any]) -> Plan:
        read_options = ReadOptions(
            event=options["event"],
            date=options["date"],
            metres=options["distance"],
            answers=dict(options["answer"] or []),
            progress=self._progress,
        )
        draft = read_upload(league, list(map(_source, options["files"])), read_options, assume=options["yes"])
        plan = plan_draft(league, draft, read_options, season=options["season"], assume=options["yes"])
        self._say_some([f"Note: {note}" for note in plan.draft.notes])
        unused = read_options.answers.keys() - {question.key for question in plan.draft.questions}
        self._say_some(
            [f"Note: No question has the key “{key}”, so its answer is not used." for key in sorted(unused)]
        )
        if not plan.draft.ready:
            raise RefusedError(_refusal(plan.draft))
        rows = (row for event in plan.events for contest in event.uploaded for row in contest.rows)
        self._say_some([f"Check {row.origin}: {row.warning}" for row in rows if row.warning])
        self._say_some(
            [line for event in plan.events if event.action == "replace" for line in _differences(event)]
        )
        actions = [event.action for event in plan.events]
        self.say(
            f"Events: {actions.count('new'):,} new, {actions.count('replace'):,} corrected, "
            f"{actions.count('unchanged'):,} unchanged. New names: {len(plan.new_people):,}."
        )
        return plan

    def _say_some(self, lines: list[str]) -> None:
        for line in lines[:MAX_SHOWN]:
            self.say(line)
        if len(lines) > MAX_SHOWN:
            self.say(f"... and {len(lines) - MAX_SHOWN:,} more.")

    def _progress(self, done: int, total: int) -> None:
        if time.monotonic() - self._reported > 1 and done < total:
            self._reported = time.monotonic()
            self.say(f"{done:,} of {total:,}")


def _source(path: Path) -> Source:
    try:
        with path.open("rb") as file:
            return Source(path.name, file.read(MAX_UPLOAD_BYTES + 1))
    except OSError as error:
        raise CommandError(f"Cannot read {path}: {error.strerror}.") from None


def _differences(event: EventPlan) -> list[str]:
    return [
        f"{event.existing}: {subject}: {before or '(not there)'} -> {after or '(removed)'}"
        for subject, before, after in event.differences
    ]


def _refusal(draft: Draft) -> str:
    lines = ["The upload cannot be published as it is.", *map(str, draft.problems)]
    for question in draft.open_questions:
        lines += [f"{question.origin}: {question.text}".removeprefix(": "), *_ways_to_answer(question)]
    return "\n".join(lines) + "\n"


def _ways_to_answer(question: Question) -> list[str]:
    ways = [
        f"  --answer {shlex.quote(f'{question.key}={each.value}')}   {each.label}"
        for each in question.choices
    ]
    if question.typed:
        ways.append(f"  --answer {question.key}={question.typed.upper()}   Type the {question.typed}")
    if question.assumed:
        label = next((each.label for each in question.choices if each.value == question.assumed), "")
        ways.append(f"  --yes   {label}")
    return ways


def _preview(plan: Plan) -> Iterator[tuple[object, ...]]:
    yield PREVIEW_HEADER
    for event in plan.events:
        for contest in event.uploaded:
            where = (str(event.season), event.draft.name, event.draft.date, contest.round, contest.name)
            places = contest.places(plan.league.preset)
            for line, row, place in zip(contest.lines, contest.rows, places, strict=True):
                who = (line.competitor and line.name, line.club and line.club.name, "; ".join(row.categories))
                yield *where, *who, line.status, line.seconds, place, line.score
