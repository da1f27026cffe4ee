import pytest


@pytest.fixture
def queued_site(make_site, redis_server):
    """A site that sends its ratings to a worker, through Redis."""
    return make_site(REDIS_URL=redis_server.url)
