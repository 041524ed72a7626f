from datetime import datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spaces.details.hours import parse_hours

SPELLINGS = {
    "08:00-20:00": [
        "8:00-20:00",
        "8：00～20：00",
        "08:00 – 20:00",
        "8点-20点",
        "8:00至20:00",
        "早8点到晚8点",
        "8-20",
        "0800-2000",
        "08:00:00-20:00:00",
        "每天 8:00~20:00",
        "8am-8pm",
        "八点至二十点",
        "8.00-20.00",
        "8时-20时",
    ],
    "08:30-11:30、14:00-17:30": [
        "8:30-11:30|14:00-17:30",
        "上午8点半-11点半，下午2点-5点半",
        "14:00-17:30 8:30-11:30",
    ],
    "22:00-06:00": ["22:00-次日6:00", "晚上10点到早上6点"],
    "18:00-24:00": ["18:00-00:00", "晚6点-晚上12点"],
    "00:00-24:00": ["全天", "24小时", "24/7", "7×24小时", "0:00-24:00"],
    "周一至周五 08:00-17:00": [
        "工作日 8:00-17:00",
        "Mo-Fr 08:00-17:00",
        "星期一到星期五8点-17点",
        "周一至五 8-17",
    ],
    "周一至周五 08:00-17:00；周六 09:00-12:00": ["Mon-Fri 8:00-17:00; Sat 9:00-12:00; Sun off"],
    "周一、周三、周五 09:00-11:00": ["周一三五 9:00-11:00"],
    "周二至周日 09:00-17:00": ["9:00-17:00，周一闭馆"],
}


@pytest.mark.parametrize(("standard", "spellings"), SPELLINGS.items())
def test_usual_spellings_give_the_standard_one(standard, spellings):
    assert {text: str(parse_hours(text)) for text in [standard, *spellings]} == dict.fromkeys(
        [standard, *spellings], standard
    )


@pytest.mark.parametrize(
    "text",
    [
        "",
        "上班时间",
        "8:00",
        "25:00-26:00",
        "8:61-9:00",
        "9:00-9:00",
        "8:00-5:00",
        "周一",
        "8:00-17:00 节假日除外",
    ],
)
def test_hours_that_cannot_be_read_in_full_are_refused(text):
    with pytest.raises(ValueError, match="无法识别时间"):
        parse_hours(text)


@pytest.mark.parametrize(
    ("hours", "when", "is_open"),
    [
        ("08:00-20:00", "2026-09-04T08:00", True),
        ("08:00-20:00", "2026-09-04T20:00", False),
        ("周五 22:00-02:00", "2026-09-05T01:59", True),
        ("周五 22:00-02:00", "2026-09-04T01:00", False),
        ("工作日 全天", "2026-09-06T12:00", False),
    ],
)
def test_open_from_the_opening_minute_until_before_the_closing_one(hours, when, is_open):
    assert parse_hours(hours).is_open(datetime.fromisoformat(when)) is is_open


@settings(derandomize=True, max_examples=300, deadline=None)
@given(
    st.lists(st.sampled_from([*"0128:-至点半周一五日十 、；", "下午", "全天", "8:00-9:00", "休息"])).map(
        "".join
    )
)
def test_any_text_is_refused_or_reads_back_from_its_standard_spelling(text):
    try:
        hours = parse_hours(text)
    except ValueError as error:
        assert "无法识别时间" in str(error)
    else:
        assert parse_hours(str(hours)) == hours
