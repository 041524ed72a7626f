import pytest
from hypothesis import given
from hypothesis import strategies as st

from spaces.timetable.notation.courses import courses_meant
from spaces.timetable.notation.meetings import in_building, is_online, meetings_of
from spaces.timetable.notation.times import Slot, read_times

ODD, EVEN, ALL = tuple(range(1, 16, 2)), tuple(range(2, 17, 2)), tuple(range(1, 17))


def slots(text, weeks=""):
    return [slot for time in read_times(text, weeks) for slot in time]


@pytest.mark.parametrize(
    "text",
    [
        "星期一第1-2节{1-15周(单)}",
        "星期一第１－２节｛１－１６周（单）｝；",
        "周一第1,2节{第1-15周|单周}",
        "周一第1、2节{第1~15周 单}",
        "星期一(1-2节)1-15周(单)",
        "[1-15]单周 一[1-2节]",
        "[1-16周]单 一[1-2节]",
        "[1-15单周] 星期一[1-2节]",
        "1-15周 一(1-2节)单",
        "1-15(单周) 星期一[01-02节]",
        "1-15(单) 周一 0102节",
        "1,3,5,7,9,11,13,15(周) 星期一(0102小节)",
        "1-15周(单) 星期一 第1节-第2节",
        "第1周-第15周 单周 礼拜一 1至2节",
        "单周周一1-2节 1-16周",
        "星期一第一、二节{第一至十五周(单)}",
        "星期1 1-2 {1-15单}",
        "10102{1-15周(单)}",
        "1-15周(单),星期一,1-2节",
        "Mon 1-2节 1-15周(单)",
        "1~15(单)周 周一 第一节~第二节",
        "星期一 1-7,9-15(单周)[01-02节]",
        "星期一 1,3,5,7,9,11,13,15(周)[0102]",
        "星期一第一二节 1-16周上 单周上课",
        "周1 1-2 单[1-15]",
    ],
)
def test_each_registrars_spelling_of_one_time(text):
    assert slots(text) == [Slot(0, 1, 2, ODD)]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("周三3-4节", [Slot(2, 3, 4)]),
        ("每周三第3节", [Slot(2, 3, 3)]),
        ("周日9-11节(双)", [Slot(6, 9, 11, parity=0)]),
        ("星期天晚上[09-10-11节]", [Slot(6, 9, 11)]),
        ("周二第3,4节{第1-16周|2节/周}", [Slot(1, 3, 4, ALL)]),
        ("星期二第3-4,7-8节{3周}", [Slot(1, 3, 4, (3,)), Slot(1, 7, 8, (3,))]),
        ("星期五第1-2节{1-2周,4周,7-9周(单),12-14周(双)}", [Slot(4, 1, 2, (1, 2, 4, 7, 9, 12, 14))]),
        ("星期一第1-2节{1-16周}\n星期四第3-4节{2-16周(双)}", [Slot(0, 1, 2, ALL), Slot(3, 3, 4, EVEN)]),
        ("1-16周 星期一 1-2节,2-16周(双) 星期四 3-4节", [Slot(0, 1, 2, ALL), Slot(3, 3, 4, EVEN)]),
        ("星期一1-2节{1-16周},星期四3-4节{2-16周(双)}", [Slot(0, 1, 2, ALL), Slot(3, 3, 4, EVEN)]),
        ("1-16周 周一1-2节,周四3-4节", [Slot(0, 1, 2, ALL), Slot(3, 3, 4, ALL)]),
        ("周一1-2节,周四3-4节 1-16周", [Slot(0, 1, 2, ALL), Slot(3, 3, 4, ALL)]),
        ("周一1-2,周四3-4", [Slot(0, 1, 2), Slot(3, 3, 4)]),
        ("周一1-2节,双周周四3-4节", [Slot(0, 1, 2), Slot(3, 3, 4, parity=0)]),
        ("周一1-2节(单),周四3-4节(双)", [Slot(0, 1, 2, parity=1), Slot(3, 3, 4, parity=0)]),
        ("周一1-2 周四3-4", [Slot(0, 1, 2), Slot(3, 3, 4)]),
        ("1~16周 每周周三3~4节", [Slot(2, 3, 4, ALL)]),
        ("星期三 1-16(单双周)[03-04节]", [Slot(2, 3, 4, ALL)]),
        ("周三九十节", [Slot(2, 9, 10)]),
        ("周三第十一节", [Slot(2, 11, 11)]),
        ("1~2,5~7(单)周 周三 3~4节", [Slot(2, 3, 4, (1, 2, 5, 7))]),
        ("星期三 3-4 [1-3] 双[6-8]", [Slot(2, 3, 4, (1, 2, 3, 6, 8))]),
        ("周一、三5-6节", [Slot(0, 5, 6), Slot(2, 5, 6)]),
        ("周一至周三第5节", [Slot(0, 5, 5), Slot(1, 5, 5), Slot(2, 5, 5)]),
    ],
)
def test_lists_and_several_times(text, expected):
    assert slots(text) == expected


def test_a_column_of_weeks_holds_for_times_that_name_none():
    assert slots("30304;周五1-2节(单);周六1节{2周}", "1-16") == [
        Slot(2, 3, 4, ALL), Slot(4, 1, 2, ODD), Slot(5, 1, 1, (2,))
    ]  # fmt: skip


@pytest.mark.parametrize(
    "text",
    [
        *("星期八第1-2节", "星期一", "第1-2节", "周一第4-3节", "周一第0节", "周一1-2节{16-1周}", "待定"),
        *("周一1-2节{1-160周}", "周一1-2节{2周(单)}", "周一第一大节", "周一下午1-2节", "周一8:00-9:40"),
        *("周一1-2节 A楼302", "周一1-2节;周三", "周五至周一1-2节", "星期一第1-2节{1-", "周一1-2节{}周"),
        *("周三3-4节,1-8", "周三3-4节{1-4,7-15周(单)}", "周一 8:10", "周一 10.10-11.45"),
    ],
)
def test_what_cannot_be_read_is_refused(text):
    with pytest.raises(ValueError, match="无法识别上课时间"):
        read_times(text)


def test_clock_times_are_refused_as_such():
    with pytest.raises(ValueError, match="不要写钟点"):
        read_times("周一 8:00-9:35")


@given(st.text("星期周一三日第节单双0129-,;(){}[] 十至", max_size=24))
def test_any_text_gives_sound_slots_or_a_message(text):
    try:
        found = slots(text)
    except ValueError as error:
        assert "无法识别" in str(error)
    else:
        assert all(0 <= slot.weekday <= 6 and 1 <= slot.first <= slot.last for slot in found)


@pytest.mark.parametrize(
    ("where", "rooms"),
    [
        ("A101", ["A101", "A101"]),
        ("A101;", ["A101", ""]),
        ("A101；B202；", ["A101", "B202"]),
        ("A101,B202", ["A101", "B202"]),
        ("不排教室;B202", ["", "B202"]),
        ("A101;;B202", ["A101", "B202"]),
        (";线上", ["", "线上"]),
        ("A101;B202;C303", ["A101、B202、C303"] * 2),
    ],
)
def test_rooms_pair_with_times(where, rooms):
    assert [meeting.where for meeting in meetings_of("周一1-2节;周三3-4节", where)] == rooms


def test_a_building_goes_before_the_rooms_that_name_none():
    assert in_building("302;A302;三教117;不排教室;线上", "A楼") == "A楼 302;A302;三教117;;线上"


def test_online_is_no_building():
    assert all(map(is_online, ["线上", "线上教学", "腾讯会议 123 456", "网络教学平台"]))
    assert not any(map(is_online, ["在线教育中心201", "网络楼302", "A 楼 302"]))


@pytest.mark.parametrize(
    ("said", "meant"),
    [
        ("高数课", ["高等数学（A类）"]),
        ("高等数学(a类)", ["高等数学（A类）"]),
        ("线代", ["线性代数"]),
        ("大学物理", ["大学物理"]),
        ("物理", ["大学物理", "大学物理实验"]),
        ("大物实验", ["大学物理实验"]),
        ("毛概", ["毛泽东思想和中国特色社会主义理论体系概论"]),
        ("c++", ["C++程序设计"]),
        ("化学", []),
        ("课", []),
    ],
)
def test_names_of_courses(said, meant):
    courses = ["高等数学（A类）", "线性代数", "大学物理", "大学物理实验", "C++程序设计"]
    assert courses_meant(said, [*courses, "毛泽东思想和中国特色社会主义理论体系概论"]) == meant
