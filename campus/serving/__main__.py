"""The server process, which `serve` starts by `exec`: `python -m campus.serving HOST PORT WORKERS`."""

import os
import signal
import sys
import tempfile
from importlib import import_module

import uvicorn

from campus.environment import SERVING

# Longer than a proxy keeps an idle connection, so that the proxy is the one to close it.
KEEP_ALIVE_SECONDS = 75
# Loading a large campus leaves a worker little time to answer its supervisor.
UNRESPONSIVE_SECONDS = 60
STOP_SECONDS = 30
# Service managers allow 1,024, which a rush uses up: each thread keeps SQLite's files open.
OPEN_FILES = 10_240
SHARED_MEMORY = "/dev/shm"


def main(host: str, port: str, workers: str) -> None:
    # uvicorn passes the signal on when it has stopped, which would skip the removal of the folder.
    signal.signal(signal.SIGTERM, lambda *received: sys.exit())
    stop_on_hangup()
    allow_open_files()
    with metrics_folder() as metrics:
        os.environ.update({"PROMETHEUS_MULTIPROC_DIR": metrics, SERVING: "1"})
        uvicorn.run(
            "campus.asgi:application",
            host=host,
            port=int(port),
            workers=int(workers),
            lifespan="on",
            http="campus.serving.protocol:PlainHttp",
            ws="none",
            log_config=import_module(os.environ["DJANGO_SETTINGS_MODULE"]).LOGGING,
            access_log=False,
            proxy_headers=False,  # campus.security.proxy reads them
            server_header=False,
            timeout_keep_alive=KEEP_ALIVE_SECONDS,
            timeout_worker_healthcheck=UNRESPONSIVE_SECONDS,
            timeout_graceful_shutdown=STOP_SECONDS,
        )


def metrics_folder() -> tempfile.TemporaryDirectory[str]:
    """The counts are memory-mapped files. On a full disk, writing one kills the worker with SIGBUS."""
    parent = SHARED_MEMORY if os.access(SHARED_MEMORY, os.W_OK) else None
    return tempfile.TemporaryDirectory(prefix="zhilu-metrics-", dir=parent)


def stop_on_hangup() -> None:
    """Closing the terminal is a clean stop too, except under nohup.

    With several workers, uvicorn takes the signal for itself and restarts them.
    """
    if sys.platform != "win32" and signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:
        signal.signal(signal.SIGHUP, lambda *received: signal.raise_signal(signal.SIGTERM))


def allow_open_files() -> None:
    if sys.platform != "win32":
        import resource

        allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        if 0 < allowed < OPEN_FILES:
            wanted = OPEN_FILES if most == resource.RLIM_INFINITY else min(OPEN_FILES, most)
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, most))


if __name__ == "__main__":
    main(*sys.argv[1:])
