import errno

import pytest
from django.contrib.auth.models import User
from django.db import OperationalError


@pytest.mark.parametrize(
    ("fault", "status", "words"),
    [
        (OperationalError("database is locked"), 503, "busy or out of reach"),
        (OperationalError("database or disk is full"), 503, "disk is full"),
        (
            OperationalError("wrote only 4096 of 8192 bytes\nHINT: Check free disk space."),
            503,
            "disk is full",
        ),
        (OSError(errno.ENOSPC, "No space left on device"), 503, "disk is full"),
        (OSError(errno.ENOENT, "No such file or directory"), 500, "Something went wrong"),
    ],
)
def test_any_screen_explains_a_storage_fault(client, admin_user, monkeypatch, fault, status, words):
    def fail(*args, **options):
        raise fault

    monkeypatch.setattr(User, "save", fail)
    client.raise_request_exception = False

    response = client.post("/admin/login/", {"username": "admin", "password": "password"})

    assert (response.status_code, words in response.text) == (status, True)
