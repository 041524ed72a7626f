"""No alias outranks a real place, or makes it one of several."""

import pytest

from tests.spaces.resolver.campuses import STUDENT, building, index_of, names, row

REAL = [
    row("B 楼", "3F", "303"),
    row("B 楼", "3F", "304", "致远讲堂"),
    row("B 楼", "3F", "305", "财务处", audience="private"),
    row("B 楼", "3F", name="女洗手间", category="toilet"),
    row("第三教学楼", "1F", "101"),
]
SAID = (
    "B 楼 303", "B303", "b-303", "303", "303室", "B栋303", "致远讲堂", "B楼致远讲堂", "B 楼", "B栋",
    "B楼三层", "B楼厕所", "三教", "三教101", "B楼305",
)  # fmt: skip


@pytest.mark.parametrize("alias", [*SAID, "B"])
@pytest.mark.parametrize(
    "holder", [lambda a: row("A 楼", "1F", "108", aliases=a), lambda a: building("A 楼", aliases=a)]
)
def test_an_alias_changes_no_answer_about_another_building(alias, holder):
    plain, aliased = (index_of(holder(text), row("A 楼", "1F", "109"), *REAL) for text in ("", alias))
    for query in SAID:
        assert names(aliased, query, STUDENT) == names(plain, query, STUDENT), query


def test_an_alias_still_names_its_place_where_no_real_one_is_meant():
    index = index_of(row("A 楼", "1F", "108", aliases="303|B 楼 999|财务处"), *REAL)
    for query in ("A楼303", "B楼999", "财务处"):
        assert names(index, query, STUDENT) == ["A 楼 108"]


def test_an_alias_hides_a_kind_of_place_only_for_one_of_that_kind():
    for category, found in (("", ["A 楼 108", "女洗手间"]), ("toilet", ["A 楼 108"])):
        index = index_of(row("A 楼", "1F", "108", aliases="厕所", category=category), *REAL)
        assert names(index, "厕所", STUDENT) == found


def test_an_alias_does_not_stand_for_a_campus():
    index = index_of(row("A 楼", "1F", "108", aliases="东校区"), building("B 楼", campus="东校区"))
    assert names(index, "东校区", STUDENT) == []
