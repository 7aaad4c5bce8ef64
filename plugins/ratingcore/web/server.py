"""Serves the web office with waitress."""

import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from django.conf import settings
from django.core.wsgi import get_wsgi_application
from filelock import FileLock, Timeout
from waitress.server import create_server

from ratingcore.errors import BusyError, RefusalError
from ratingcore.intake.limits import MB
from ratingcore.orchestration.client import Airflow
from ratingcore.web import background, limits, outbox
from ratingcore.web.settings import office

THREADS = 24


@contextmanager
def serving(host: str, port: int, airflow: Airflow | None = None) -> Iterator[int]:
    """Django must be set up. Gives the port, which the system chooses if it is 0."""
    home = office().home
    with ExitStack() as stack:
        try:
            stack.enter_context(FileLock(home.web_office / ".lock", timeout=0))
        except Timeout as error:
            raise BusyError(f"A web office is open already for {home.root}.") from error
        try:
            server = create_server(
                get_wsgi_application(),
                host=host,
                port=port,
                threads=THREADS,
                ident="ratingcore",
                url_scheme="https" if settings.SESSION_COOKIE_SECURE else "http",
                max_request_body_size=limits.MOST_TABLE_BYTES + 10 * MB,
            )
        except (OSError, ValueError) as error:
            raise RefusalError(
                f"Port {port} of {host} cannot be used: {error}.\nName another with --port."
            ) from error
        stack.callback(server.close)
        outbox.catch_up()
        stack.enter_context(background.working(airflow))
        threading.Thread(target=server.run, daemon=True).start()
        yield int(getattr(server, "effective_port", port))
