import os
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=50)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def real_data():
    """The folder of real results, which is not part of the project."""
    folder = os.environ.get("LEAGUE_REAL_DATA")
    if not folder:
        pytest.skip("LEAGUE_REAL_DATA is not set")
    return Path(folder)
