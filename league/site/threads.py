"""Granian ends idle threads. Each one's lasting connection would stay open until PostgreSQL had no more.

A living thread closes them, because calling a database driver while a thread is being torn down can crash.
"""

import threading
import time
import weakref
from typing import Any

PAUSE_SECONDS = 2

_this_thread = threading.local()
_opened: dict[weakref.ref[_Life], Any] = {}


class _Life:
    """Lasts until its thread ends or connects again."""


def close_with_thread(connection: Any, **_: Any) -> None:
    _this_thread.life = _Life()
    _opened[weakref.ref(_this_thread.life)] = connection.connection


def close_abandoned_connections() -> None:
    while True:
        time.sleep(PAUSE_SECONDS)
        for life in list(_opened):
            if life() is None:
                _opened.pop(life).close()
