import os
import socket
import sys
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

LOOPBACK = "127.0.0.1"
DEFAULT_PORT = 8000


class Command(BaseCommand):
    help = "Runs the production ASGI server."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--host", default=LOOPBACK)
        parser.add_argument("--port", type=int, default=DEFAULT_PORT, metavar="N")
        parser.add_argument("--workers", type=int, default=1, metavar="N")

    def handle(self, *args: Any, host: str, port: int, workers: int, **options: Any) -> None:
        if workers < 1:
            raise CommandError("--workers must be at least 1.")
        if reason := why_not_listen(host, port):
            raise CommandError(f"Cannot listen on {host}:{port}: {reason}.")
        executor = MigrationExecutor(connection)
        if executor.migration_plan(executor.loader.graph.leaf_nodes()):
            raise CommandError("The database is not up to date. Run `zhilu migrate` first.")
        connection.close()
        _claim(host, port)
        os.environ["PUBLIC_URL"] = public_url(host, port)
        self.stdout.write(f"Serving on {host}:{port} as soon as the campus is loaded. Ctrl-C stops it.")
        sys.stdout.flush()
        # A fresh interpreter reads the settings again, now that the local address is known.
        os.execv(sys.executable, [sys.executable, "-m", "campus.serving", host, str(port), str(workers)])


def _claim(host: str, port: int) -> None:
    """Until its workers are warm a server does not listen, so its port still looks free to a second one."""
    if sys.platform != "win32":
        import fcntl

        name = f"serve-{socket.gethostname()}-{host}-{port}.lock"  # hosts may share the folder
        lock = os.open(settings.ZHILU_HOME / name, os.O_CREAT | os.O_RDONLY, 0o644)
        os.set_inheritable(lock, True)  # the server keeps the lock after `exec`
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise CommandError(f"Another `serve` is starting or stopping on {host}:{port}.") from None


def public_url(host: str, port: int) -> str:
    local = LOOPBACK if host in ("0.0.0.0", "::") else f"[{host}]" if ":" in host else host
    return os.environ.get("PUBLIC_URL", "").strip().rstrip("/") or f"http://{local}:{port}"


def why_not_listen(host: str, port: int) -> str | None:
    try:
        socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET).close()
    except (OSError, OverflowError) as error:
        return str(error)
    return None
