"""Granian ends idle threads. Each one's lasting connection would stay open until PostgreSQL had no more."""

import threading
from typing import Any

_this_thread = threading.local()


class _Closer:
    def __init__(self, driver_connection: Any) -> None:
        self.driver_connection = driver_connection

    def __del__(self) -> None:
        self.driver_connection.close()


def close_with_thread(connection: Any, **_: Any) -> None:
    _this_thread.closer = _Closer(connection.connection)
