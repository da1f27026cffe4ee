import re
import stat
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.core.management import get_commands

from league.site.files import lasting_secret
from tests.support.site import ROOT

DOCS = "\n".join(path.read_text() for path in (ROOT / "docs").rglob("*.md"))


def test_secret_is_private_and_the_same_for_everyone_who_starts_together(tmp_path):
    with ThreadPoolExecutor(8) as pool:
        secrets = set(pool.map(lasting_secret, [tmp_path / "key"] * 8))

    assert len(secrets) == 1
    assert lasting_secret(tmp_path / "other") not in secrets
    assert stat.S_IMODE((tmp_path / "key").stat().st_mode) == 0o600


@pytest.mark.parametrize("url", ["", "https://league.example.org/"])
def test_deploy_check_is_clean(make_site, url):
    done = make_site("sqlite", LEAGUE_URL=url).run("check", "--deploy", "--fail-level", "WARNING")
    assert "no issues" in done.stdout


def test_deploy_check_warns_of_a_public_site_without_tls(make_site):
    done = make_site("sqlite", LEAGUE_URL="http://league.example.org").run("check", "--deploy")
    assert "security.W008" in done.stderr


def test_checks_explain_every_wrong_setting_at_once(make_site):
    site = make_site(
        "sqlite",
        LEAGUE_URL="https://example.org/league",
        REDIS_URL="127.0.0.1:1",
        LEAGUE_BACKUP_KEEP="0",
        LEAGUE_BACKUP_DIR=f"{__file__}/backups",
        LEAGUE_DEBUG="1",
    )
    done = site.run("check", check=False)

    assert done.returncode == 1
    for phrase in ("LEAGUE_URL is", "REDIS_URL is", "KEEP must be", "Backups cannot", "LEAGUE_DEBUG is"):
        assert phrase in done.stderr


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("LEAGUE_DATA_DIR", f"{__file__}/data"),
        ("LEAGUE_URL", "league.example.org"),
        ("LEAGUE_BACKUP_HOURS", "daily"),
        ("LEAGUE_TIME_ZONE", "Middle/Earth"),
        ("LEAGUE_LOG_LEVEL", "loud"),
        ("DATABASE_URL", "mysql://127.0.0.1:1/league"),
        ("EMAIL_URL", "mail.example.org"),
    ],
)
def test_wrong_setting_is_named(make_site, name, value):
    done = make_site("sqlite", **{name: value}).run("check", check=False)

    assert done.returncode == 1
    assert name in done.stderr
    assert "Traceback" not in done.stderr


def test_sqlite_is_private_durable_and_overwrites_what_it_deletes(make_site):
    site = make_site("sqlite")
    printed = site.python(
        "from django.db import connection as c\n"
        "for name in 'journal_mode', 'synchronous', 'secure_delete':\n"
        "    print(*c.cursor().execute('PRAGMA ' + name).fetchone())"
    )

    assert printed.split() == ["wal", "2", "1"]
    assert stat.S_IMODE((site.data_dir / "league.sqlite3").stat().st_mode) == 0o600


def test_every_setting_is_documented():
    source = "".join(path.read_text() for path in (ROOT / "league/site").glob("*.py"))
    names = set(re.findall(r'"(LEAGUE_\w+|\w+_URL)"', source))

    assert len(names) > 10
    assert [name for name in names if f"| `{name}` |" not in DOCS] == []


def test_every_command_is_documented():
    names = [name for name, app in get_commands().items() if app.startswith(("league", "ratings"))]

    assert "serve" in names
    assert [name for name in names if not re.search(rf"(`|club-league |manage\.py ){name}\b", DOCS)] == []
