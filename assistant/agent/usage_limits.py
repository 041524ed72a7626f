"""Limits on calling the model: a circuit breaker for repeated failures, and each user's daily budget."""

import threading
import time
from collections.abc import Collection, Iterator
from contextlib import contextmanager

from django.conf import settings
from django.db import connection

from assistant.agent.failures import ModelFailed, Reason
from spaces.context import Context
from spaces.runtime.short_writes import short_write

_SPEND = (
    'INSERT INTO assistant_modelusage AS used ("user", day, calls) VALUES (%s, %s, 1) ON CONFLICT ("user")'
    " DO UPDATE SET calls = CASE WHEN used.day = excluded.day THEN used.calls + 1 ELSE 1 END,"
    " day = excluded.day WHERE used.calls < %s OR used.day <> excluded.day"
)


class Breaker:
    """A circuit breaker. Each worker counts failures by itself, so it depends on no shared service."""

    def __init__(self) -> None:
        self._failures = 0
        self._rests_until = 0.0
        self._lock = threading.Lock()

    @contextmanager
    def guarding(self, excused: Collection[Reason]) -> Iterator[None]:
        """Wraps one turn's model calls. After the cool-down, one turn tries the model and others skip it.

        An `excused` failure says nothing of the model's health, so the next turn may try it.
        """
        with self._lock:
            if time.monotonic() < self._rests_until:
                raise ModelFailed(Reason.RESTING)
            self._rest_if_failing()
        try:
            yield
        except ModelFailed as failure:
            with self._lock:
                if failure.reason in excused:
                    self._rests_until = 0.0
                else:
                    self._failures += 1
                    self._rest_if_failing()
            raise
        with self._lock:
            self._failures, self._rests_until = 0, 0.0

    def _rest_if_failing(self) -> None:
        if self._failures >= settings.LLM_FAILURES_BEFORE_REST:
            self._rests_until = time.monotonic() + settings.LLM_REST_SECONDS


breaker = Breaker()


@short_write()
def spend_call(context: Context) -> None:
    """Counts one model call, in one statement so that workers cannot overspend. Raises ModelFailed."""
    caller, today = context.caller, context.now.date()
    budget = int(settings.LLM_DAILY_CALLS * (settings.SERVICE_RATE_FACTOR if caller.is_service else 1))
    if not budget:
        raise ModelFailed(Reason.BUDGET)
    with connection.cursor() as cursor:
        cursor.execute(_SPEND, [caller.user, connection.ops.adapt_datefield_value(today), budget])
        if not cursor.rowcount:
            raise ModelFailed(Reason.BUDGET)
