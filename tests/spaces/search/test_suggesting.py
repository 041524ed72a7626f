import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spaces.models import Space
from spaces.resolver.slips.sounds import readings
from spaces.search.categories import places_of_category
from spaces.search.key_text import KeyText
from spaces.search.pinyin import steps_of
from spaces.search.suggesting import suggest

SPACES = """campus,building,floor,room_number,name,type,category,aliases,audience,map_poi_id
本部,第四教学楼,,,,building,,,,
本部,第四教学楼,4F,421,,room,,,,
本部,第四教学楼,4F,422,,room,,,,
本部,第四教学楼,4F,423,,room,,,teacher,
本部,第四教学楼,1F,142,,room,,,,
本部,第四教学楼,1F,,图书角,room,,,,
本部,第四教学楼,1F,,男厕,facility,toilet,,,t4
本部,第四教学楼,1F,,第四教学楼 入口,entrance,,,,door4
本部,钱伟长图书馆,1F,,文学阅览室,room,,Reading Room,,reading
本部,钱伟长图书馆,1F,,洗手间,room,,,,tl
本部,钱伟长图书馆,4F,421,,room,,,,
本部,理科教学楼,3F,305,,room,,,,
本部,理科教学楼,3F,1305,,room,,,,
本部,学生12号公寓,,,,building,,,,
本部,学生2号公寓,,,,building,,,,
本部,音乐厅,,,,building,,,,
本部,工商银行,,,,building,,,,
本部,S1公寓,,,,building,,,,
本部,第一食堂,,,,building,,,,
本部,,,,五四广场,meeting_point,,,,
本部,,,,绿园,meeting_point,,,,
东校区,东图书馆,,,,building,,,,
东校区,密档楼,1F,101,,room,,,,
东校区,密档楼,,,,building,,,private,
"""
POIS = """poi_id,building,floor,x,y
t4,第四教学楼,1F,0,0
door4,第四教学楼,1F,5,0
tl,钱伟长图书馆,1F,200,0
reading,钱伟长图书馆,1F,210,0
"""


@pytest.fixture
def names(load_tables_once, context):
    load_tables_once(spaces=SPACES, pois=POIS)
    return lambda typed, role="student", **options: [
        it.name for it in suggest(context(role), typed, **options)
    ]


ROOMS_42 = ["第四教学楼 421", "第四教学楼 422"]
LIBRARIES = ["东图书馆", "钱伟长图书馆"]
ANSWERS = {
    ("四教42", "sijiao42", "SJ42", "４教 ４２", "教四42", "四jiao42", "教442"): ROOMS_42,
    ("tsg", "ＴＳＧ", "tushug", "图shuguan", "tshg", "tu'shu'guan", "圖書館"): LIBRARIES,
    ("图", "tushu", "tus"): [*LIBRARIES, "图书角"],
    ("qianweichang", "qianweizhang", "qwc", "钱图", "伟长图"): ["钱伟长图书馆"],
    ("理教305", "lijiao305", "理科305", "305", "305室"): ["理科教学楼 305"],
    ("yinyue", "yyt", "因乐厅"): ["音乐厅"],
    ("yinhang", "gsyh"): ["工商银行"],
    ("学十二", "xueshier", "xue12"): ["学生12号公寓"],
    ("2号公寓", "erhaogongyu"): ["学生2号公寓"],
    ("wusi", "五四"): ["五四广场"],
    ("lvyuan", "luyuan"): ["绿园"],
    ("read", "room", "wxyls", "文阅"): ["文学阅览室"],
    ("厕所", "toilet", "cesuo", "TOILET"): ["男厕", "洗手间"],
    ("四教厕所", "四教一层厕所"): ["男厕"],
    ("", " ", "？", "mdl", "密档楼1", "101", "423", "四教999", "zzzz"): [],
    ("s1",): ["S1公寓", "第一食堂", "学生12号公寓"],
    ("东校区图",): ["东图书馆"],
    ("四教4",): [*ROOMS_42, "第四教学楼 4F"],
    ("四教4F",): ["第四教学楼 4F"],
    ("四教入口",): ["第四教学楼 入口"],
    ("四教",): [
        "第四教学楼",
        "图书角",
        "第四教学楼 142",
        *ROOMS_42,
        "男厕",
        "第四教学楼 1F",
        "第四教学楼 4F",
    ],
}


def test_what_each_spelling_finds(names):
    expected = {typed: found for spellings, found in ANSWERS.items() for typed in spellings}
    assert {typed: names(typed) for typed in expected if names(typed) != expected[typed]} == {}


def test_one_letter_is_not_taken_for_a_number(names):
    assert "五四广场" in names("wu") and "五四广场" not in names("w")


def test_a_building_without_a_category_counts_by_how_its_name_ends(names, context):
    assert {place.name for place in places_of_category(context(), "library")} == set(LIBRARIES)


def test_a_hidden_room_takes_no_place_in_the_list(names):
    assert names("42", "teacher", limit=4)[-1] == "第四教学楼 423"
    assert names("42", limit=3) == names("42") == [ROOMS_42[0], "钱伟长图书馆 421", ROOMS_42[1]]


def test_a_well_used_place_goes_first_among_matches_as_good(names):
    def used(**where):
        return {Space.objects.get(**where).space_id: 4}

    assert names("tsg", levels=used(name="钱伟长图书馆")) == LIBRARIES[::-1]
    assert names("42", levels=used(room_number="422"), limit=1) == ["第四教学楼 422"]
    assert names("厕所", levels=used(name="洗手间")) == ["洗手间", "男厕"]
    assert names("钱伟长图书馆", levels=used(name="洗手间"))[:3] == [
        "钱伟长图书馆",
        "文学阅览室",
        "钱伟长图书馆 421",
    ]
    assert names("四教42", levels=used(room_number="422")) == ROOMS_42[::-1]
    assert names("图", levels=used(name="图书角"))[-1] == "图书角"
    assert names("423", levels=used(room_number="423")) == []


def test_nearer_places_go_first_and_an_unmapped_room_counts_as_its_building(names):
    assert names("厕所", point=190 + 0j) == ["洗手间", "男厕"]
    assert names("厕所", point=0j, limit=1) == ["男厕"]
    assert names("421", point=0j)[0] == "第四教学楼 421"
    assert names("图书", point=190 + 0j, limit=1) == ["钱伟长图书馆"]


def test_an_edit_shows_at_once(names):
    assert names("qf") == []
    room = Space.objects.get(room_number="142")
    room.aliases = ["琴房"]
    room.save()
    assert names("qf") == ["第四教学楼 142"]


def spells(typed, key):
    """Whether `typed` spells the beginning of `key`, by trying every way."""
    if not typed or not key:
        return not typed
    said = readings(key[0])
    initials = {it[:2] for it in said if it[:2] in ("zh", "ch", "sh")} | {it[0] for it in said}
    return any(it.startswith(typed) for it in said) or any(
        typed.startswith(piece) and spells(typed[len(piece) :], key[1:])
        for piece in {key[0], *said, *initials}
    )


@settings(max_examples=150, deadline=None)
@given(
    st.lists(st.text("西安先行长沙a", min_size=1, max_size=4), min_size=1, max_size=8, unique=True),
    st.lists(
        st.sampled_from(["xi", "an", "n", "g", "h", "sh", "a", "x", "zh", "行", "西"]), min_size=1, max_size=3
    ),
)
def test_the_bits_agree_with_trying_every_way(keys, pieces):
    text, typed = KeyText(keys), "".join(pieces)
    found = text.keys_at(text.walk(steps_of(typed), text.starts)[-1])
    assert list(found) == [key for key in keys if spells(typed, key)]


@pytest.mark.parametrize("typed", ["1", "77", "2999"])
def test_a_long_text_gives_each_matching_key_once_and_in_order(typed):
    text = KeyText(keys := [f"{number}x{number}" for number in range(3000)])
    found = text.keys_at(text.walk(steps_of(typed), text.part_starts(typed))[-1])
    assert list(found) == [key for key in keys if key.startswith(typed)]
