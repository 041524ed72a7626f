"""The two migrations that mend what double clicks stored, run on rows as the released admin left them."""

from datetime import UTC, datetime, timedelta
from importlib import import_module
from types import SimpleNamespace

import pytest
from django.db import connection
from django.db.migrations.loader import MigrationLoader

from navigation.models import Closure, Poi
from spaces.access.staff import COMMAND_LINE, Actor
from spaces.edits import editing
from spaces.history.reverting import revert
from spaces.models import ChangeSet, Space, tree
from spaces.tables.exporting import export_workbook
from spaces.tables.importing import import_paths
from tests.spaces.admin.pages import space, url

START = datetime(2090, 1, 3, tzinfo=UTC)


@pytest.fixture(autouse=True)
def nothing_closed(example_campus):
    Closure.objects.all().delete()


@pytest.fixture(scope="module")
def historical_apps():
    return MigrationLoader(None).project_state().apps


@pytest.fixture
def migrate(historical_apps):
    def run(app, name):
        (found,) = [it for label, it in MigrationLoader(None).disk_migrations if label == app and name in it]
        module = import_module(f"{app}.migrations.{found}")
        module.merge_twins(historical_apps, SimpleNamespace(connection=connection))

    return run


def close(one, other=None, **values):
    ends = [Poi.objects.filter(poi_id=poi_id).first() for poi_id in (one, other)]
    return Closure.objects.create(from_poi=ends[0], to_poi=ends[1], **values)


def closures():
    return list(Closure.objects.order_by("pk").values_list("pk", "starts", "ends", "reason"))


def test_twin_closures_become_one_that_closes_as_much(migrate, staff, tmp_path):
    day, second = timedelta(days=1), timedelta(seconds=1)
    path = close("a-3F-c1", "a-302", starts=START, ends=START + day, reason="漏水")
    close("a-302", "a-3F-c1", starts=START, ends=START + 2 * day, reason="铺地")
    later = close("a-3F-c1", "a-302", starts=START + day, reason="漏水")
    point = close("a-gate", starts=START, reason="消杀")
    close("a-gate", starts=START + second, reason="消杀")
    always = close("a-302", ends=START)
    close("a-302")
    before = closures()

    migrate("navigation", "twin_closures")

    assert closures() == [
        (path.pk, START, START + 2 * day, "漏水；铺地"),
        (later.pk, START + day, None, "漏水"),
        (point.pk, START, None, "消杀"),
        (always.pk, None, None, ""),
    ]
    merge = ChangeSet.objects.latest("pk")
    (tmp_path / "all.xlsx").write_bytes(export_workbook())
    report = import_paths([tmp_path / "all.xlsx"])
    migrate("navigation", "twin_closures")
    assert not report.faults and ChangeSet.objects.latest("pk") == merge
    assert "铺地" in staff().get(url(merge)).text
    revert(merge, COMMAND_LINE)
    assert closures() == before


def test_only_rooms_that_a_double_click_made_are_merged(migrate, staff, context):
    user, floor = staff().user, space("A 楼 3F")

    def add(name, ago=0):
        with editing(Actor(name=user.username, user_id=user.pk), f"新增空间“{name}”") as edit:
            room = Space.objects.create(parent=floor, name=name)
        ChangeSet.objects.filter(pk=edit.change_set.pk).update(made_at=START - timedelta(seconds=ago))
        return room

    first, edited, third = (add("茶歇区") for _ in range(3))
    edited.aliases = ["咖啡角"]
    edited.save()
    apart = [add("储物间", ago=600), add("储物间")]
    used = [add("休息室"), add("休息室")]
    for number, room in enumerate(used):
        Poi.objects.create(poi_id=f"in-{number}", location=floor, x=0, y=0, inside=room)
    count = Space.objects.count()

    migrate("spaces", "twin_rooms")

    assert space("茶歇区").aliases == ["咖啡角"]
    assert {context().place(it.space_id).pk for it in (first, edited, third)} == {edited.pk}
    assert Space.objects.filter(pk__in=[it.pk for it in (*apart, *used)]).count() == 4
    assert not tree.misplaced(Space)
    revert(ChangeSet.objects.latest("pk"), COMMAND_LINE)
    assert Space.objects.count() == count
