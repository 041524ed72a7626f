import logging
from pathlib import Path
from tempfile import TemporaryFile, gettempdir

from django.conf import settings
from django.core.cache import cache
from django.db import connection
from django.http import HttpRequest, JsonResponse

from campus.serving.warming import warm
from spaces import snapshot
from spaces.api.errors import RETRY_AFTER_SECONDS, error_body

logger = logging.getLogger(__name__)

PROBE_BYTES = 2**18  # more than a chat turn or a saved form writes


def alive(request: HttpRequest) -> JsonResponse:
    return JsonResponse({"status": "ok"})


def ready(request: HttpRequest) -> JsonResponse:
    """A worker that started while the database was away warms up here."""
    probes = (
        # First, since SQLite may fail for want of space too.
        ("The disk is full or cannot be written to.", _write_to_disks),
        ("The database does not answer.", warm),
        ("The database does not answer.", snapshot.current),
        ("The broker does not answer.", lambda: cache.get("ready")),
    )
    for failure, probe in probes:
        try:
            probe()
        except Exception as error:
            logger.warning("Not ready. %s %s", failure, error)
            body = error_body("unavailable", failure)
            return JsonResponse(body, status=503, headers={"Retry-After": str(RETRY_AFTER_SECONDS)})
    return JsonResponse({"status": "ok"})


def _write_to_disks() -> None:
    """A count of free blocks would miss a quota, a lack of inodes and a disk that has turned read-only."""
    folders = {settings.ZHILU_HOME, Path(gettempdir())}  # large request bodies are buffered in temp files
    if connection.vendor == "sqlite":
        folders.add(Path(connection.settings_dict["NAME"]).parent)
    for folder in folders:
        with TemporaryFile(dir=folder) as file:
            file.write(bytes(PROBE_BYTES))
