import os
from typing import Any

from django.conf import settings
from django.core.wsgi import get_wsgi_application
from granian.utils.proxies import wrap_wsgi_with_proxy_headers

from league.site import chores

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "league.site.settings")

application: Any = get_wsgi_application()
if settings.TRUSTED_PROXIES:
    application = wrap_wsgi_with_proxy_headers(application, settings.TRUSTED_PROXIES)


def start() -> Any:
    """What each of `serve`'s web processes runs first."""
    chores.start()
    return application
