"""Times Club League beside its peers and its targets, and prints a Markdown table."""

import argparse
import os
import sys
import tempfile
import time
import traceback
from pathlib import Path

import django
from django.utils.module_loading import import_string

from benchmarks.report import HEADING, hardware
from benchmarks.sites import Workshop, note
from tests.support.site import OF_A_SITE

# Named rather than imported, since some need Django to be set up first.
SECTIONS = {
    "methods": "methods.rows",
    "leaderboard": "leaderboard.rows",
    "pages": "pages.rows",
    "real-pages": "pages.real_rows",
    "sports": "sports.rows",
    "memory": "memory.rows",
    "publishing": "publishing.event_rows",
    "real-files": "publishing.real_rows",
    "matching": "publishing.matching_rows",
    "large-file": "publishing.limit_rows",
    "commands": "commands.rows",
    "crowd": "crowd.rows",
}


def arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("sections", nargs="*", metavar="SECTION", help=f"only these: {', '.join(SECTIONS)}")
    parser.add_argument("--keep", type=Path, metavar="FOLDER", help="keep the built sites here for next time")
    given = parser.parse_args()
    if unknown := set(given.sections) - set(SECTIONS):
        parser.error(f"There is no section {', '.join(sorted(unknown))}. They are: {', '.join(SECTIONS)}.")
    return given


def set_up_django(folder: Path) -> None:
    """This process only resolves addresses, and is never led to a real site's data."""
    for name in [name for name in os.environ if name.startswith(OF_A_SITE)]:
        del os.environ[name]
    os.environ.update(LEAGUE_DATA_DIR=str(folder), DJANGO_SETTINGS_MODULE="league.site.settings")
    django.setup()


def run(name: str, workshop: Workshop) -> bool:
    """False if the section broke, which does not cost the others their turn."""
    started = time.perf_counter()
    try:
        for row in import_string(f"benchmarks.{SECTIONS[name]}")(workshop):
            print(row, flush=True)
    except Exception:
        traceback.print_exc()
        print(f"| The {name} section | | | | | **FAILED** |", flush=True)
        return False
    note(f"{name} took {time.perf_counter() - started:.0f} s")
    return True


def main() -> None:
    given, real_data = arguments(), os.environ.get("LEAGUE_REAL_DATA")
    if not real_data:
        note("LEAGUE_REAL_DATA is not set, so the rows that use real results are left out.")
    with tempfile.TemporaryDirectory() as scratch:
        set_up_django(Path(scratch) / "own")
        workshop = Workshop(
            (given.keep or Path(scratch)).resolve(), Path(real_data).resolve() if real_data else None
        )
        workshop.folder.mkdir(parents=True, exist_ok=True)
        if not given.sections:
            workshop.build_all()
        print(f"{hardware()}\n\n{HEADING}", flush=True)
        finished = [run(name, workshop) for name in given.sections or SECTIONS]
    sys.exit(not all(finished))


if __name__ == "__main__":
    main()
