import pytest

from navigation.importers.osm.levels import levels_of, parse_levels


@pytest.mark.parametrize(
    ("text", "levels"),
    [
        ("2", (2,)),
        ("", ()),
        ("1;0", (0, 1)),
        ("-1-3", (-1, 0, 1, 2, 3)),
        ("-3--1", (-3, -2, -1)),
        ("0; 2-3", (0, 2, 3)),
        ("0;0.5", (0, 0.5)),
        ("0,5", (0.5,)),
        ("-1,5;0", (-1.5, 0)),
        ("0,1", (0, 1)),
        ("3,4,5", (3, 4, 5)),
        ("0.5-2", (0.5, 1, 2)),
    ],
)
def test_levels_are_read_as_mappers_write_them(text, levels):
    assert parse_levels(text) == levels


@pytest.mark.parametrize("text", ["ground", "1-", "nan", "0-999999999"])
def test_what_is_no_level_is_refused(text):
    with pytest.raises(ValueError, match=text):
        parse_levels(text)


def test_repeat_on_adds_to_the_level():
    assert levels_of({"level": "0", "repeat_on": "2-3"}) == (0, 2, 3)
