import pytest

from assistant.dates import find_clock_times


def read(text):
    return " ".join(
        "-".join(f"{moment:%H:%M}" if moment else "" for moment in (mention.first, mention.last))
        for mention in find_clock_times(text)
    )


@pytest.mark.parametrize(
    ("text", "times"),
    {
        "下午兩點半": "14:30-",
        "１４：３０": "14:30-",
        "今晚7点": "19:00-",
        "周六十点": "10:00-",
        "两点三个人": "14:00-",
        "三点两男两女": "15:00-",
        "晚上六点八十个人": "18:00-",
        "六点十五个人": "18:00-",
        "六点十二个人": "18:00-",
        "六点 100 预算": "18:00-",
        "六点50/人": "18:00-",
        "六点二十两个人": "18:20-",
        "六点十五出发": "18:15-",
        "六点零五": "18:05-",
        "六点5分": "18:05-",
        "五点半下课": "17:30-",
        "时间：14:00": "14:00-",
        "周六2pm date": "14:00-",
        "10am-2pm": "10:00-14:00",
        "9-11pm": "21:00-23:00",
        "两点太早 四点吧 八点结束": "14:00- 16:00- -20:00",
        "两点到六点": "14:00-18:00",
        "2-6点": "14:00-18:00",
        "上午十点到两点": "10:00-14:00",
        "晚上8点到12点": "20:00-23:59",
        "六点前": "-18:00",
        "玩到九点": "-21:00",
        "上午九点前": "-09:00",
        "上午9点出发，3点回家": "09:00- -15:00",
        "两点出发，九点前回": "14:00- -21:00",
        "八点出发，十点前回": "08:00- -10:00",
        "傍晚": "17:00-20:00",
        "便宜一点，早一点出发": "",
        "提三点建议": "",
        "25点": "",
    }.items(),
)
def test_times_of_day(text, times):
    assert read(text) == times


def test_a_part_of_the_day_is_marked_and_spans_are_exact():
    text = "下午吧，周六两点 半"
    found = [(text[m.start : m.end], m.is_part_of_day) for m in find_clock_times(text)]
    assert found == [("下午", True), ("两点 半", False)]
