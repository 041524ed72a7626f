import pytest

from spaces.restructuring.room_ranges import parse_ranges


@pytest.mark.parametrize(
    ("text", "numbers"),
    [
        ("301-303", "301 302 303"),
        ("A109 - A110，Ａ１１２", "A109 A110 A112"),
        ("A101-102", "A101 A102"),
        ("0309—0310", "0309 0310"),
        ("3-201 到 3-202", "3-201 3-202"),
        ("A-101-A-102、A-105", "A-101 A-102 A-105"),
        ("99-100 100", "99 100"),
        ("301A~302A", "301A 302A"),
    ],
)
def test_ranges_are_read_as_written(text, numbers):
    assert parse_ranges(text) == numbers.split()


def test_odd_or_even_numbers_are_chosen():
    assert (parse_ranges("301-304", "odd"), parse_ranges("301-304", "even")) == (
        ["301", "303"],
        ["302", "304"],
    )


@pytest.mark.parametrize(
    "text", ["320-301", "A101-B110", "3-201", "301-", "会议室", "1~99999999", "1~2~3", "，"]
)
def test_what_is_unclear_is_refused(text):
    with pytest.raises(ValueError, match=r"房间|起始号"):
        parse_ranges(text)
