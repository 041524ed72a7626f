import gc
import os
import socket
import threading
import time
from datetime import datetime
from functools import cache
from io import StringIO
from pathlib import Path

import pytest
import uvicorn
from django.contrib.auth.models import Group, User
from django.core.management import call_command
from django.test import Client
from django.utils import timezone
from rest_framework.test import APIClient

from assistant.agent import client as model_client
from assistant.agent import usage_limits
from assistant.conversations import take_turn
from navigation.search import visits
from spaces.access import counters
from spaces.access.roles import Caller
from spaces.access.staff import ADMINISTRATOR
from spaces.access.tokens import issue_token
from spaces.context import Context
from spaces.models import KeptBuilding, Role, Space
from spaces.runtime import tallies
from spaces.tables.files.sources import ImportOptions, SourceFile
from spaces.tables.importing import import_files, import_paths
from tests.model_server import ModelServer
from tests.reuse.stored_rows import load_once, remember_migrated

pytest_plugins = ["tests.reuse.held_rows", "tests.reuse.kept_snapshots", "tests.second_pass"]

ROOT = Path(__file__).parent.parent


def local(now):
    """Takes a datetime or an ISO local time."""
    now = datetime.fromisoformat(now) if isinstance(now, str) else now
    return timezone.make_aware(now) if now and timezone.is_naive(now) else now


def imported(report):
    assert not report.faults, "\n".join(map(str, report.faults))
    return report


def load_files(*paths):
    """Imports files that many tests share, and gives the report."""
    return load_once(paths, lambda: imported(import_paths(list(paths))))


def pytest_collection_finish():
    gc.freeze()  # or every full collection visits all the libraries and tests


@pytest.fixture(scope="session")
def django_db_setup(django_db_setup, django_db_blocker):
    with django_db_blocker.unblock():
        remember_migrated()


@pytest.fixture
def isolation():
    """For what every test patches, so that `monkeypatch` tells the tests that patch something themselves."""
    with pytest.MonkeyPatch.context() as patch:
        yield patch


@pytest.fixture(autouse=True)
def no_counts_wait_from_other_tests(isolation):
    for tally in tallies._tallies:
        tally.waiting.clear()
    isolation.setattr(visits, "_memory", visits._Memory())


@pytest.fixture(autouse=True)
def no_requests_counted_in_other_tests(isolation):
    isolation.setattr(counters, "_file", cache(lambda file: counters._FileCounters(":memory:")))


@pytest.fixture(autouse=True)
def no_other_model(isolation):
    """Fails a test that reaches for any model but a scripted one, before it connects."""
    connect, strangers = model_client._client, []

    def guarded(url, *arguments):
        if url not in ModelServer.running:
            strangers.append(url)
            raise ConnectionRefusedError(url)
        return connect(url, *arguments)

    isolation.setattr(model_client, "_client", guarded)
    isolation.setattr(usage_limits, "breaker", usage_limits.Breaker())
    yield strangers
    assert not strangers, "a test reached for a real model"


@pytest.fixture
def model(settings):
    """A scripted model on loopback that gets every turn. See `ModelServer.script`."""
    with ModelServer() as server:
        settings.LLM_BASE_URL, settings.LLM_MODEL, settings.LLM_MODE = server.url, "scripted", "llm"
        settings.LLM_API_KEY = "sk-for-the-server-only"
        yield server


@pytest.fixture
def example_campus(db):
    return load_files(ROOT / "tests/examples/campus")


@pytest.fixture
def demo_campus(db):
    return load_files(ROOT / "fixtures/demo")


@pytest.fixture
def whole_demo(db):
    """What `load_demo` stores: the campus and every skill's data."""
    load_once("load_demo", lambda: call_command("load_demo", stdout=StringIO()))


@pytest.fixture
def try_tables(db):
    """Imports tables given as CSV text and returns the report, faults and all."""

    def run(*, dry_run=False, prune=False, **tables):
        texts = {
            name: "\n".join(line.strip() for line in text.strip().splitlines())
            for name, text in tables.items()
        }
        files = [SourceFile(f"{name}.csv", text.encode()) for name, text in texts.items()]
        return import_files(files, ImportOptions(dry_run=dry_run, prune=prune))

    return run


@pytest.fixture
def load_tables(try_tables):
    return lambda **tables: imported(try_tables(**tables))


@pytest.fixture
def load_tables_once(load_tables):
    """For a fixture whose tables many tests share."""
    return lambda **tables: load_once(repr(tables), lambda: load_tables(**tables))


@pytest.fixture
def context(db):
    return lambda role="teacher", now=None: Context.of(Caller("tester", role), local(now))


@pytest.fixture
def api(db):
    def client(role="teacher", user="tester", **token_options):
        client = APIClient()
        client.default_format = "json"
        token = issue_token(Role.objects.get(code=role), user, **token_options)
        client.credentials(HTTP_AUTHORIZATION=f"Bearer {token}")
        return client

    return client


class Chat:
    def __init__(self, role="teacher", user="tester"):
        self.caller = Caller(user, role)
        self.conversation_id = ""

    def say(self, text, now=None):
        response = take_turn(Context.of(self.caller, local(now)), text, self.conversation_id)
        self.conversation_id = response["conversation_id"]
        return response


@pytest.fixture
def chat(db):
    return Chat


@pytest.fixture(scope="session")
def sample_data():
    folder = Path(os.environ.get("ZHILU_SAMPLE_DATA", ROOT.parent / "shared/data"))
    if not folder.is_dir():
        pytest.skip(f"no sample data at {folder}; set ZHILU_SAMPLE_DATA")
    return folder


@pytest.fixture
def staff(db):
    """A client signed in to the admin, with its account as `.user`."""

    def sign_in(group=ADMINISTRATOR, buildings=(), name=None):
        user = User.objects.create_user(
            name or f"staff-{User.objects.count()}", password="staff", is_staff=True
        )
        user.groups.add(Group.objects.get(name=group))
        for building in buildings:
            KeptBuilding.objects.create(user=user, building=Space.objects.get(type="building", name=building))
        client = Client()
        client.force_login(user)
        client.user = user
        return client

    return sign_in


@pytest.fixture
def server(transactional_db, settings):
    """The address of the real ASGI application, served from a thread on the test database."""
    from campus.asgi import application

    with socket.create_server(("127.0.0.1", 0)) as listener:
        settings.PUBLIC_URL = f"http://127.0.0.1:{listener.getsockname()[1]}"
        running = uvicorn.Server(uvicorn.Config(application, log_config=None, timeout_graceful_shutdown=5))
        thread = threading.Thread(target=running.run, args=([listener],))
        thread.start()
        while thread.is_alive() and not running.started:
            time.sleep(0.01)
        yield settings.PUBLIC_URL
        running.should_exit = True
        thread.join()
