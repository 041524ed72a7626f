import pytest

from navigation.importers.geometry.projection import Position
from navigation.origin import set_campus_origin

SPACES = """building,floor,room_number,name,type,category,map_poi_id,space_id
东院1号楼,1F,101,,,,,east1
东院3号楼,1F,101,,,,,east3
3号楼,1F,101,,,,,three
东上院,1F,101,,,,,upper
文渊楼,,,,building,,door,building
文渊楼,1F,,时光咖啡(文渊店),,,,cafe
文渊楼,1F,105,,,,room,room
文渊楼,1F,109,,facility,toilet,toilet,toilet
文渊楼,1F,,开水间,facility,drinking_water,water,water
"""
POIS = """poi_id,building,floor,x,y
door,文渊楼,1F,0,0
room,文渊楼,1F,10,5
toilet,文渊楼,1F,20,5
water,文渊楼,1F,30,5
"""
PATHS = "from_poi,to_poi\ndoor,room\ndoor,toilet\ndoor,water\n"

# Turns are separated by a slash; then the last outcome and its destination.
REQUESTS = [
    ("哪里能接水", "need_origin", "water"),
    ("我在105，想打点热水", "route", "water"),
    ("我想去方便一下/105", "route", "toilet"),
    ("哪里能取钱", "not_found", None),
    ("去105，想喝点水", "need_origin", "room"),
    ("我不想喝水", "off_topic", None),
    ("哪里吃饭便宜", "off_topic", None),
    ("星巴克在哪", "not_found", None),
    ("附近有没有快递柜", "not_found", None),
    ("我想去喜茶", "not_found", None),
    ("我想去旅游", "off_topic", None),
    ("去101/星巴克在哪", "not_found", None),
    ("想买杯咖啡", "not_mapped", "cafe"),
    ("哪里有麦当劳", "not_found", None),
    ("不想上厕所", "off_topic", None),
    ("区别在哪", "off_topic", None),
    ("从105去文渊楼的星巴克", "not_found", None),
    ("从105去文渊楼星巴克", "not_found", None),
    ("从105到109/我在犹豫/去开水间", "route", "water"),
    ("从105去文渊楼旁边的瑞幸", "not_found", None),
    ("从105到文渊楼的最短路径", "route", "building"),
    ("从105去文渊楼的话要多久", "route", "building"),
    ("从105到109/我在星巴克/去开水间", "need_origin", "water"),
    ("从105到109/从宿舍出发呢/去开水间", "need_origin", "water"),
    ("明天在105上课，怎么去", "need_origin", "room"),
    ("去101/东院/3号楼", "not_mapped", "east3"),
    ("从105到109/下了课怎么回去", "route", "room"),
    ("从105到109/办完事咋回去啊", "route", "room"),
    ("从105到109/这条微信怎么回", "off_topic", None),
    ("去109/我刚进105", "route", "toilet"),
    ("去109/已经进文渊楼了", "route", "toilet"),
    ("从105去文渊楼弹琴", "route", "building"),
    ("从105到文渊楼耗时多少", "route", "building"),
    ("十分钟后文渊楼开会，我在105", "route", "building"),
    ("去109/坐标105", "route", "toilet"),
    ("去3号楼的那个101", "not_mapped", "three"),
    ("去101/不是第一个", "choose", None),
    ("我写了首诗叫《从105到109》", "off_topic", None),
    ("从105到《开水间》", "route", "water"),
    ("去101/3号楼", "not_mapped", "three"),
    ("东上101怎么走", "not_mapped", "upper"),
    ("西上101怎么走", "not_found", None),
    ("3-1-101在哪", "not_mapped", "three"),
]


@pytest.fixture(autouse=True)
def campus(load_tables):
    load_tables(spaces=SPACES, pois=POIS, paths=PATHS)


def test_each_request_reaches_the_place_that_was_meant_or_none(chat):
    def play(index, turns):
        teacher = chat(user=f"teacher{index}")
        response = [teacher.say(text) for text in turns.split("/")][-1]
        return turns, response["outcome"], (response["state"].get("to") or {}).get("space_id")

    assert [play(index, row[0]) for index, row in enumerate(REQUESTS)] == REQUESTS


def test_a_facility_with_only_a_number_is_called_what_it_is(chat):
    assert "文渊楼 109（洗手间）" in chat().say("从105到最近的厕所")["reply"]


@pytest.mark.parametrize("text", ["105怎么走", "我现在在哪"])
@pytest.mark.parametrize("page", ["", "https://example.com/map?to={to}&locate={locate}"])
@pytest.mark.parametrize("has_origin", [False, True])
def test_locating_is_promised_only_of_a_map_that_can(chat, settings, text, page, has_origin):
    settings.MAP_PAGE_URL = page
    if has_origin:
        set_campus_origin(Position(31, 121))

    assert ("定位" in chat().say(text)["reply"]) == bool(page or has_origin)
