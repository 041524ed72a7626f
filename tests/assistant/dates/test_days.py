import json
from datetime import date

import pytest

from assistant.dates import Problem, find_dates, spelled

FRIDAY = date(2026, 12, 25)


def read(text, today=FRIDAY, **options):
    """Each mention as `first[..last][ problem]`."""
    return [
        f"{m.first}{f'..{m.last}' if m.is_range else ''}{f' {m.problem}' if m.problem else ''}"
        for m in find_dates(text, today, **options)
    ]


@pytest.mark.parametrize(
    ("text", "day"),
    [
        ("3.14 14:00-18:00", "2027-03-14"),
        ("3.14下午", "2027-03-14"),
        ("3.14 两点", "2027-03-14"),
        ("日期：28号", "2026-12-28"),
        ("时间：3/29—3/31", "2027-03-29..2027-03-31"),
        ("明早飞昆明", "2026-12-26"),
        ("我大後天走", "2026-12-28"),
        ("下礼拜四去开会", "2026-12-31"),
        ("周五一起吃饭", "2027-01-01"),
        ("查一下周三的安排", "2026-12-30"),
        ("周六天文馆开吗", "2026-12-26"),
        ("月底那天走", "2026-12-31"),
        ("下个月最后一天", "2027-01-31"),
        ("下个月底28号", "2027-01-28"),
        ("月底31号", "2026-12-31"),
        ("25号就走", "2026-12-25"),
        ("24 号的机票", "2027-01-24"),
        ("5号机票", "2027-01-05"),
        ("二〇二七年一月廿一日", "2027-01-21"),
        ("１２月２８日（週一）出發", "2026-12-28"),
        ("明年3月5日", "2027-03-05"),
        ("1.5出发", "2027-01-05"),
        ("2026-12-28 14:30", "2026-12-28"),
        ("1-5出发", "2027-01-05"),
        ("两周后", "2027-01-08"),
        ("元旦前一天", "2026-12-31"),
        ("下周28号", "2026-12-28"),
        ("一月的第二个周五", "2027-01-08"),
    ],
)
def test_one_day(text, day):
    assert read(text) == [day]


@pytest.mark.parametrize(
    ("text", "days"),
    [
        ("下周三到周五去北京", "2026-12-30..2027-01-01"),
        ("周三至五", "2026-12-30..2027-01-01"),
        ("28号到5号", "2026-12-28..2027-01-05"),
        ("2月5到8号", "2027-02-05..2027-02-08"),
        ("12/28-1/2", "2026-12-28..2027-01-02"),
        ("12.28～30", "2026-12-28..2026-12-30"),
        ("28号周一上午到30号周三", "2026-12-28..2026-12-30"),
        ("1月5、6号", "2027-01-05..2027-01-06"),
        ("下周末", "2027-01-02..2027-01-03"),
    ],
)
def test_a_range(text, days):
    assert read(text) == [days]


@pytest.mark.parametrize(
    ("text", "days"),
    [
        ("下下周三去，周五回", ["2027-01-06", "2027-01-08"]),
        ("2月5号去北京，待到8号", ["2027-02-05", "2027-02-08"]),
        ("1月28号，不对，29号", ["2027-01-28", "2027-01-29"]),
        ("从30号改到28号", ["2026-12-30", "2026-12-28"]),
        ("28号去，26号回", ["2026-12-28", "2026-12-26 reversed"]),
    ],
)
def test_a_later_day_is_read_beside_the_earlier(text, days):
    assert read(text) == days


@pytest.mark.parametrize(
    ("text", "day"),
    [
        ("5 号回", "2027-03-05"),
        ("周五回", "2027-02-26"),
        ("三天后回", "2027-02-26"),
        ("20号回", "2027-02-20 reversed"),
        ("改成 28 号出发", "2026-12-28"),
        ("明天", "2026-12-26"),
    ],
)
def test_a_bare_return_is_read_from_the_departure(text, day):
    assert read(text, anchor=date(2027, 2, 23)) == [day]


@pytest.mark.parametrize(
    ("problem", "texts"),
    [
        (Problem.PAST, "昨天 这周一 上个月的差旅单 去年的差旅单 2025年3月1日 三天前"),
        (Problem.NO_SUCH_DAY, "2月30日 13月1日 32号 2027年2月29日 4月31号到5月2号"),
        (Problem.WEEKDAY_DISAGREES, "12月28日周二 明天（周一） 下周三1月6号"),
        (Problem.VAGUE, "月底走 下个月底 3月末"),
        (Problem.REVERSED, "12月28日到12月20日 下周五到下周一 30号到27号"),
        (
            Problem.VAGUE,
            "下个月中旬 过几天 春节前后 下周一起去 下周天津出差 1月3号左右 农历八月十五 国庆假期",
        ),
    ],
)
def test_what_must_be_asked_back(problem, texts):
    for text in texts.split():
        assert [mention.problem for mention in find_dates(text, FRIDAY)] == [problem], text


def test_a_past_period_keeps_its_dates():
    assert read("上个月的差旅单") == ["2026-11-01..2026-11-30 past"]


def test_a_question_about_records_looks_back():
    assert read("12月20日那趟") == ["2027-12-20"]
    assert read("12月20日那趟", looks_back=True) == ["2026-12-20 past"]


def test_a_short_month_has_no_31st():
    assert find_dates("31号", date(2027, 4, 10))[0].problem is Problem.NO_SUCH_DAY


def test_other_numbers_and_words_are_no_dates():
    texts = (
        "3号楼302 坐2号线 5号教学楼 中山路5号 3-201 3-12教室 302号 TO-20261225-0001 "
        "TO20261225001 单号20261228 "
        "20261228-001 5岁的孩子 人均12.5 1.5小时 12.5元 3个人 去3-5天 一周三次 "
        "昆明天气 然后天津 五一路 最近的食堂 "
        "工作了20年 13812345678 每周三 去年会现场 2027年学术年会 参加元旦晚会"
    )
    assert {text: read(text) for text in texts.split() if read(text)} == {}


def test_the_span_is_in_the_original_text():
    text = "我想 １２ 月 ２８ 日（週一） 到 30 號 去北京"
    (mention,) = find_dates(text, FRIDAY)
    assert text[mention.start : mention.end] == "１２ 月 ２８ 日（週一） 到 30 號"


def test_a_day_is_spelled_with_its_year_only_when_that_differs():
    assert spelled(date(2026, 12, 28), FRIDAY) == "12 月 28 日（周一）"
    assert spelled(date(2027, 1, 3), FRIDAY) == "2027 年 1 月 3 日（周日）"


def test_the_labelled_expressions(sample_data):
    lines = (sample_data / "language/dates.jsonl").read_text("utf-8").splitlines()
    correct, misread = 0, []
    for row in map(json.loads, lines):
        today, label = date.fromisoformat(row["today"]), row["expected"]
        mentions = find_dates(row["text"], today)
        if read(row["text"], today) == [label if isinstance(label, str) else "..".join(label)]:
            correct += 1
        elif any(not m.problem and not skips_a_year(label, m.first, today) for m in mentions):
            misread.append(row)
    print(f"{correct} of {len(lines)} read as labelled")
    assert correct >= 0.95 * len(lines)
    assert misread == []


def skips_a_year(label, day, today):
    """A label that passes over a day still to come this year contradicts the file's other labels."""
    return today <= day and day.year == today.year and label == f"{day.year + 1}-{day:%m-%d}"


@pytest.mark.parametrize(
    ("text", "day"),
    [
        ("元旦后第一个周一", "2027-01-04"),
        ("1月10号之后的第二个周三", "2027-01-20"),
        ("28号后的周一", "2027-01-04"),
        ("五一过后第一个周四", "2027-05-06"),
        ("五一前最后一个周五", "2027-04-30"),
        ("20号之前那个周五", "2027-01-15"),
        ("20号那周的周五", "2027-01-22"),
        ("20号那个周末", "2027-01-23..2027-01-24"),
        ("月底那个周六", "2026-12-26"),
        ("1月底的周六", "2027-01-30"),
        ("下月初那个周一", "2027-01-04"),
        ("2月倒数第二个周五", "2027-02-19"),
        ("1月20号到月底那个周六", "2027-01-20..2027-01-30"),
    ],
)
def test_a_weekday_placed_by_a_day_or_a_period(text, day):
    assert read(text) == [day]


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ("9999年12月31号", Problem.TOO_FAR),
        ("20277年1月5号", Problem.TOO_FAR),
        ("9999-12-31", Problem.TOO_FAR),
        ("1027年1月5号", Problem.PAST),
        ("春节后第一个周一", Problem.VAGUE),
        ("3月的一个周六", Problem.VAGUE),
        ("3月第一周的周三", Problem.VAGUE),
        ("20号那周", Problem.VAGUE),
        ("2月第五个周一", Problem.NO_SUCH_DAY),
    ],
)
def test_no_part_of_a_date_is_dropped(text, problem):
    assert [(each.start, each.end, each.problem) for each in find_dates(text, FRIDAY)] == [
        (0, len(text), problem)
    ]
