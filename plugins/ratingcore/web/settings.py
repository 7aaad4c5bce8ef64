"""Django's settings for one home."""

import os
from datetime import timedelta
from typing import Any
from urllib.parse import urlsplit

import django
from django.conf import settings
from django.core.management import call_command
from django.core.management.utils import get_random_secret_key

from ratingcore.api import Office
from ratingcore.clock import ZURICH
from ratingcore.errors import RefusalError
from ratingcore.explanation.words import LANGUAGES
from ratingcore.home import Home
from ratingcore.warehouse import formats
from ratingcore.web.limits import LOCKOUT_MINUTES, LOGIN_TRIES, MOST_PASTED_BYTES


def set_up(home: Home, url: str | None = None, host: str = "127.0.0.1") -> None:
    """`url` is the address that people use, if a proxy stands in front."""
    formats.require_known(home)
    home.web_office.mkdir(mode=0o700, parents=True, exist_ok=True)
    settings.configure(**settings_for(home, url))
    settings.ALLOWED_HOSTS.append(host)
    django.setup()
    call_command("migrate", verbosity=0, skip_checks=True)


def office() -> Office:
    return Office(settings.HOME)


def settings_for(home: Home, url: str | None) -> dict[str, Any]:
    address = urlsplit(url or "")
    if url and (
        address.scheme not in ("http", "https") or not address.hostname or address.path.strip("/")
    ):
        raise RefusalError(
            f"{url} is no address of a site.\nWrite it as in https://ratings.example.org"
        )
    is_secure = address.scheme == "https"
    validators = ("UserAttributeSimilarity", "MinimumLength", "CommonPassword", "NumericPassword")
    return {
        "HOME": home,
        "OFFICE_URL": url and url.rstrip("/"),
        "SECRET_KEY": _secret_key(home),
        "ALLOWED_HOSTS": ["127.0.0.1", "localhost", "[::1]", *filter(None, [address.hostname])],
        "CSRF_TRUSTED_ORIGINS": [f"{address.scheme}://{address.netloc}"] if url else [],
        "ROOT_URLCONF": "ratingcore.web.urls",
        "INSTALLED_APPS": [
            "django.contrib.auth",
            "django.contrib.contenttypes",
            "django.contrib.sessions",
            "django.contrib.messages",
            "axes",
            "ratingcore.web",
        ],
        "MIDDLEWARE": [
            "django.middleware.security.SecurityMiddleware",
            "django.contrib.sessions.middleware.SessionMiddleware",
            "django.middleware.locale.LocaleMiddleware",
            "django.middleware.common.CommonMiddleware",
            "django.contrib.auth.middleware.AuthenticationMiddleware",
            "django.contrib.messages.middleware.MessageMiddleware",
            "ratingcore.web.guards.Guards",
            "django.middleware.csrf.CsrfViewMiddleware",
            "django.contrib.auth.middleware.LoginRequiredMiddleware",
            "django.middleware.clickjacking.XFrameOptionsMiddleware",
            "axes.middleware.AxesMiddleware",
        ],
        "TEMPLATES": [
            {
                "BACKEND": "django.template.backends.jinja2.Jinja2",
                "OPTIONS": {"environment": "ratingcore.web.templating.web_environment"},
            }
        ],
        "DATABASES": {
            "default": {
                "ENGINE": "django.db.backends.sqlite3",
                "NAME": str(home.accounts),
                # Writers take turns, so receipts are numbered in the order of their files.
                "OPTIONS": {"transaction_mode": "IMMEDIATE", "timeout": 60},
            }
        },
        "DEFAULT_AUTO_FIELD": "django.db.models.BigAutoField",
        "AUTH_USER_MODEL": "web.Account",
        "AUTHENTICATION_BACKENDS": [
            "axes.backends.AxesStandaloneBackend",
            "django.contrib.auth.backends.ModelBackend",
        ],
        "AUTH_PASSWORD_VALIDATORS": [
            {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
            | ({"OPTIONS": {"min_length": 10}} if name == "MinimumLength" else {})
            for name in validators
        ],
        "PASSWORD_RESET_TIMEOUT": timedelta(days=7).total_seconds(),
        "LOGIN_URL": "login",
        "LOGIN_REDIRECT_URL": "start",
        "LOGOUT_REDIRECT_URL": "login",
        "AXES_FAILURE_LIMIT": LOGIN_TRIES,
        "AXES_COOLOFF_TIME": timedelta(minutes=LOCKOUT_MINUTES),
        "AXES_LOCKOUT_PARAMETERS": [["username", "ip_address"]],
        "AXES_RESET_ON_SUCCESS": True,
        "AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT": False,
        "AXES_DISABLE_ACCESS_LOG": True,
        "AXES_USERNAME_CALLABLE": "ratingcore.web.views.login.tried_name",
        "AXES_LOCKOUT_CALLABLE": "ratingcore.web.views.login.locked_out",
        "CSRF_FAILURE_VIEW": "ratingcore.web.guards.stale_form",
        # Cookies go by host, and Airflow may be on the same one.
        "SESSION_COOKIE_NAME": "ratingcore_session",
        "CSRF_COOKIE_NAME": "ratingcore_csrf",
        "SESSION_COOKIE_SECURE": is_secure,
        "CSRF_COOKIE_SECURE": is_secure,
        "SECURE_HSTS_SECONDS": 365 * 24 * 3600 * is_secure,
        "DATA_UPLOAD_MAX_MEMORY_SIZE": 4 * MOST_PASTED_BYTES,
        "DATA_UPLOAD_MAX_NUMBER_FILES": 1,
        "DATA_UPLOAD_MAX_NUMBER_FIELDS": 5000,
        "LANGUAGE_CODE": "en",
        "LANGUAGES": list(LANGUAGES.items()),
        "LANGUAGE_COOKIE_AGE": 365 * 24 * 3600,
        "TIME_ZONE": ZURICH.key,
        "LOGGING": {
            "version": 1,
            "disable_existing_loggers": False,
            "handlers": {"errors": {"class": "logging.StreamHandler", "level": "ERROR"}},
            "loggers": {
                name: {"handlers": ["errors"], "propagate": False}
                for name in ("django", "axes", "waitress", "ratingcore")
            },
        },
    }


def _secret_key(home: Home) -> str:
    path = home.web_office / "secret_key"
    if not path.exists() or not path.stat().st_size:
        with os.fdopen(os.open(path, os.O_WRONLY | os.O_CREAT, 0o600), "w") as file:
            file.write(get_random_secret_key())
    return path.read_text(encoding="utf-8")
