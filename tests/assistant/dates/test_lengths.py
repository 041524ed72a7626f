import pytest

from assistant.dates import Moves, find_duration, find_length, find_shifts


@pytest.mark.parametrize(
    ("text", "days"),
    {
        "去三天": 3,
        "當天回": 1,
        "待一周": 7,
        "住两晚": 3,
        "三天两夜": 3,
        "第二天回": 2,
        "最多 ５ 天": 5,
    }.items(),
)
def test_a_length_counts_both_ends(text, days):
    assert find_length(text).days == days
    assert find_shifts(text) == []


@pytest.mark.parametrize(
    "text", ["三天后出发", "28日去", "下周三天津", "周一晚上走", "500元一晚", "晚一天回", "过两天"]
)
def test_other_counts_of_days_are_no_length(text):
    assert find_length(text) is None


@pytest.mark.parametrize(
    ("text", "days", "moves"),
    [
        ("晚一天回", 1, Moves.RETURN),
        ("早回来一天", -1, Moves.RETURN),
        ("多待两天", 2, Moves.RETURN),
        ("少住一晚", -1, Moves.RETURN),
        ("返程推迟 3 天", 3, Moves.RETURN),
        ("提前兩天出發", -2, Moves.DEPARTURE),
        ("推迟一周", 7, Moves.WHOLE_TRIP),
    ],
)
def test_a_shift(text, days, moves):
    (shift,) = find_shifts(f"那就{text}吧")
    assert (shift.start, shift.end, shift.days, shift.moves) == (2, 2 + len(text), days, moves)


def test_each_end_can_have_its_own_shift():
    shifts = find_shifts("出发提前一天，回来晚两天")
    assert [(shift.days, shift.moves) for shift in shifts] == [(-1, Moves.DEPARTURE), (2, Moves.RETURN)]


@pytest.mark.parametrize(
    ("text", "minutes"),
    {
        "周六三个小时": 180,
        "两个半小时": 150,
        "玩半天": 240,
        "90 分钟": 90,
        "1.5小时": 90,
        "一小时二十分": 80,
    }.items(),
)
def test_a_duration(text, minutes):
    assert find_duration(text).minutes == minutes


@pytest.mark.parametrize("text", ["步行10分钟以内", "半小时后出发", "两点十五分", "差五分钟三点"])
def test_walks_and_moments_are_no_duration(text):
    assert find_duration(text) is None
