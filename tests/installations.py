"""Installations of their own, which tests drive by real commands as an operator would."""

import os
import subprocess
import sys
import uuid
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlsplit

import psycopg

from tests.needs import need

POSTGRES_URL = os.environ.get("ZHILU_TEST_POSTGRES_URL")
ROOT = Path(__file__).parent.parent


def zhilu(home, database, *arguments, fails=False, checkout=ROOT):
    settings = {
        "ZHILU_HOME": str(home),
        "DATABASE_URL": database,
        "DJANGO_SETTINGS_MODULE": "campus.settings",
        "PYTHONPATH": str(checkout),
    }
    command = [sys.executable, checkout / "manage.py", *arguments]
    result = subprocess.run(command, env=os.environ | settings, cwd=home, capture_output=True, text=True)
    assert bool(result.returncode) == fails, result.stderr
    return result.stderr if fails else result.stdout


def shell(home, database, code, checkout=ROOT):
    # Django's shell would otherwise hide the script's own names from its functions.
    return zhilu(home, database, "shell", "--no-imports", "-c", f"exec({code!r}, {{}})", checkout=checkout)


def commands(home, database, *each):
    """Runs them in one process, since starting takes longer than most commands."""
    code = f"from django.core.management import call_command\nfor one in {each!r}: call_command(*one)"
    return shell(home, database, code)


def need_postgres():
    need(POSTGRES_URL, "a PostgreSQL at ZHILU_TEST_POSTGRES_URL; .ci/with-services starts one")


@contextmanager
def empty_postgres():
    need_postgres()
    name = f"installation_{uuid.uuid4().hex}"
    with psycopg.connect(POSTGRES_URL, autocommit=True) as server:
        server.execute(f"CREATE DATABASE {name}")
        server.execute(f"ALTER DATABASE {name} SET timezone = 'Asia/Shanghai'")
        yield urlsplit(POSTGRES_URL)._replace(path=f"/{name}").geturl()
        server.execute(f"DROP DATABASE {name} WITH (FORCE)")
