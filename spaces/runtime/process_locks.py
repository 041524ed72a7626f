"""Locks that all workers share. They need no transaction and die with their process, so none goes stale."""

import threading
import zlib
from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from django.core.files import locks
from django.db import connection


class ProcessLock:
    def __init__(self, name: str) -> None:
        self._name = name
        # A worker's threads queue here, so that only one of them holds a connection while it waits.
        self._threads = threading.Lock()

    @contextmanager
    def held(self) -> Iterator[None]:
        with self._threads:
            if connection.vendor == "postgresql":
                key = zlib.crc32(f"zhilu:{self._name}".encode())
                with connection.cursor() as cursor:
                    cursor.execute("SELECT pg_advisory_lock(%s)", [key])
                    try:
                        yield
                    finally:
                        cursor.execute("SELECT pg_advisory_unlock(%s)", [key])
            else:
                with (settings.ZHILU_HOME / f"{self._name}.lock").open("ab") as file:
                    locks.lock(file, locks.LOCK_EX)
                    yield
