import os
from typing import Any

from celery import Celery, signals

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "league.site.settings")

app = Celery("club-league")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks()


@signals.worker_ready.connect
def catch_up(**_: Any) -> None:
    """Do at once whatever fell due while there was no worker."""
    for entry in app.conf.beat_schedule.values():
        app.send_task(entry["task"])
