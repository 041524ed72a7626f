"""The jobs that web workers run at intervals, so that they need neither Celery nor cron.

Every worker waits for every job. The one whose update of the job's row succeeds runs it.
"""

import logging
import threading
import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from datetime import timedelta

from django.conf import settings
from django.db import DatabaseError, connection
from django.utils import timezone

from assistant.skills.travel.records.notices import send_overdue
from campus.expiry import purge_expired
from campus.models import ScheduledJob
from navigation.checks.runs import run_check
from navigation.models import CheckRun

logger = logging.getLogger(__name__)

# Poll this often: timers pause while a laptop sleeps, and an outage should not skip a whole interval.
LONGEST_WAIT_SECONDS = 60
# Of the check's interval: how late Celery may be with it, and how often a web worker looks.
CELERY_GRACE = 0.25


@dataclass(frozen=True)
class Job:
    name: str
    interval_seconds: float
    run: Callable[[], object]
    first_wait_seconds: float = 0


def scheduled_jobs() -> list[Job]:
    jobs = [
        Job("purge-expired", settings.PURGE_INTERVAL_SECONDS, _purge),
        Job("resend-mail", settings.MAIL_RETRY_SECONDS, send_overdue),
    ]
    if settings.REDIS_URL:
        # The first wait lets a beat and a worker that start with the server go first.
        grace = settings.CHECK_INTERVAL_SECONDS * CELERY_GRACE
        jobs.append(Job("check-pois-if-missed", grace, _check_pois_if_missed, first_wait_seconds=grace))
    else:
        jobs.append(Job("check-pois", settings.CHECK_INTERVAL_SECONDS, _check_pois))
    return [job for job in jobs if job.interval_seconds]


def _purge() -> None:
    logger.info("Purged what had expired", extra={"fields": {"purged": purge_expired()}})


def _check_pois() -> None:
    run_check(CheckRun.Trigger.SCHEDULE)


def _check_pois_if_missed() -> None:
    due = timezone.now() - timedelta(seconds=settings.CHECK_INTERVAL_SECONDS * (1 + CELERY_GRACE))
    if not CheckRun.objects.filter(trigger=CheckRun.Trigger.SCHEDULE, started_at__gte=due).exists():
        logger.warning(
            "Celery has not run the scheduled check, so this web worker does. "
            "REDIS_URL is set: are `celery -A campus beat` and `celery -A campus worker` running?"
        )
        _check_pois()


class Schedule:
    """A thread for each job, so that a mail server that hangs does not hold up the check."""

    def __init__(self, jobs: Iterable[Job]) -> None:
        self._stopping = threading.Event()
        self._threads = [
            threading.Thread(target=self._repeat, args=[job], name=job.name, daemon=True) for job in jobs
        ]

    def start(self) -> None:
        for thread in self._threads:
            thread.start()

    def stop(self, seconds: float) -> None:
        """Waits that long for running jobs. Each is safe to cut short."""
        self._stopping.set()
        deadline = time.monotonic() + seconds
        for thread in self._threads:
            thread.join(max(deadline - time.monotonic(), 0))

    def _repeat(self, job: Job) -> None:
        wait = job.first_wait_seconds
        while not self._stopping.wait(min(wait, LONGEST_WAIT_SECONDS)):
            wait = job.interval_seconds
            try:
                wait = run_if_due(job)
            except DatabaseError as error:
                logger.warning("The job %s waits, since the database does not answer: %s", job.name, error)
            except Exception:
                logger.exception("The job %s failed, and runs again at its next turn", job.name)
            finally:
                connection.close()


def run_if_due(job: Job) -> float:
    """How many seconds to wait before asking again."""
    now, interval = timezone.now(), timedelta(seconds=job.interval_seconds)
    last = ScheduledJob.objects.get_or_create(name=job.name)[0].started_at
    # A start that lies far ahead was stored by a clock that has since been put right.
    if last and abs(now - last) < interval:
        return (last + interval - now).total_seconds()
    if ScheduledJob.objects.filter(name=job.name, started_at=last).update(started_at=now):
        job.run()
    return max((now + interval - timezone.now()).total_seconds(), 0)
