"""Django's settings. Reading them touches no file, so `review` needs no data folder."""

from pathlib import Path
from urllib.parse import urlsplit

from django.utils.functional import lazy

from classroom.project.environment import Environment, secret_key
from classroom.project.static_files import static_url

_environment = Environment.read()
_package = Path(__file__).resolve().parents[1]
# A wheel carries docs/, templates/ and static/ inside the package, and a checkout beside it.
_assets = _package if (_package / "templates").is_dir() else _package.parent

DATA_HOME = _environment.home
REDIS_URL = _environment.redis_url
PUBLIC_URL = _environment.public_url
COMPUTER_PAUSE = _environment.computer_pause
RETENTION_DAYS = _environment.retention_days
IS_DEMO = _environment.is_demo

DEBUG = False
SECRET_KEY = lazy(secret_key, str)(DATA_HOME)
# A laptop's address changes, so any is allowed. Sockets check their origin by themselves.
ALLOWED_HOSTS = ["*"]
if PUBLIC_URL:
    ALLOWED_HOSTS = [urlsplit(PUBLIC_URL).hostname or "", "localhost", "127.0.0.1", "[::1]"]
    CSRF_TRUSTED_ORIGINS = [PUBLIC_URL]
if PUBLIC_URL.startswith("https:"):
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_SSL_REDIRECT = True
    SECURE_SSL_HOST = urlsplit(PUBLIC_URL).netloc
    SECURE_REDIRECT_EXEMPT = ["^healthz$"]
    SECURE_HSTS_SECONDS = 365 * 24 * 60 * 60
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True
# Cookies ignore ports, so Django's own names would clash with another site on the same laptop.
SESSION_COOKIE_NAME = "sumsleuth_demo_session" if IS_DEMO else "sumsleuth_session"
SESSION_ENGINE = "classroom.access.sessions"
CSRF_COOKIE_NAME = "sumsleuth_csrf"
CSRF_FAILURE_VIEW = "classroom.pages.errors.form_refused"

INSTALLED_APPS = [
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "games",
    "classroom",
    "analytics",
]
MIDDLEWARE = [
    "classroom.pages.middleware.proxy_hop",
    "django.middleware.security.SecurityMiddleware",
    # Against BREACH it pads each page at random, and SameSite keeps our cookies from other sites.
    "django.middleware.gzip.GZipMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "classroom.pages.middleware.page_headers",
    "classroom.pages.middleware.note_visits",
    "classroom.pages.middleware.browser_time_zone",
    "classroom.pages.middleware.nobody_for_health",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "classroom.pages.middleware.keep_newer_session",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "classroom.pages.middleware.readers_language",
    # Every view is for teachers unless it says otherwise.
    "classroom.pages.middleware.LoginRequired",
    "django.contrib.messages.middleware.MessageMiddleware",
    "classroom.substitutes.middleware.SubstitutesLimits",
    "classroom.pages.middleware.BackToArchivedClass",
]
ROOT_URLCONF = "classroom.project.urls"
ASGI_APPLICATION = "classroom.project.asgi.application"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [_assets / "templates"],
        "OPTIONS": {
            "context_processors": [
                "classroom.pages.middleware.demo",
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
        },
    }
]
DOCS_ROOT = _assets / "docs"
STATIC_ROOT = _assets / "static"
STATIC_URL = lazy(static_url, str)(STATIC_ROOT)

DATABASES = {"default": _environment.database}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
if REDIS_URL:
    CHANNEL_LAYERS = {
        "default": {
            # The default Redis layer drops messages without a word when a channel is full.
            "BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer",
            "CONFIG": {"hosts": [REDIS_URL], "prefix": "sumsleuth"},
        }
    }

AUTH_USER_MODEL = "classroom.Teacher"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
PASSWORD_RESET_TIMEOUT = 24 * 60 * 60
LOGIN_URL = "login"
LOGIN_REDIRECT_URL = "classes"
LOGOUT_REDIRECT_URL = "login"

LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English"), ("es", "Español")]
FORMAT_MODULE_PATH = "classroom.project.formats"
USE_TZ = True
TIME_ZONE = "UTC"

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "plain": {
            "class": "classroom.project.logs.DiscreetFormatter",
            "format": "%(asctime)s %(levelname)s %(name)s: %(message)s",
        }
    },
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    # Its warnings quote addresses, and those can hold a code or an invitation.
    "loggers": {"django": {"level": "ERROR"}},
}
