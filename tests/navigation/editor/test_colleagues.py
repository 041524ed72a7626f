"""Two clerks in the editor at once, and one who clicks twice."""

import pytest

from navigation.models import Poi
from tests.navigation.editor.conftest import Clerk, floor, path, poi


def mark(clerk):
    return {"_seen": clerk.sheet(floor("3F"))["seen"], "page_visit": "fresh"}


def door():
    return path("a-3F-c1", "a-302")


def test_the_path_form_does_not_overwrite_a_colleagues_change(clerk, staff):
    opened = mark(clerk)
    Clerk(staff(name="小李")).does("change_path", path=door(), kind="ramp", name="")

    assert "小李" in clerk.is_refused("change_path", path=door(), kind="walk", name="东门道", **opened)
    assert "小李" in clerk.is_refused("delete_path", path=door(), **opened)
    assert (door().kind, door().name) == ("ramp", "")

    clerk.does("change_path", path=door(), kind="ramp", name="东门道", **mark(clerk))
    assert door().name == "东门道"


@pytest.mark.parametrize(
    ("action", "subject", "field", "values"),
    [
        ("name_poi", lambda: {"poi": poi("a-3F-c1")}, "name", ["甲", "乙"]),
        (
            "outline_space",
            lambda: {"space": floor("3F")},
            "outline",
            [f"POLYGON ((0 0, {x} 0, 0 9, 0 0))" for x in "89"],
        ),
    ],
)
def test_nor_does_any_other_form(clerk, action, subject, field, values):
    opened = mark(clerk)
    clerk.does(action, **subject(), **{field: values[0]})
    assert "没有保存" in clerk.is_refused(action, **subject(), **{field: values[1]}, **opened)


def test_a_double_click_turns_a_path_once(clerk):
    opened, start = mark(clerk), door().from_poi
    answers = [clerk.does("reverse_path", path=door(), **opened) for _ in range(2)]
    assert door().to_poi == start and answers[0] == answers[1]


def test_a_poi_is_not_placed_twice_on_one_spot(clerk):
    spot = {"place": floor("3F"), "x": 77, "y": 77}
    clerk.does("add_poi", **spot)
    assert "已经有点位" in clerk.is_refused("extend_path", start=poi("a-3F-c1"), kind="walk", **spot)
    assert Poi.objects.filter(x=77, y=77).count() == 1
