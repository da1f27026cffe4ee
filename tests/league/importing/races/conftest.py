import datetime as dt

import pytest

from league.importing import read
from league.importing.draft import ReadOptions, Source


@pytest.fixture(scope="session")
def race(xlsx):
    """Reads CSV text, or a workbook given as {sheet name: rows}. A date is given unless `date=None`."""

    def read_race(content, file="upload", date=dt.date(2025, 5, 14), **options):
        if isinstance(content, str):
            return read("race", [Source(f"{file}.csv", content.encode())], ReadOptions(date=date, **options))
        return read("race", [Source(f"{file}.xlsx", xlsx(content))], ReadOptions(date=date, **options))

    return read_race


@pytest.fixture(scope="session")
def results():
    """The results of a draft that has no problem or open question."""

    def of(draft):
        assert draft.problems == []
        assert draft.open_questions == []
        return [result for event in draft.events for contest in event.contests for result in contest.results]

    return of
