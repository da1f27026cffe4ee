"""Sends a task without keeping the sender waiting, even where Celery runs it in the sender's process."""

import logging
import threading
import time

from celery import Task
from django.conf import settings
from django.db import connections
from kombu.exceptions import OperationalError

logger = logging.getLogger(__name__)

# Set in a web process. A command would exit before its threads had finished.
long_lived = threading.Event()
_under_way: set[tuple[str, int]] = set()


def has_background() -> bool:
    return long_lived.is_set() or bool(settings.REDIS_URL)


def in_background(task: Task, pk: int, *, after: float = 0) -> None:
    """Run `task(pk)` in a worker or, failing that, a thread. With neither, it runs before this returns."""
    if not has_background():
        task.delay(pk)
    elif (task.name, pk) not in _under_way:
        _under_way.add((task.name, pk))
        threading.Thread(target=_send_later, args=(task, pk, after), daemon=True).start()


def send_or_run(task: Task, pk: int) -> None:
    """Hand `task(pk)` to the broker or, if that is down, run it here."""
    try:
        task.delay(pk)
    except OperationalError as error:
        logger.warning("The broker is unreachable (%s), so %s(%s) runs here", error, task.name, pk)
        task.apply((pk,))


def _send_later(task: Task, pk: int, after: float) -> None:
    try:
        time.sleep(after)
        send_or_run(task, pk)
    finally:
        _under_way.discard((task.name, pk))
        connections.close_all()
