"""Searches for words that are no space's name, and POIs that have a name but no space."""

import pytest

SPACES = """building,floor,room_number,name,type,audience,aliases,map_poi_id
钱伟长图书馆,,,,building,,,
钱伟长图书馆,1F,1302,,room,,,room
钱伟长图书馆,1F,,文学阅览室,room,,Reading Room,reading
钱伟长图书馆,1F,,教师阅览室,room,teacher,,staff
钱伟长图书馆,2F,,,floor,teacher,,
东楼,1F,,报刊阅览室,room,,,papers
东楼,1F,,后门,entrance,,,back
"""
POIS = """poi_id,building,floor,x,y,name
gate,,,0,-80,南门
fountain,,,80,-80,喷泉
lane,,,40,-80,
yard,,,90,-90,后门
room,钱伟长图书馆,1F,0,0,
reading,钱伟长图书馆,1F,10,0,
staff,钱伟长图书馆,1F,20,0,密道口
lift-1,钱伟长图书馆,1F,0,10,
shelf,钱伟长图书馆,1F,10,10,还书箱
lift-2,钱伟长图书馆,2F,0,10,
statue,钱伟长图书馆,2F,10,10,铜像
papers,东楼,1F,90,0,
back,东楼,1F,95,0,
"""
PATHS = """from_poi,to_poi,kind
gate,lane,walk
lane,fountain,walk
gate,room,walk
room,reading,walk
reading,staff,walk
room,lift-1,walk
lift-1,shelf,walk
lift-1,lift-2,elevator
lift-2,statue,walk
fountain,papers,walk
"""


@pytest.fixture
def campus(load_tables_once):
    load_tables_once(spaces=SPACES, pois=POIS, paths=PATHS)


@pytest.mark.parametrize(
    ("words", "offered"),
    [
        ("钱伟长", "钱伟长图书馆"),
        ("伟长图", "钱伟长图书馆"),
        ("钱图1302", "钱伟长图书馆 1302 1F"),
        ("reading", "文学阅览室 钱伟长图书馆 1F"),
        ("东楼的阅览室", "报刊阅览室 东楼 1F"),
    ],
)
def test_a_part_of_a_name_is_offered_and_never_chosen(campus, open_map, words, offered):
    page = open_map(start="gate").search(words)
    assert page.heading == "从 南门 出发"
    assert page.links("found") == [offered]


def test_a_number_offers_no_longer_one(campus, open_map):
    assert "没有查到" in open_map().search("302").texts("found")[0]


def test_parts_are_listed_nearest_first_and_hidden_ones_are_not_even_counted(campus, open_map):
    assert len(open_map().search("阅览室").links("found")) == 3
    page = open_map("student", start="fountain").search("阅览室")
    assert page.links("found") == ["报刊阅览室 东楼 1F", "文学阅览室 钱伟长图书馆 1F"]
    assert "2 处" in page.texts("found")[0]


def test_a_lift_is_found_unless_it_leads_only_to_a_hidden_floor(campus, open_map):
    page = open_map(start="gate").search("直梯")
    assert page.links("found") == ["电梯 钱伟长图书馆 1F", "电梯 钱伟长图书馆 2F"]
    assert "没有查到" in open_map("student").search("电梯").texts("found")[0]


def test_a_named_poi_is_labelled_listed_and_found(campus, open_map):
    page = open_map(start="gate")
    assert "喷泉" in page.texts("label") and "喷泉" in page.texts("target")
    assert "南门" in page.texts("callout") and "南门" not in page.texts("label")
    assert page.follow("喷泉").heading == page.search("喷泉").follow("喷泉 室外").heading == "南门 → 喷泉"
    assert "还书箱" in open_map(to="reading").texts("label")


def test_a_poi_with_the_name_of_a_space_makes_it_a_choice(campus, open_map):
    assert open_map().search("后门").links("found") == ["后门 东楼 1F", "后门 室外"]


def test_a_named_poi_that_is_hidden_is_neither_found_nor_drawn(campus, open_map):
    assert open_map("teacher").search("铜像").links("found") == ["铜像 钱伟长图书馆 2F"]
    for name in ("铜像", "密道口"):
        assert "没有查到" in open_map("student").search(name).texts("found")[0]
        assert name not in open_map("student", to="reading").source + open_map("student").source


@pytest.mark.parametrize("words", ["第三教学楼电梯", "三教电梯", "3教的电梯"])
def test_a_buildings_short_form_narrows_the_list_as_its_name_does(campus, load_tables, open_map, words):
    load_tables(
        pois="poi_id,building,floor,x,y\nl1,第三教学楼,1F,0,50\nl2,第三教学楼,2F,0,50",
        paths="from_poi,to_poi,kind\nl1,l2,elevator",
    )
    assert open_map().search(words).links("found") == ["电梯 第三教学楼 1F", "电梯 第三教学楼 2F"]
