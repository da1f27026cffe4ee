import os
import time

import pytest
from django.core.management import CommandError, call_command

from league.backup import shelf
from league.models import League


@pytest.fixture
def folder(db, settings, tmp_path):
    settings.BACKUP_DIR = tmp_path / "backups"
    League.objects.create(name="Fell Road Climbs", slug="fell-road")
    return settings.BACKUP_DIR


@pytest.mark.parametrize(("hours_ago", "count"), [(23, 1), (25, 2), (-1000, 2)])
def test_scheduled_backup_is_taken_only_when_due(folder, hours_ago, count):
    shelf.take_if_due()
    [first] = folder.iterdir()
    os.utime(first, (0, time.time() - hours_ago * 3600))

    shelf.take_if_due()

    assert len(list(folder.iterdir())) == count


def test_scheduled_backups_can_be_turned_off(folder, settings):
    settings.BACKUP_HOURS = 0
    shelf.take_if_due()
    assert not folder.exists()


def test_retention_drops_only_the_oldest_of_the_same_kind(folder, settings):
    settings.BACKUP_KEEP = 2
    folder.mkdir()
    kept = {"scheduled-2020-02.backup", "before-migration-2019.backup", "mine.backup"}
    for name in [*kept, "scheduled-2020-01.backup", ".scheduled-2020.backup.abc.partial"]:
        (folder / name).touch()
        os.utime(folder / name, (0, 0))

    shelf.take_if_due()

    names = {path.name for path in folder.iterdir()}
    assert kept < names
    assert len(names) == len(kept) + 1


def test_empty_site_takes_no_backup(folder):
    League.objects.all().delete()
    shelf.take_if_due()
    assert not folder.exists()


def test_migration_waits_for_a_backup_that_works(folder):
    folder.write_text("a file where the folder should be")

    with pytest.raises(CommandError, match="Nothing was migrated"):
        call_command("migrate", "league", "zero", verbosity=0)
    assert League.objects.count() == 1
