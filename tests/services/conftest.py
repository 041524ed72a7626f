"""Real Celery processes on the test database, whichever kind that is."""

import os
import signal
import subprocess
import sys
from contextlib import suppress
from urllib.parse import urlsplit

import pytest
import redis
from django.db import connection

from tests.navigation.checks.robots import serving
from tests.needs import need

REDIS_URL = os.environ.get("ZHILU_TEST_REDIS_URL")


@pytest.fixture
def robot():
    with serving() as server:
        yield server


@pytest.fixture
def broker(worker_id):
    need(REDIS_URL, "a Redis to spare at ZHILU_TEST_REDIS_URL; .ci/with-services starts one")
    # A database of its own for each pytest-xdist worker, whose ids are gw0, gw1, ….
    number = 0 if worker_id == "master" else int(worker_id.removeprefix("gw"))
    url = urlsplit(REDIS_URL)._replace(path=f"/{number}").geturl()
    with redis.Redis.from_url(url) as client:
        client.flushdb()
    return url


def database_url():
    name = connection.settings_dict["NAME"]
    if connection.vendor == "sqlite":
        return f"sqlite:///{name}"
    return urlsplit(os.environ["DATABASE_URL"])._replace(path=f"/{name}").geturl()


@pytest.fixture
def celery(broker, robot, transactional_db, tmp_path):
    """Starts `celery -A campus …` in a process group of its own. Its output shows when a test fails."""
    started = []

    def start(*arguments, **settings):
        environment = os.environ | {
            "DJANGO_SETTINGS_MODULE": "campus.settings",
            "DATABASE_URL": database_url(),
            "REDIS_URL": broker,
            "CHECK_WEBHOOK_URL": robot.url,
            **settings,
        }
        command = [sys.executable, "-m", "celery", "-A", "campus", *arguments]
        started.append(subprocess.Popen(command, env=environment, cwd=tmp_path, start_new_session=True))
        return started[-1]

    yield start
    for process in started:
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
        process.wait()
