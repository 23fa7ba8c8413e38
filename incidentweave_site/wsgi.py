"""For WSGI servers other than the one in `serve`."""

import os

from django.core.wsgi import get_wsgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "incidentweave_site.settings")
application = get_wsgi_application()

from incidentweave_site.database import prepare_database  # noqa: E402  # It needs the models.

prepare_database()
