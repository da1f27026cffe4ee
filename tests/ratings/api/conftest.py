import pytest

from tests.ratings.pages.conftest import hills  # noqa: F401


@pytest.fixture
def get(client, db):
    """The JSON at a path under /api/leagues/, which must answer with `status`."""

    def fetch(path, status=200):
        response = client.get(f"/api/leagues/{path}")
        assert response.status_code == status, response.content
        return response.json()

    return fetch
