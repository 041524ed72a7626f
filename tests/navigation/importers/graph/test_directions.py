"""Directions on imported maps, as chat gives them."""

from pathlib import Path

from spaces.models import Space
from tests.navigation.importers.plans import Plan, box

CASES = Path(__file__).parents[3] / "cases"


def test_a_lift_outdoors_is_named_and_is_a_change_of_level(try_map, chat):
    try_map((CASES / "outdoor-lift.osm").read_bytes())
    talk = chat()

    brief, detailed = talk.say("从松涛楼到竹韵楼"), talk.say("说详细点")

    route = brief["state"]["route"]
    assert (route["floor_change"], route["vertical_mode"]) == (True, "elevator")
    assert "电梯" in brief["reply"]
    assert "不用换层" not in brief["reply"] + detailed["reply"]
    assert [segment["instruction"] for segment in route["segments"]] == [
        "出松涛楼正门，向东走 60 米到电梯",
        "乘电梯到另一层",
        "出电梯后经坡道向东走 60 米到竹韵楼正门",
    ]
    assert "乘电梯到另一层" in detailed["reply"]


def test_a_building_passed_follows_what_staff_change(load_map, ask_way):
    plan = Plan()
    plan.way([(-100, 0), (100, 0)], highway="footway", name="银杏路")
    for name, west in (("西楼", -100), ("图书馆", -5), ("东楼", 90)):
        plan.way(box(west, 5, west + 10, 15), building="yes", name=name)
    load_map(plan)
    library = Space.objects.get(name="图书馆")

    def told():
        return "".join(it["instruction"] for it in ask_way("西楼", "东楼")["state"]["route"]["segments"])

    assert "经过左手边的图书馆" in told()
    library.name = "文渊阁"
    library.save()
    assert "经过左手边的文渊阁" in told()
    library.audience_id = "private"
    library.save()
    assert "经过" not in told()
    assert "沿银杏路" in told()
