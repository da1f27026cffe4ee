import gc
import weakref

from league.site.garbage import OBJECTS_AFTER_A_REQUEST, collect_after_request


class Page:
    def __init__(self, cells):
        self.cells = [[self] for _ in range(cells)]


def test_pages_are_freed_after_a_request_once_they_have_piled_up():
    gc.collect()
    small = weakref.ref(Page(10))
    collect_after_request()
    assert small() is not None

    large = weakref.ref(Page(2 * OBJECTS_AFTER_A_REQUEST))
    assert large() is not None
    collect_after_request()
    assert (small(), large()) == (None, None)
