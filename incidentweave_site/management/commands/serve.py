import gc
import signal
import socket
import sys
import threading
import webbrowser
from argparse import ArgumentParser
from contextlib import nullcontext, suppress
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.core.wsgi import get_wsgi_application
from django.db import connection
from django.urls import reverse
from waitress.server import create_server

from exchange.archive.manifest import MAX_BYTES
from incidentweave_site.database import prepare_database
from incidentweave_site.worker_process import WorkerProcess
from workspace.invitations import invite_first_owner

EVERY_ADDRESS = ("0.0.0.0", "::")


class Command(BaseCommand):
    help = "Start the site and a job worker. Ctrl-C or TERM stops both."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="default: this machine only")
        parser.add_argument("--port", type=int, default=8000, help="0 picks a free one")
        parser.add_argument("--no-browser", action="store_true", help="do not open a browser")
        parser.add_argument("--no-worker", action="store_true", help="leave jobs to `worker`")

    def handle(
        self, *args: str, host: str, port: int, no_browser: bool, no_worker: bool, **options: Any
    ) -> None:
        for stop in (signal.SIGINT, signal.SIGTERM):
            signal.signal(stop, signal.default_int_handler)
        with suppress(KeyboardInterrupt), _listen(host, port) as listener:
            prepare_database()
            name = f"[{host}]" if ":" in host else host
            # On every address, people reach the site by names that cannot be known here.
            if not settings.PUBLIC_URL:
                settings.ALLOWED_HOSTS.append("*" if host in EVERY_ADDRESS else name)
            server = create_server(
                get_wsgi_application(),
                sockets=[listener],
                threads=8,
                connection_limit=1000,
                asyncore_use_poll=True,
                max_request_body_size=MAX_BYTES + 2**20,
                **(_behind_a_proxy() if settings.PUBLIC_URL else {}),
            )
            name = "localhost" if host in EVERY_ADDRESS else name
            address = self._announce(f"http://{name}:{listener.getsockname()[1]}")
            if not no_browser and sys.stdout.isatty():
                threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
            gc.freeze()  # Else each full collection walks all that was imported, and stalls pages.
            # A save that holds the write lock waits this long behind a page, after each query.
            sys.setswitchinterval(0.001)
            with nullcontext() if no_worker else WorkerProcess():
                server.run()

    def _announce(self, site: str) -> str:
        """Say where the site is, and return the page to start on."""
        self.stdout.write(f"Incidentweave is at {site}/ (Ctrl-C stops it).")
        self.stdout.write(f"Its data is in {_home_of_data()}")
        if settings.PUBLIC_URL:
            site = settings.PUBLIC_URL.geturl()
            self.stdout.write(f"People reach it at {site}/")
        if token := invite_first_owner():
            site += reverse("set_up", args=[token])
            self.stdout.write(f"\nOpen this one-time link to make the first account:\n\n  {site}\n")
        self.stdout.flush()
        return site


def _behind_a_proxy() -> dict[str, Any]:
    """Only the proxy is believed about who is asking, and whether they use TLS."""
    return {
        "trusted_proxy": settings.PROXY_ADDRESS,
        "trusted_proxy_headers": "x-forwarded-for x-forwarded-proto",
    }


def _home_of_data() -> str:
    if connection.vendor == "sqlite":
        return str(settings.DATA_FOLDER)
    return f"the PostgreSQL database {connection.settings_dict['NAME']}"


def _listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family)
    except (OSError, OverflowError) as error:
        raise CommandError(f"Cannot listen: {error}. Try another --port or --host.") from None
