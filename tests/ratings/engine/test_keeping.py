import weakref

from ratings.engine.keeping import latest_only


class Work:
    def __init__(self, name):
        self.name = name


def test_work_is_kept_for_its_version_and_freed_by_the_next():
    kept = latest_only(Work, kept=2)
    first, other = weakref.ref(kept(1, "hills")), kept(1, "debates")
    assert kept(1, "hills") is first() and other.name == "debates"
    assert kept(2, "hills").name == "hills" and first() is None
    assert kept(1, "debates") is other
