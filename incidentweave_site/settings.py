from pathlib import Path

from incidentweave import __version__
from incidentweave_site import environment
from incidentweave_site.data_folder import QUEUE_FILE, open_data_folder

DATA_FOLDER, _folder_key = open_data_folder(with_database=not environment.database_url())
SECRET_KEY = environment.secret_key() or _folder_key

# A wheel carries templates/ and static/ inside this package; a checkout has them beside it.
_PACKAGE = Path(__file__).resolve().parent
ASSETS = _PACKAGE if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent

DEBUG = False
PUBLIC_URL = environment.public_url()
PROXY_ADDRESS = environment.proxy_address()
ALLOWED_HOSTS = environment.allowed_hosts(PUBLIC_URL)
if PUBLIC_URL:
    CSRF_TRUSTED_ORIGINS = [PUBLIC_URL.geturl()]
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = True
    SECURE_SSL_HOST = PUBLIC_URL.netloc
    SECURE_REDIRECT_EXEMPT = ["^healthz$"]
    SECURE_HSTS_SECONDS = 365 * 24 * 3600
    # These ask for HSTS on every subdomain, which may hold other people's sites.
    SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]

INSTALLED_APPS = [
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django.forms",
    "django_htmx",
    "drf_spectacular",
    "rest_framework",
    "template_partials",
    "workspace",
    "annotation",
    "threading_app",
    "calibration",
    "exchange",
    "incidentweave_site",
]
MIDDLEWARE = [
    "csp.middleware.CSPMiddleware",  # first, so that static files have the policy too
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "workspace.middleware.PageRequestMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "workspace.middleware.SignInRequiredMiddleware",
    "workspace.middleware.ThrottleMiddleware",
]
ROOT_URLCONF = "incidentweave_site.urls"
WSGI_APPLICATION = "incidentweave_site.wsgi.application"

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
            ],
            "builtins": [
                "django.contrib.humanize.templatetags.humanize",
                "django.templatetags.static",
                "template_partials.templatetags.partials",
                "workspace.templatetags.display",
            ],
        },
    }
]
FORM_RENDERER = "workspace.forms.FormRenderer"

STATIC_URL = "/static/"
STATICFILES_DIRS = [ASSETS / "static"]
WHITENOISE_USE_FINDERS = True
WHITENOISE_MAX_AGE = 0  # File names carry no hash, so browsers must check for a new release.

DATABASES = {"default": environment.database(DATA_FOLDER)}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
JOB_QUEUE_FILE = DATA_FOLDER / QUEUE_FILE
CACHES = {
    "default": {"BACKEND": "django.core.cache.backends.locmem.LocMemCache"},
    "attempts": {
        "BACKEND": "django.core.cache.backends.db.DatabaseCache",
        "LOCATION": "workspace_attemptcount",
        "OPTIONS": {"MAX_ENTRIES": 10**9},  # or a flood of attempts would push out live counts
    },
}

AUTH_USER_MODEL = "workspace.User"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
LOGIN_URL = "sign_in"
LOGIN_REDIRECT_URL = "projects"
LOGOUT_REDIRECT_URL = "sign_in"
# Cookies ignore the port, so Django's usual names would clash with other sites on localhost.
SESSION_COOKIE_NAME = "incidentweave_session"
CSRF_COOKIE_NAME = "incidentweave_csrf"
CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": ["'self'"],
        "img-src": ["'self'", "blob:"],  # for turning a drawing into a PNG
        "object-src": ["'none'"],
        "base-uri": ["'none'"],
        "form-action": ["'self'"],
        "frame-ancestors": ["'none'"],
    }
}
DATA_UPLOAD_MAX_NUMBER_FILES = 1000

TIME_ZONE = "UTC"
USE_I18N = False
LANGUAGE_CODE = "en-gb"  # for dates such as 4 Mar 2024

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": [
        "workspace.api.authentication.PersonalTokenAuthentication",
        "rest_framework.authentication.SessionAuthentication",
    ],
    "DEFAULT_PERMISSION_CLASSES": ["rest_framework.permissions.IsAuthenticated"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_PARSER_CLASSES": ["workspace.api.parsers.StorableJSONParser"],
    "DEFAULT_METADATA_CLASS": None,  # No OPTIONS: the schema describes the routes.
    "DEFAULT_PAGINATION_CLASS": "workspace.api.conventions.Paging",
    "DEFAULT_SCHEMA_CLASS": "drf_spectacular.openapi.AutoSchema",
    "EXCEPTION_HANDLER": "workspace.api.conventions.handle_exception",
}
SPECTACULAR_SETTINGS = {
    "TITLE": "Incidentweave",
    "DESCRIPTION": "Import news, annotate it, thread it into incidents and score the result.",
    "VERSION": __version__,
    "SERVE_INCLUDE_SCHEMA": False,
    "COMPONENT_SPLIT_REQUEST": True,
    "ENUM_NAME_OVERRIDES": {
        "NetworkKindEnum": "annotation.models.NetworkKind",
        "DecisionKindEnum": "annotation.serializers.DECISION_KINDS",
        "StudyStateEnum": "calibration.models.StudyState",
        "StateEnum": "workspace.models.JobState",
        "SystemEnum": "threading_app.api.serializers.SYSTEM_NAMES",
    },
}

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "{asctime} {levelname} {message}", "style": "{"}},
    "filters": {"outages": {"()": "workspace.outages.OutageFilter"}},
    "handlers": {
        "console": {"class": "logging.StreamHandler", "formatter": "plain", "filters": ["outages"]}
    },
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {"django": {"level": "ERROR"}, "waitress.queue": {"level": "ERROR"}},
}
