import pytest

from spaces.resolving import resolve_space
from spaces.search.categories import places_of_category
from spaces.search.suggesting import suggest

SPACES = """building,floor,room_number,name,type,category,aliases,audience
听雨楼,,,,building,,第二食堂,
,,,面面香,facility,restaurant,西区食堂,
,,,小馆,facility,restaurant,,
研究生1号公寓,1F,,研究生1号公寓 入口,entrance,,,
研究生12号公寓,,,,building,,,
梅园宿舍,,,,building,,,
晨光书店,,,,building,shop,,
,,,东区超市,facility,shop,,
,,,蜂鸟驿站,facility,post_office,,
收发中心,,,,building,,快递中心,
,,,北方大学南门,entrance,,,
,,,西门,entrance,,,
,,,北门,entrance,,,private
,,,体育场,facility,sports,,
,,,网球馆,facility,sports,,
城北仁和医院,,,,building,,,
,,,校医院（北区卫生服务中心）,facility,hospital,,
,,,档案馆,facility,library,,
图书馆,1F,,洗手间,room,toilet,,
附中分校,,,,building,,,
教五楼,2F,217,,room,,,
教五楼,1F,,女厕所,room,toilet,,
教五楼,1F,,男厕所,room,toilet,,
教五楼,2F,,女厕所,room,toilet,,
教五楼,2F,,淋浴间,room,,,
B楼,12F,1201,,room,,,
B1楼,2F,201,,room,,,
"""
CAMPUS_HOSPITAL = "校医院（北区卫生服务中心）"
GRADUATES = ["研究生1号公寓", "研究生12号公寓"]
ANSWERS = {
    ("研究生公寓", "研究生宿舍", "yanjiushenggongyu"): GRADUATES,
    ("梅园公寓",): ["梅园宿舍"],
    ("宿舍", "sushe"): ["梅园宿舍", *GRADUATES],
    ("快递", "kuaidi", "取快递"): ["收发中心", "蜂鸟驿站"],
    ("超市", "chaoshi"): ["东区超市", "晨光书店"],
    ("cs",): ["东区超市", "晨光书店", "洗手间", "女厕所", "男厕所", "女厕所"],
    ("北门", "beimen"): [],
    ("校门",): ["北方大学南门", "西门"],
    ("操场",): ["体育场", "网球馆"],
    ("吃饭",): ["听雨楼", "面面香", "小馆"],
    ("洗澡", "教五洗澡"): ["淋浴间"],
    ("快件", "包裹", "Parcel"): ["蜂鸟驿站"],
    ("医院", "看病", "就诊"): [CAMPUS_HOSPITAL, "城北仁和医院"],
    ("门诊", "发烧", "肚子疼", "see a doctor"): ["城北仁和医院", CAMPUS_HOSPITAL],
    ("j5217", "jiao5217", "5-217"): ["教五楼 217"],
    ("b1201",): ["B楼 1201"],
    ("library",): ["图书馆", "档案馆"],
    ("取现", "发烧友"): [],
    ("男厕",): ["男厕所", "洗手间"],
}


@pytest.fixture
def names(load_tables_once, context):
    load_tables_once(spaces=SPACES)
    return lambda typed, **options: [it.name for it in suggest(context("student"), typed, **options)]


def test_what_each_word_finds(names):
    expected = {typed: found for spellings, found in ANSWERS.items() for typed in spellings}
    assert {typed: names(typed) for typed in expected if names(typed) != expected[typed]} == {}


def test_a_name_that_begins_so_goes_before_a_building_that_only_ends_so(names):
    assert names("校", limit=2) == names("xiao")[1:3] == [CAMPUS_HOSPITAL, "附中分校"]


def test_a_buildings_rooms_come_before_its_toilets(names):
    assert names("教五", limit=4) == ["教五楼", "淋浴间", "教五楼 217", "女厕所"]


@pytest.mark.parametrize("word", ["食堂", "餐厅", "canteen"])
def test_an_alias_makes_a_canteen_as_a_name_does(names, context, word):
    listed, resolved = places_of_category(context(), word), resolve_space(context(), word).places
    assert names(word) == [it.name for it in listed] == [it.name for it in resolved] == ["听雨楼", "面面香"]
