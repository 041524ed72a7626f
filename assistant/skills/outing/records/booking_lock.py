"""The one lock that every writer of bookings takes."""

from django.db import connection

_KEY = int.from_bytes(b"outings")


def lock_bookings() -> None:
    """Held until the transaction ends, so what is read after it stays true. Taking it again is harmless.

    A lock for each venue could deadlock: an outing learns which replacements it needs only while it holds
    its first stops. SQLite has one writer at a time already.
    """
    assert connection.in_atomic_block, "the lock would be released at once"
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_xact_lock(%s)", [_KEY])
