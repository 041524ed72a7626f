"""What every request gets, through Django or through /mcp: an id, a count, a time and a log line."""

import logging
import random
import re
from contextvars import ContextVar
from functools import lru_cache

from prometheus_client import Counter, Histogram

logger = logging.getLogger(__name__)

HEADER = "X-Request-ID"
request_id = ContextVar("request_id", default="")

_SANE_ID = re.compile(r"[A-Za-z0-9][A-Za-z0-9._:=-]{0,63}")
# Prometheus keeps a time series for each label value, so labels come from a fixed set, never from the caller.
_METHODS = frozenset({"GET", "HEAD", "POST", "PUT", "DELETE", "OPTIONS"})
_BUCKETS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 15)

_requests = Counter("zhilu_http_requests", "Requests answered.", ["route", "method", "status"])
_seconds = Histogram(
    "zhilu_http_request_duration_seconds", "Time until the response starts.", ["route"], buckets=_BUCKETS
)


def begin(offered_id: str) -> str:
    """The id is left in place afterwards: Django logs a failure, and a stream runs, past the middleware."""
    chosen = offered_id if _SANE_ID.fullmatch(offered_id) else f"{random.getrandbits(128):032x}"
    request_id.set(chosen)
    return chosen


def finish(route: str, method: str, status: int, seconds: float) -> None:
    """`route` is the pattern that matched. The address itself may hold a signature or a user's words."""
    method = method if method in _METHODS else "OTHER"
    requests, times = _series(route, method, status)
    requests.inc()
    times.observe(seconds)
    if logger.isEnabledFor(logging.INFO):
        fields = {"method": method, "route": route, "status": status, "ms": round(seconds * 1000, 2)}
        logger.info("%s %s %s", method, route, status, extra={"fields": fields})


@lru_cache(maxsize=4096)
def _series(route: str, method: str, status: int) -> tuple[Counter, Histogram]:
    return _requests.labels(route, method, status), _seconds.labels(route)
