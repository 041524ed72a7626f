from datetime import datetime

import pytest

from navigation.models import Closure, Path
from navigation.planning import plan_route
from spaces.access.staff import COMMAND_LINE
from spaces.history.reverting import revert
from spaces.models import ChangeSet, Space
from tests.navigation.editor.conftest import Clerk, floor, path

SQUARE = "POLYGON ((0 0, 9 0, 9 9, 0 9, 0 0))"


@pytest.mark.parametrize("action", ["outline_building", "save_room"])
def test_the_first_thing_drawn_on_an_empty_installation_gets_a_campus(staff, action):
    Clerk(staff()).does(action, name="一教", outline=SQUARE)
    assert Space.objects.get(name="一教").parent.type == "campus"
    revert(ChangeSet.objects.latest("pk"), COMMAND_LINE)
    assert not Space.objects.exists()


def add_sixth(clerk):
    clerk.does("add_floor", building=floor("1F").parent, name="6F")
    return floor("6F")


def link_lift(clerk, sixth, east=0):
    lift = Path.objects.filter(kind="elevator", to_poi__location=floor("5F")).first().to_poi
    spot = {"place": sixth, "x": lift.x + east, "y": lift.y}
    return lift, clerk.does("extend_path", start=lift, kind="elevator", **spot)["poi"]


@pytest.mark.parametrize("source", ["3F", "5F"])
def test_a_floor_that_only_a_lift_has_reached_takes_a_copy(clerk, source):
    sixth = add_sixth(clerk)
    lift, landing = link_lift(clerk, sixth)
    assert sixth.pk in clerk.sheet(floor(source))["blank_floors"]

    clerk.does("copy_floor", source=floor(source), targets=[sixth.pk])

    assert sixth.pois.count() == floor(source).pois.count()
    assert Path.objects.get(from_poi=lift, to_poi__location=sixth).to_poi_id == landing
    assert not [it for it in clerk.sheet(sixth)["pois"] if it["layer"] == "own" and it["unreachable"]]
    assert sixth.pk not in clerk.sheet(sixth)["blank_floors"]
    revert(ChangeSet.objects.latest("pk"), COMMAND_LINE)
    assert sixth.pois.get().pk == landing


def test_a_landing_that_the_copy_does_not_meet_is_reported(clerk):
    sixth = add_sixth(clerk)
    link_lift(clerk, sixth, east=300)
    answer = clerk.does("copy_floor", source=floor("3F"), targets=[sixth.pk])
    assert answer["is_warning"] and "对不上" in answer["message"]


def test_a_copy_says_what_it_made_and_that_nothing_leads_there(clerk):
    sixth = add_sixth(clerk)
    clerk.does("add_floor", building=sixth.parent, name="7F")
    clerk.does("save_room", place=sixth, number="601", name="办公室", outline=SQUARE)

    answer = clerk.does("copy_floor", source=sixth, targets=[floor("7F").pk])

    assert "连接了" not in answer["message"]
    assert "新建了 1 个房间（1 个" in answer["message"] and "7F 还没有连到其他楼层" in answer["message"]


def test_a_future_closure_is_made_seen_and_cancelled_on_the_plan(clerk, context):
    door = path("a-3F-c1", "a-302")

    def drawn():
        return next(it for it in clerk.sheet(floor("3F"))["paths"] if it["pk"] == door.pk)

    def is_open(now):
        return plan_route(context(now=now), "a-gate", "a-302").distance_m is not None

    period = {"starts": "2090-01-03T08:00", "ends": "2090-01-04T08:00"}
    clerk.does("close_path", path=door, reason="铺地", **period)

    (planned,) = drawn()["planned"]
    assert planned["text"] == "2090-01-03 08:00 至 2090-01-04 08:00 铺地" and not drawn()["closed"]
    assert is_open(datetime(2090, 1, 2, 12)) and not is_open(datetime(2090, 1, 3, 12))
    assert "同时开始" in clerk.is_refused("close_path", path=door, **period)
    assert "已经过去" in clerk.is_refused("close_path", path=door, starts="2020-01-03T08:00")
    assert "晚于开始" in clerk.is_refused("close_path", path=door, starts="2091-01-03", ends="2091-01-02")

    clerk.does("close_path", path=door, reason="漏水")
    assert "已经开始" in clerk.is_refused("cancel_closure", closure=Closure.objects.get(reason="漏水"))
    clerk.does("cancel_closure", closure=planned["pk"])
    assert (drawn()["planned"], drawn()["closed"]) == ([], "漏水")
