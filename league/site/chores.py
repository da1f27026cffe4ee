"""What a web process does besides answering requests."""

import logging
import multiprocessing
import os
import threading
import time
from collections.abc import Callable
from functools import partial

from django.conf import settings
from django.db import connections

from league.site.celery import app
from league.site.threads import close_abandoned_connections

logger = logging.getLogger(__name__)


def start() -> None:
    app.loader.import_default_modules()
    _start_thread(_end_with_supervisor)
    _start_thread(close_abandoned_connections)
    for entry in settings.CELERY_BEAT_SCHEDULE.values():
        # With Redis, beat keeps the schedule from here on.
        once = partial(_run, entry["task"])
        _start_thread(once if settings.REDIS_URL else partial(_repeat, once, entry["schedule"]))


def _start_thread(work: Callable[[], None]) -> None:
    threading.Thread(target=work, daemon=True).start()


def _repeat(work: Callable[[], None], seconds: float) -> None:
    while True:
        work()
        time.sleep(seconds)


def _run(task: str) -> None:
    try:
        app.tasks[task].delay()
    except Exception:
        logger.exception("%s failed, and will be tried again", task)
    finally:
        connections.close_all()


def _end_with_supervisor() -> None:
    """Left behind by a killed supervisor, this process would hold the port against the next one."""
    if supervisor := multiprocessing.parent_process():
        supervisor.join()
        os._exit(1)
