"""The real settings, cut off from any real site that the environment names."""

import atexit
import os
import shutil
import tempfile

for name in list(os.environ):
    ours = name.startswith("LEAGUE_") and not name.startswith(("LEAGUE_REAL_DATA", "LEAGUE_TEST_"))
    if ours or name in {"DATABASE_URL", "REDIS_URL", "EMAIL_URL"} or name.startswith("CELERY_"):
        del os.environ[name]

os.environ["LEAGUE_DATA_DIR"] = tempfile.mkdtemp(prefix="club-league-test-")
atexit.register(shutil.rmtree, os.environ["LEAGUE_DATA_DIR"], ignore_errors=True)

from league.site.settings import *  # noqa: E402, F403
from league.site.settings import DATA_DIR, DATABASES  # noqa: E402

if os.environ.get("LEAGUE_TEST_DATABASE") == "postgresql":
    # conftest.py starts a cluster and fills in its port.
    DATABASES["default"].update(
        ENGINE="django.db.backends.postgresql",
        NAME="postgres",
        USER="postgres",
        HOST=str(DATA_DIR),
        OPTIONS={},
    )
else:
    # A file, as in real use, so that threads have connections and locks of their own.
    DATABASES["default"]["TEST"] = {"NAME": str(DATA_DIR / "test.sqlite3")}
    DATABASES["default"]["OPTIONS"]["init_command"] += "; PRAGMA synchronous=OFF"

# The first is quick. The second reads the passwords in kept backups.
PASSWORD_HASHERS = [f"django.contrib.auth.hashers.{name}PasswordHasher" for name in ("MD5", "PBKDF2")]
