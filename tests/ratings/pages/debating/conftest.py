import pytest

from tests.support.debates import make_circuit


@pytest.fixture
def circuit(db):
    return make_circuit()
