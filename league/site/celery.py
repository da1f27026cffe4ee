import os
from typing import Any

from celery import Celery, signals

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "league.site.settings")
# Celery ignores what the checks find, and on SQLite they would wait for any long write to end.
os.environ.setdefault("CELERY_SKIP_CHECKS", "1")

app = Celery("club-league")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks()


@signals.worker_ready.connect
def catch_up(**_: Any) -> None:
    """Do at once whatever fell due while there was no worker."""
    for entry in app.conf.beat_schedule.values():
        app.send_task(entry["task"])
