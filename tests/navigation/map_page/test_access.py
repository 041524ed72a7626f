import time

import pytest

from spaces import links

SPACES = """space_id,building,floor,room_number,name,type,audience,map_poi_id,outline
east,东楼,,,,building,,,
east-1,东楼,1F,,,floor,,,
east-2,东楼,2F,,,floor,teacher,,
open,东楼,1F,101,,room,,p-open,
lounge,东楼,1F,177,休息室,room,teacher,p-lounge,"POLYGON ((10 2, 20 2, 20 9, 10 9, 10 2))"
annex,别院,,,,building,teacher,,"POLYGON ((50 0, 70 0, 70 20, 50 20, 50 0))"
"""
POIS = """poi_id,building,floor,x,y
p-open,东楼,1F,0,0
p-hall,东楼,1F,15,0
p-back,东楼,1F,30,0
p-lounge,东楼,1F,15,5
p-upstairs,东楼,2F,15,0
"""
PATHS = """from_poi,to_poi,kind,audience
p-open,p-hall,walk,
p-hall,p-lounge,walk,
p-hall,p-back,walk,teacher
p-hall,p-upstairs,stairs,
"""


@pytest.fixture
def campus(load_tables_once):
    load_tables_once(spaces=SPACES, pois=POIS, paths=PATHS)


def test_a_missing_altered_or_expired_signature_says_to_ask_again(campus, open_map, monkeypatch):
    student = links.signature("student")
    with monkeypatch.context() as past:
        past.setattr(time, "time", lambda: 1_700_000_000)
        expired = links.signature("teacher")
    for sig in ("", student.replace("student", "teacher"), expired):
        page = open_map(sig=sig, space="east-1")
        assert page.status == 403
        assert "再问一次助手" in page.source
        assert "东楼" not in page.source


def test_links_hand_on_the_signature_and_do_not_renew_it(campus, open_map, settings):
    sig = links.signature("teacher")
    settings.MAP_LINK_HOURS += 5
    targets = [link.get("href") for link in open_map(sig=sig, space="east-1").root.iter("a")]
    assert targets
    assert all(target.endswith(f"sig={sig}") for target in targets)


def test_a_floor_shows_no_room_path_or_floor_that_is_hidden_from_the_role(campus, open_map):
    teacher, student = open_map("teacher", space="east-1"), open_map("student", space="east-1")
    for hidden in ("休息室", "p-lounge", "east-2", 'class="space room', 'href="#stairs" transform'):
        assert hidden in teacher.source
        assert hidden not in student.source
    (ways,) = student.all("way")
    assert ways.get("d").count("M") == 1


def test_the_overview_leaves_out_a_hidden_building(campus, open_map):
    assert "别院" in open_map("teacher").source
    assert "别院" not in open_map("student").source


def test_a_hidden_place_looks_exactly_like_an_unknown_one(campus, open_map):
    missing, asked_again = open_map("student", to="nowhere"), open_map("student", "nowhere", to="p-open")
    assert missing.status == 404
    for parameters, unknown in (
        ({"to": "p-lounge"}, missing),
        ({"start": "p-upstairs", "to": "p-open"}, asked_again),
        ({"space": "annex"}, missing),
    ):
        assert open_map("teacher", **parameters).status == 200
        assert open_map("student", **parameters).source == unknown.source


def test_names_and_searches_stay_text(load_tables, open_map):
    name = "<i>甲</i>&乙"
    load_tables(
        spaces=f"building,floor,name,map_poi_id\n<i>楼</i>,1F,{name},a\n",
        pois="poi_id,building,floor,x,y\na,<i>楼</i>,1F,0,0\nb,<i>楼</i>,1F,9,0\n",
        paths="from_poi,to_poi,name\na,b,<i>廊</i>\n",
    )
    for page in (open_map(to="a"), open_map(start="b", to="a"), open_map(to="a").search('"><i>丙')):
        assert name in page.texts("callout")
        assert page.root.find(".//i") is None


@pytest.mark.parametrize("name", ["to", "start", "space"])
def test_a_garbled_parameter_is_not_found(campus, open_map, name):
    assert open_map(**{name: "\x00" + "长" * 500}).status == 404


def test_a_nameless_spot_is_called_after_the_nearest_place_that_the_role_sees(load_tables, open_map):
    load_tables(
        spaces=SPACES, pois=POIS + "lane,,,45,0\nfield,,,900,0\n", paths=PATHS + "lane,p-open,walk,\n"
    )
    assert open_map("teacher", start="lane").heading == "从 别院附近 出发"
    student = open_map("student", start="lane")
    assert student.heading == "从 东楼附近 出发"
    assert "别院" not in student.source
    assert open_map(start="field").heading == "从 地图上的位置 出发"
