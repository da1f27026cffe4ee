"""Work that a process keeps between requests. What is kept is shared between them, so never change it."""

from collections.abc import Callable, Hashable
from functools import lru_cache, wraps
from typing import Any, Concatenate

from league.models import League

type Work[**P, T] = Callable[Concatenate[League, P], T]


def latest_only[T](work: Callable[..., T], *, kept: int) -> Callable[..., T]:
    """`work`, with a version before its arguments. A new version replaces the old, whose memory is freed."""
    slot_for: Callable[..., dict[Hashable, T]] = lru_cache(kept)(lambda *_args, **_named: {})

    def at_version(version: Hashable, /, *args: Any, **named: Any) -> T:
        slot = slot_for(*args, **named)
        try:
            return slot[version]
        except KeyError:
            slot.clear()
        return slot.setdefault(version, work(*args, **named))

    return at_version


def once_per_version[**P, T](*, kept: int) -> Callable[[Work[P, T]], Work[P, T]]:
    """Keeps what `work(league, ...)` gives until the results or the ratings change.

    The league must have been read in the same snapshot, as a page's is.
    """

    def decorate(work: Work[P, T]) -> Work[P, T]:
        at_version = latest_only(work, kept=kept)

        @wraps(work)
        def current(league: League, /, *args: P.args, **named: P.kwargs) -> T:
            state = getattr(league, "rating_state", None)
            # Revision numbers repeat after a restore.
            version = league.revision, league.changed_at, state and state.rated_at
            return at_version(version, league, *args, **named)

        return current

    return decorate
