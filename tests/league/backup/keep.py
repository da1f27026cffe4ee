"""Adds this version's backup to those that every later version must restore."""

import tempfile
import tomllib
from pathlib import Path

from tests.support.site import ROOT, Site

KEPT = Path(__file__).with_name("kept")
FILL = "from tests.league.backup import sample; sample.fill()"
CHECK = "from tests.league.backup import sample; sample.check()"


def this_version():
    version = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["version"]
    return KEPT / f"{version}.backup"


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        site = Site(Path(folder), DATABASE_URL="", REDIS_URL="", LEAGUE_BACKUP_DIR="")
        site.run("migrate")
        site.python(FILL)
        print(site.run("backup", this_version()).stderr, end="")
