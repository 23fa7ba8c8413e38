import os
import tempfile

# Set before the real settings load, so that no test can touch the user's own data.
_scratch = tempfile.TemporaryDirectory()
os.environ["INCIDENTWEAVE_DATA"] = _scratch.name
os.environ["DATABASE_URL"] = os.environ.get("TEST_DATABASE_URL", "")

from incidentweave_site.settings import *  # noqa: E402, F403

ALLOWED_HOSTS = ["testserver"]
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
WHITENOISE_AUTOREFRESH = True  # spares each test client a scan of static/
if not os.environ["DATABASE_URL"]:  # pytest-django knows only Django's own SQLite backend by name.
    DATABASES["default"]["TEST"] = {"NAME": ":memory:"}  # noqa: F405
