import gzip
import re
import shutil
import stat
import threading

import pytest
from django.core.management import CommandError, call_command
from django.db import connection

from league.backup import archive, saving
from league.backup.tables import own_tables
from league.models import Club, League
from tests.league.backup import sample
from tests.league.backup.keep import CHECK, FILL, KEPT, this_version
from tests.support.site import ROOT


@pytest.fixture
def backup(transactional_db, tmp_path, settings):
    settings.BACKUP_DIR = tmp_path / "shelf"
    sample.fill()
    call_command("backup", tmp_path / "site.backup")
    return tmp_path / "site.backup"


def edited(old, new):
    def edit(data):
        assert old in gzip.decompress(data)
        return gzip.compress(gzip.decompress(data).replace(old, new, 1))

    return edit


def without_table(name):
    table = rb'{"name":"%b".*\n(\[.*\n)*' % name.encode()
    return lambda data: gzip.compress(re.sub(table, b"", gzip.decompress(data)))


def test_backup_is_private(backup):
    assert stat.S_IMODE(backup.stat().st_mode) == 0o600


def test_backup_never_replaces_another_kind_of_file(backup, tmp_path):
    (tmp_path / "results.csv").write_text("name,time")
    call_command("backup", backup)

    with pytest.raises(CommandError, match="not a backup"):
        call_command("backup", tmp_path / "results.csv")
    assert (tmp_path / "results.csv").read_text() == "name,time"


def test_backup_that_fails_leaves_the_earlier_one(backup, monkeypatch):
    def full(descriptor):
        raise OSError(28, "No space left on device")

    before = backup.read_bytes()
    League.objects.update(name="Renamed")
    monkeypatch.setattr("os.fsync", full)

    with pytest.raises(CommandError, match="No space left"):
        call_command("backup", backup)
    assert backup.read_bytes() == before
    assert list(backup.parent.iterdir()) == [backup]


def test_backup_of_an_empty_site_is_refused(db, tmp_path):
    with pytest.raises(CommandError, match="nothing to back up"):
        call_command("backup", tmp_path / "site.backup")


def test_backup_shows_one_moment_and_blocks_no_writer(backup, monkeypatch):
    def write():
        Club.objects.create(league=League.objects.get(), name="Latecomers", key="late", slug="late")
        connection.close()

    def write_then_save(*arguments, save=archive.write):
        writer = threading.Thread(target=write)
        writer.start()
        writer.join()
        save(*arguments)

    monkeypatch.setattr(archive, "write", write_then_save)
    saving.save(backup)

    assert Club.objects.filter(name="Latecomers").exists()
    assert b"Latecomers" not in gzip.decompress(backup.read_bytes())


def test_restore_over_data_must_be_asked_for(backup):
    League.objects.update(name="Renamed")

    with pytest.raises(CommandError, match="--replace"):
        call_command("restore", backup)
    assert League.objects.get().name == "Renamed"


def test_restore_with_replace_first_saves_what_it_replaces(backup, settings):
    League.objects.create(name="Made later", slug="later")

    call_command("restore", backup, "--replace")

    sample.check()
    [saved] = settings.BACKUP_DIR.glob("before-restore-*")
    assert b"Made later" in gzip.decompress(saved.read_bytes())


def test_restore_keeps_every_index_and_constraint(backup):
    def constraints():
        with connection.cursor() as cursor:
            return {table: connection.introspection.get_constraints(cursor, table) for table in own_tables()}

    before = constraints()

    call_command("restore", backup, "--replace")

    assert "rated_once_per_contest" in before["league_result"]
    assert constraints() == before


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda data: b"", "not a Club League backup"),
        (lambda data: b"name,time\n", "not a Club League backup"),
        (lambda data: gzip.compress(b"[1]\n"), "not a Club League backup"),
        (lambda data: data[:-200], "damaged"),
        (lambda data: data[:-4], "damaged"),
        (lambda data: data[:-8] + bytes([data[-8] ^ 1]) + data[-7:], "damaged"),
        (edited(b'"version":1', b'"version":2'), "newer version"),
        (edited(b'"migrations":[', b'"migrations":[["league","9999_later"],'), "newer version"),
        # These are found only after the tables have been dropped.
        (edited(b'{"end":true}\n', b""), "damaged"),
        (edited(b'"name":"league_upload"', b'"name":"league_other"'), "league_other"),
        (edited(b'"name":"league_result"', b'"name":"league_event"'), "league_event"),
        (edited(b'"Fell Road Climbs"', b"null"), "restore failed"),
        (without_table("league_competitor"), "restore failed"),
    ],
)
def test_restore_of_a_bad_file_changes_nothing(backup, damage, message):
    backup.write_bytes(damage(backup.read_bytes()))

    with pytest.raises(CommandError, match=message):
        call_command("restore", backup, "--replace")
    sample.check()


@pytest.mark.parametrize(("source", "target"), [("sqlite", "postgresql"), ("postgresql", "sqlite")])
def test_restore_moves_a_site_between_databases(make_site, tmp_path, source, target):
    old, new = make_site(source, LEAGUE_TIME_ZONE="Asia/Tokyo"), make_site(target)
    old.run("migrate")
    old.python(FILL)

    old.run("backup", tmp_path / "site.backup")
    new.run("restore", tmp_path / "site.backup")

    new.python(CHECK)


def test_kept_backups_include_this_version():
    assert this_version().exists(), "Run: python -m tests.league.backup.keep"


@pytest.mark.parametrize("kept", sorted(KEPT.glob("*.backup")), ids=lambda path: path.stem)
def test_kept_backup_restores(transactional_db, kept):
    call_command("restore", kept)

    sample.check()


LATER_MIGRATION = """
from django.db import migrations, models

def shout(apps, schema_editor):
    apps.get_model("league", "League").objects.update(name=models.functions.Upper("name"))

class Migration(migrations.Migration):
    dependencies = [("league", "{last}")]
    operations = [
        migrations.AddField("league", "motto", models.TextField(null=True)),
        migrations.AddField("result", "lap", models.IntegerField(null=True)),
        migrations.RunPython(shout),
    ]
"""


def add_later_migration(site):
    folder = shutil.copytree(ROOT / "league/migrations", site.folder / "later_migrations")
    last = max(folder.glob("0*.py")).stem
    (folder / "9999_later.py").write_text(LATER_MIGRATION.format(last=last))
    (site.folder / "later.py").write_text(
        "from league.site.settings import *\nMIGRATION_MODULES = {'league': 'later_migrations'}"
    )
    site.env.update(DJANGO_SETTINGS_MODULE="later", PYTHONPATH=f"{ROOT}:{site.folder}")


def test_backup_before_a_migration_restores_through_that_migration(site):
    site.run("migrate")
    site.python(FILL)
    site.run("migrate")
    assert not (site.data_dir / "backups").exists()
    add_later_migration(site)

    site.run("migrate")
    [saved] = (site.data_dir / "backups").glob("before-migration-*")
    assert b"motto" not in gzip.decompress(saved.read_bytes())
    site.run("restore", saved, "--replace")

    assert site.python(f"{CHECK}; print(sample.League.objects.get())") == "FELL ROAD CLIMBS"
