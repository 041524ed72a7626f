"""The move as an operator makes it: real commands, a SQLite file and a new PostgreSQL database."""

import json
import shutil
import sqlite3
from contextlib import closing

import psycopg
import pytest

from tests.installations import empty_postgres, need_postgres, shell, zhilu

USE = r"""
from django.contrib.auth.models import Group, User
from django.core.management import call_command
from django.test import Client
from spaces.models import Desk, KeptBuilding, Role, Space
call_command("migrate")
call_command("load_demo")
user = User.objects.create_user("clerk", password="p", is_staff=True)
user.groups.add(Group.objects.get(name="楼栋编辑"))
KeptBuilding.objects.create(user=user, building=Space.objects.filter(type="building").first())
Client().force_login(user)
Role.objects.get(code="visitor").delete()
Desk.objects.create(name="tab\t, line\n, \\N and 😀")
Desk.objects.create(pk=900, name="deleted").delete()
call_command("issue_token", "--role", "teacher", "--user", "t1")
call_command("ask", "去 302", "从 B2 停车场")
from navigation.checks.runs import run_check
run_check("command")
"""
MIGRATE = "from django.core.management import call_command; call_command('migrate', verbosity=0)"
# Through the models, which the copy knows nothing of.
DUMP = """
import json
from django.apps import apps
dump = {
    model._meta.label: sorted(
        json.dumps(row, default=str, sort_keys=True) for row in model._base_manager.values()
    )
    for model in apps.get_models(include_auto_created=True)
}
print(json.dumps(dump))
"""


@pytest.fixture(scope="module")
def used_home(tmp_path_factory):
    need_postgres()
    home = tmp_path_factory.mktemp("used")
    shell(home, "", USE)
    return home


@pytest.fixture
def home(used_home, tmp_path):
    return shutil.copytree(used_home, tmp_path / "home")


@pytest.fixture
def postgres(home):
    with empty_postgres() as url:
        yield url


def alter(home, script):
    with closing(sqlite3.connect(home / "zhilu.sqlite3")) as database:
        database.executescript(script)


def test_everything_arrives_and_work_goes_on(home, postgres):
    zhilu(home, postgres, "migrate")
    alter(home, "CREATE TABLE later_app (stay bigint); INSERT INTO later_app VALUES (90000000), (NULL)")
    with psycopg.connect(postgres) as database:
        database.execute("CREATE TABLE later_app (stay interval)")

    zhilu(home, postgres, "copy_from_sqlite")

    before, after = (json.loads(shell(home, database, DUMP)) for database in ("", postgres))
    assert before == after
    kept = "auth.User auth.User_groups spaces.Change spaces.Token assistant.Exchange sessions.Session"
    assert all(after[label] for label in kept.split())
    with psycopg.connect(postgres) as database:
        assert set(database.execute("SELECT stay::text FROM later_app")) == {("00:01:30",), (None,)}
    new_id = shell(home, postgres, "from spaces.models import Desk; print(Desk.objects.create(name='n').pk)")
    assert new_id.strip() == "901"
    assert "在地图中打开" in zhilu(home, postgres, "ask", "B2 停车场到 302")
    assert "in use already" in zhilu(home, postgres, "copy_from_sqlite", fails=True)


def test_a_copy_that_cannot_be_made_says_why_and_changes_nothing(home, postgres):
    def refusal(*arguments, database=postgres):
        return zhilu(home, database, "copy_from_sqlite", *arguments, fails=True)

    assert "Set DATABASE_URL" in refusal(database="")
    assert "cannot be read as a Zhilu database" in refusal("secret_key")
    assert "PostgreSQL database lacks the migration" in refusal()
    fresh = shell(home, postgres, MIGRATE + DUMP)

    alter(home, "UPDATE spaces_token SET user = hex(zeroblob(100))")
    assert "spaces_token, line 1, column user" in refusal()
    alter(home, "UPDATE spaces_token SET user = 'a' || char(0)")
    assert "row 1 of spaces_token" in refusal()

    assert shell(home, postgres, DUMP) == fresh
