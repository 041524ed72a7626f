import pytest

from spaces.resolver import Match, NameIndex, section_index
from tests.spaces.resolver.campuses import STUDENT, TEACHER, index_of, names, row, sections_of, university

INDEX = university()


@pytest.mark.parametrize(
    ("query", "match_type"),
    [
        ("302", "exact"),
        ("a302", "exact"),
        ("致远讲堂", "exact"),
        ("主楼", "alias"),
        ("主楼302", "alias"),
        ("厕所", "alias"),
    ],
)
def test_a_match_says_how_it_was_made(query, match_type):
    assert INDEX.match(query, TEACHER).match_type == match_type


@pytest.mark.parametrize("query", ["配电间", "599", "A楼599", "配电见", "保密楼"])
def test_nothing_is_told_of_a_hidden_place(query):
    assert INDEX.match(query, TEACHER) == Match(out_of_scope=True)
    assert len(names(INDEX, query, None)) == 1


def test_a_hidden_place_does_not_give_way_to_one_that_sounds_the_same():
    assert INDEX.match("教工之家", STUDENT) == Match(out_of_scope=True)
    assert names(INDEX, "教工之家", TEACHER) == ["教工之家"]


def test_hidden_namesakes_are_left_out_silently():
    index = index_of(row("A 楼", "2F", "201", audience="private"), row("B 楼", "2F", "201"))
    assert names(index, "201", STUDENT) == ["B 楼 201"]
    assert not index.match("201", STUDENT).out_of_scope


def test_a_private_toilet_does_not_hide_the_public_ones():
    index = index_of(
        row("A 楼", "2F", name="卫生间", audience="private"),
        row("A 楼", "1F", name="男厕", category="toilet"),
    )
    assert names(index, "卫生间", STUDENT) == ["男厕"]


@pytest.mark.parametrize(
    ("query", "named"),
    [
        ("B楼999", "B 楼"),
        ("b999", "B 楼"),
        ("主楼游泳池", "A 楼"),
        ("新逸夫楼999", "新逸夫楼"),
        ("12-999", "12号楼"),
        ("999", None),
        ("B3停车场", None),
        ("三楼999", None),
        ("保密楼999", None),
        ("Bakery", None),
    ],
)
def test_a_miss_keeps_the_visible_building_that_was_named(query, named):
    match = INDEX.match(query, TEACHER)
    assert (match.places, match.building and match.building.name) == ((), named)


def test_scope_keeps_to_one_building():
    scope = INDEX.match("2号楼", None).places[0].space_id
    assert names(INDEX, "101", building_id=scope) == ["2号楼 101"]
    assert names(INDEX, "12号楼101", building_id=scope) == names(INDEX, "厕所", building_id=scope) == []
    assert not INDEX.match("配电间", TEACHER, building_id=scope).out_of_scope


def test_places_come_in_natural_order():
    assert names(INDEX, "101") == ["2号楼 101", "12号楼 101"]


def test_search_lists_the_match_and_then_what_contains_the_text():
    assert [place.name for place in INDEX.search("物理实验室", None)] == ["物理实验室", "大学物理实验室"]
    assert [place.name for place in INDEX.search("三零二", None)] == ["A 楼 302", "A 楼 302-1", "A 楼 302A"]
    assert len(INDEX.search("302", None, limit=2)) == 2
    assert INDEX.search(" ", None) == []


def test_search_hides_what_the_role_may_not_see():
    assert INDEX.search("配电", TEACHER) == []
    assert [place.name for place in INDEX.search("配电", None)] == ["配电间"]


def test_a_rebuild_prepares_only_what_changed_and_leaves_the_old_index_alone(monkeypatch):
    kept = row("A 楼", "1F", "101", "校史展厅")
    before = sections_of([kept, row("B 楼", "1F", "101", "致远讲堂"), row("C 楼", "1F", "101")])
    after = sections_of([kept, row("B 楼", "1F", "102", "思源讲堂")])
    _, a, b = after
    old = NameIndex(before)
    prepared, section = [], section_index.Section
    monkeypatch.setattr(section_index, "Section", lambda places: prepared.append(places) or section(places))

    new = NameIndex({a: before[a], b: after[b]}, old)

    assert prepared == [after[b]]
    assert (names(new, "101"), names(new, "志远讲堂"), names(new, "C楼")) == (["校史展厅"], [], [])
    assert names(new, "思远讲堂") + names(new, "丝源讲堂") == ["思源讲堂", "思源讲堂"]
    assert (len(names(old, "101")), names(old, "志远讲堂"), names(old, "102")) == (3, ["致远讲堂"], [])
