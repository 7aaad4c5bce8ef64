"""A mail server and a StatsD server on loopback, and Airflow's settings that lead to them."""

import json
import socket
from contextlib import contextmanager, suppress
from email import message_from_bytes, policy

from aiosmtpd.controller import Controller

from tests.operations.airflow_api import free_port


class Mailbox(list):
    async def handle_DATA(self, server, session, envelope):  # noqa: N802
        mail = message_from_bytes(envelope.content, policy=policy.default)
        self.append((envelope.rcpt_tos, mail["subject"], mail.get_body().get_content()))
        return "250 OK"


@contextmanager
def mail_server():
    """The mails as they come, and the settings that docs/operations.md gives."""
    mails, port = Mailbox(), free_port()
    server = Controller(mails, hostname="127.0.0.1", port=port, server_hostname="localhost")
    arguments = {
        "to": "oncall@example.org",
        "subject": "{{ headline }}",
        "html_content": "<pre>{{ details | e }}</pre>",
    }
    plain = "disable_tls=true&disable_ssl=true&from_email=ratings%40example.org"
    server.start()
    try:
        yield (
            mails,
            {
                "RATINGCORE_NOTIFIER": "airflow.providers.smtp.notifications.smtp.SmtpNotifier",
                "RATINGCORE_NOTIFIER_ARGUMENTS": json.dumps(arguments),
                "AIRFLOW_CONN_SMTP_DEFAULT": f"smtp://127.0.0.1:{port}?{plain}",
            },
        )
    finally:
        server.stop()


@contextmanager
def statsd_server():
    """A function that gives what has come, and the settings."""
    with socket.socket(type=socket.SOCK_DGRAM) as server:
        server.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1 << 22)
        server.bind(("127.0.0.1", 0))
        server.setblocking(False)

        def received():
            lines = []
            with suppress(BlockingIOError):
                while True:
                    lines.append(server.recv(4096).decode())
            return lines

        yield (
            received,
            {
                "AIRFLOW__METRICS__STATSD_ON": "true",
                "AIRFLOW__METRICS__STATSD_HOST": "127.0.0.1",
                "AIRFLOW__METRICS__STATSD_PORT": str(server.getsockname()[1]),
                "AIRFLOW__METRICS__METRICS_ALLOW_LIST": "^ratingcore",
            },
        )
