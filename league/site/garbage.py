"""When Python looks for reference cycles: seldom during work, and soon after each request."""

import gc
from typing import Any

# At Python's default of 2,000, looking slows a large import.
OBJECTS_DURING_WORK = 20_000
OBJECTS_AFTER_A_REQUEST = 2000
ROUNDS_BETWEEN_FULL_COLLECTIONS = 100


def collect_seldom() -> None:
    gc.set_threshold(OBJECTS_DURING_WORK)


def collect_after_request(**_: Any) -> None:
    """A rendered page is a cycle, so megabytes of them would otherwise pile up."""
    new_objects, _young_rounds, rounds = gc.get_count()
    if new_objects > OBJECTS_AFTER_A_REQUEST:
        gc.collect(generation=2 if rounds > ROUNDS_BETWEEN_FULL_COLLECTIONS else 1)
