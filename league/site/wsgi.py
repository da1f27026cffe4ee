import os
import sys
from typing import Any

from django.conf import settings
from django.core.signals import request_finished
from django.core.wsgi import get_wsgi_application
from django.db.backends.signals import connection_created
from granian.utils.proxies import wrap_wsgi_with_proxy_headers

from league.site import background, chores
from league.site.garbage import collect_after_request
from league.site.threads import close_with_thread

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "league.site.settings")

if settings.SERVING and str(settings.DATABASES["default"]["ENGINE"]).endswith("sqlite3"):
    # django-tables2 would load PostgreSQL's driver, which takes 9 MB, merely because it is installed.
    sys.modules["psycopg"] = None  # type: ignore[assignment]

application: Any = get_wsgi_application()
background.long_lived.set()
if settings.TRUSTED_PROXIES:
    application = wrap_wsgi_with_proxy_headers(application, settings.TRUSTED_PROXIES)


def start() -> Any:
    """What each of `serve`'s web processes runs first."""
    connection_created.connect(close_with_thread)
    request_finished.connect(collect_after_request)
    chores.start()
    return application
