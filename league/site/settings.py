"""Every setting, read from the environment. With none set, the site runs on SQLite with no other service."""

from datetime import timedelta
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from django.core.exceptions import ImproperlyConfigured
from django.utils.csp import CSP

from league.importing.limits import MAX_SHEETS, MAX_UPLOAD_BYTES
from league.site.environment import DEMO, SERVING, Environment, database, log_level, mail, time_zone
from league.site.files import lasting_secret
from league.site.garbage import collect_seldom

env = Environment()
collect_seldom()

# Folders

ROOT = Path(__file__).resolve().parents[2]
if (ROOT / "club_league_assets").exists():
    ASSETS = ROOT / "club_league_assets"
    _default_data_dir = Path(env.str("XDG_DATA_HOME", default="~/.local/share")) / "club-league"
else:
    ASSETS = ROOT
    _default_data_dir = ROOT / "data"

DATA_DIR = Path(env.str("LEAGUE_DATA_DIR", default=str(_default_data_dir))).expanduser().resolve()
try:
    DATA_DIR.mkdir(mode=0o700, parents=True, exist_ok=True)
    if DEMO:
        DATA_DIR /= "demo"
        DATA_DIR.mkdir(mode=0o700, exist_ok=True)
    SECRET_KEY = env.ENVIRON.get("LEAGUE_SECRET_KEY") or lasting_secret(DATA_DIR / "secret-key")
except OSError as error:
    raise ImproperlyConfigured(
        f"The data folder {DATA_DIR} cannot be used: {error.strerror}. Set LEAGUE_DATA_DIR to one you own."
    ) from error

BACKUP_DIR = Path(env.str("LEAGUE_BACKUP_DIR", default=str(DATA_DIR / "backups"))).expanduser().resolve()
BACKUP_HOURS = env.float("LEAGUE_BACKUP_HOURS", default=0 if DEMO else 24)
BACKUP_KEEP = env.int("LEAGUE_BACKUP_KEEP", default=30)

# Address and security

DEBUG = env.bool("LEAGUE_DEBUG", default=False)
SITE_URL = env.str("LEAGUE_URL", default="").rstrip("/")
LOOPBACK = ["localhost", "127.0.0.1", "::1"]
_hostname = urlsplit(SITE_URL).hostname or "localhost"
PUBLIC = _hostname not in LOOPBACK
_host, *_loopback_hosts = (f"[{name}]" if ":" in name else name for name in (_hostname, *LOOPBACK))
TLS = SITE_URL.startswith("https://")

ALLOWED_HOSTS = ["*"] if DEMO else [_host, *_loopback_hosts]
CSRF_TRUSTED_ORIGINS = [SITE_URL] if "://" in SITE_URL else []
# Only these may say who the visitor is. `serve` has no TLS of its own, so an https site has a proxy.
TRUSTED_PROXIES = env.list("LEAGUE_PROXIES", default=["127.0.0.1", "::1"] if TLS else [])
WEB_PROCESSES = env.int("LEAGUE_WEB_PROCESSES", default=1)

SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = TLS
SECURE_REDIRECT_EXEMPT = [r"^health/?$"]
SECURE_HSTS_SECONDS = 365 * 24 * 3600 if TLS else 0
# HSTS for subdomains and browsers' preload lists would bind the club's other sites too.
SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]
if not PUBLIC and not TLS:
    # A site that answers only to its own machine has no use for TLS.
    SILENCED_SYSTEM_CHECKS += ["security.W004", "security.W008", "security.W012", "security.W016"]

X_FRAME_OPTIONS = "DENY"
SECURE_CSP = {
    "default-src": [CSP.SELF],
    "script-src": [CSP.SELF],
    "style-src": [CSP.SELF],
    "img-src": [CSP.SELF, "data:"],
    "object-src": [CSP.NONE],
    "base-uri": [CSP.NONE],
    "form-action": [CSP.SELF],
    "frame-ancestors": [CSP.NONE],
}

# Leaves room for pasted cells to grow when encoded, and for a form to explain a file just over the limit.
DATA_UPLOAD_MAX_MEMORY_SIZE = 2 * MAX_UPLOAD_BYTES
DATA_UPLOAD_MAX_NUMBER_FILES = MAX_SHEETS
DATA_UPLOAD_MAX_NUMBER_FIELDS = 50_000

# Signing in

AUTHENTICATION_BACKENDS = ["axes.backends.AxesStandaloneBackend", "django.contrib.auth.backends.ModelBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("UserAttributeSimilarity", "MinimumLength", "CommonPassword", "NumericPassword")
]
LOGIN_URL = "admin:login"
LOGIN_REDIRECT_URL = "admin:index"
PASSWORD_RESET_TIMEOUT = 3 * 3600

AXES_FAILURE_LIMIT = 5
AXES_COOLOFF_TIME = timedelta(minutes=15)
# By name and address together, so that a stranger's guesses never lock the organiser out.
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_RESET_ON_SUCCESS = True
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = False
AXES_LOCKOUT_TEMPLATE = "site/locked_out.html"
AXES_DISABLE_ACCESS_LOG = True
AXES_ENABLE_ADMIN = False

MAIL_CONFIGURED = "EMAIL_URL" in env.ENVIRON
if MAIL_CONFIGURED:
    MAILERS = {"default": {"OPTIONS": env.get_value("EMAIL_URL", cast=mail)}}
DEFAULT_FROM_EMAIL = env.str("LEAGUE_EMAIL_FROM", default=f"league@{_host}")

# Django

INSTALLED_APPS = [
    "league",
    "league.site",
    "ratings",
    "league.admin.apps.DeskConfig",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "axes",
    "django_filters",
    "django_tables2",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "django.middleware.csp.ContentSecurityPolicyMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "league.site.middleware.refuse_huge_requests",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "axes.middleware.AxesMiddleware",
]
ROOT_URLCONF = "league.site.urls"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ]
        },
    }
]

USE_I18N = True
LANGUAGE_CODE = env.str("LEAGUE_LANGUAGE", default="en-gb")
LOCALE_PATHS = [DATA_DIR / "locale"]
TIME_ZONE = env.get_value("LEAGUE_TIME_ZONE", cast=time_zone, default="UTC")

STATIC_URL = "/static/"
STATICFILES_DIRS = [ASSETS / "static"]
# `serve` collects and compresses the files as it starts. Anything else reads them where they are.
WHITENOISE_USE_FINDERS = WHITENOISE_AUTOREFRESH = not SERVING
if SERVING:
    STATIC_ROOT = DATA_DIR / "static"
    STORAGES = {"staticfiles": {"BACKEND": "league.site.storage.StaticFiles"}}

# Database and cache

_database: dict[str, Any] = {"ENGINE": "django.db.backends.sqlite3", "NAME": DATA_DIR / "league.sqlite3"}
if "DATABASE_URL" in env.ENVIRON:
    _database = env.get_value("DATABASE_URL", cast=database)
elif not _database["NAME"].exists():
    _database["NAME"].touch(mode=0o600)
if _database["ENGINE"].endswith("sqlite3"):
    _database["OPTIONS"] = {
        "transaction_mode": "IMMEDIATE",
        "timeout": 60,
        "cached_statements": 32,  # each thread keeps its own, and the default 128 costs megabytes
        "init_command": (
            "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA secure_delete=ON;"
            "PRAGMA journal_size_limit=16777216"
        ),
    }
else:
    _database["OPTIONS"] = {"connect_timeout": 5, **_database.get("OPTIONS", {})}
DATABASES = {"default": {**_database, "CONN_MAX_AGE": None, "CONN_HEALTH_CHECKS": True}}

# Pages are keyed on revisions, so processes need not share a cache and reading never needs Redis.
CACHES = {
    "default": {
        "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
        "TIMEOUT": None,
        "OPTIONS": {"MAX_ENTRIES": 300},
    }
}

# Background work

REDIS_URL = env.str("REDIS_URL", default="")
SWEEP_SECONDS = env.float("LEAGUE_SWEEP_SECONDS", default=30)

CELERY_BROKER_URL = REDIS_URL or "memory://localhost/"
CELERY_TASK_ALWAYS_EAGER = not REDIS_URL
CELERY_TASK_IGNORE_RESULT = True
CELERY_TASK_ACKS_LATE = True
CELERY_TASK_REJECT_ON_WORKER_LOST = True
CELERY_WORKER_PREFETCH_MULTIPLIER = 1
CELERY_WORKER_CANCEL_LONG_RUNNING_TASKS_ON_CONNECTION_LOSS = False
CELERY_WORKER_HIJACK_ROOT_LOGGER = False
# A sender gives up within about a second, since the sweep makes good a lost message. A worker never does.
CELERY_TASK_PUBLISH_RETRY_POLICY = {"max_retries": 0}
CELERY_BROKER_TRANSPORT_OPTIONS = {"socket_connect_timeout": 1, "socket_timeout": 1, "max_retries": 0}
CELERY_BROKER_CONNECTION_RETRY_ON_STARTUP = True
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
CELERY_BEAT_SCHEDULE_FILENAME = str(DATA_DIR / "beat-schedule")
# Without Redis, `serve` keeps this schedule itself.
CELERY_BEAT_SCHEDULE: dict[str, dict[str, Any]] = {
    "sweep": {"task": "ratings.tasks.sweep_stale_leagues", "schedule": SWEEP_SECONDS},
    "backup": {"task": "league.site.tasks.back_up_if_due", "schedule": 10 * SWEEP_SECONDS},
}

_log_level = env.get_value("LEAGUE_LOG_LEVEL", cast=log_level, default="WARNING" if DEMO else "INFO")
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "{asctime} {levelname} {name}: {message}", "style": "{"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "WARNING"},
        # Pages not found go unlogged: the address of someone hidden or erased holds their name.
        "django.request": {"level": "ERROR"},
        "league": {"level": _log_level},
        "ratings": {"level": _log_level},
    },
}
