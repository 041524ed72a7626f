import threading
from datetime import timedelta

import pytest
from django.db.models import QuerySet
from django.utils import timezone

from campus.models import ScheduledJob
from campus.schedule import Job, Schedule, run_if_due, scheduled_jobs
from navigation.checks.status import check_status, open_findings
from navigation.models import CheckRun
from spaces.models import Space

HOUR = 3600


@pytest.fixture
def runs():
    return []


@pytest.fixture
def job(db, runs):
    return Job("job", HOUR, lambda: runs.append(threading.current_thread()))


def names():
    return {job.name for job in scheduled_jobs()}


@pytest.mark.parametrize(("minutes_ago", "is_due"), [(59, False), (61, True), (-1, False), (-600, True)])
def test_a_job_is_due_an_interval_after_any_worker_started_it(job, runs, minutes_ago, is_due):
    ScheduledJob.objects.create(name=job.name, started_at=timezone.now() - timedelta(minutes=minutes_ago))
    wait = run_if_due(job)
    assert len(runs) == is_due
    assert wait == pytest.approx(HOUR if is_due else HOUR - 60 * minutes_ago, abs=30)


@pytest.mark.parametrize("has_run", [False, True])
def test_of_two_workers_that_find_it_due_one_runs_it(job, runs, monkeypatch, has_run):
    if has_run:
        ScheduledJob.objects.create(name=job.name, started_at=timezone.now() - timedelta(hours=2))
    update = QuerySet.update

    def let_the_other_go_first(rows, **values):
        monkeypatch.setattr(QuerySet, "update", update)
        run_if_due(job)
        return update(rows, **values)

    monkeypatch.setattr(QuerySet, "update", let_the_other_go_first)
    run_if_due(job)
    assert len(runs) == 1


def test_without_redis_the_check_finds_a_planted_fault(example_campus):
    room = Space.objects.get(room_number="302")
    room.map_poi_id = "planted"
    room.save()
    for job in scheduled_jobs():
        run_if_due(job)
    assert open_findings().get(severity="error").map_poi_id == "planted"
    assert check_status().is_schedule_running


def test_with_redis_the_check_is_left_to_beat(settings):
    settings.PURGE_INTERVAL_SECONDS = HOUR
    assert names() == {"check-pois", "purge-expired", "resend-mail"}
    settings.REDIS_URL = "redis://unused.invalid"
    assert names() == {"check-pois-if-missed", "purge-expired", "resend-mail"}


@pytest.mark.parametrize(
    ("trigger", "minutes_ago", "is_missed"),
    [(None, 0, True), ("schedule", 5, False), ("schedule", 70, False), ("schedule", 80, True),
     ("button", 5, True)],
)  # fmt: skip
def test_a_check_that_celery_misses_is_run_by_a_web_worker_which_says_so(
    example_campus, settings, caplog, trigger, minutes_ago, is_missed
):
    settings.REDIS_URL, settings.CHECK_INTERVAL_SECONDS = "redis://unused.invalid", HOUR
    if trigger:
        CheckRun.objects.create(trigger=trigger)
        CheckRun.objects.update(started_at=timezone.now() - timedelta(minutes=minutes_ago))
    for job in scheduled_jobs():
        run_if_due(job)
    assert CheckRun.objects.filter(status="succeeded").count() == is_missed
    assert ("celery -A campus beat" in caplog.text) == is_missed
    assert check_status().is_schedule_running


def test_a_job_with_a_first_wait_does_not_run_at_the_start(monkeypatch):
    started, asked = threading.Event(), []
    monkeypatch.setattr("campus.schedule.run_if_due", lambda job: job.run() or HOUR)
    schedule = Schedule(
        [Job("later", HOUR, lambda: asked.append(1), first_wait_seconds=HOUR), Job("now", HOUR, started.set)]
    )
    schedule.start()
    assert started.wait(10)
    schedule.stop(10)
    assert not asked


def test_an_interval_of_zero_turns_a_job_off(settings):
    settings.CHECK_INTERVAL_SECONDS = settings.PURGE_INTERVAL_SECONDS = settings.MAIL_RETRY_SECONDS = 0
    assert not names()
