"""The quick tests and kept tables that spare work must never change an answer."""

import gc
import weakref

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spaces.resolver import NameIndex
from spaces.resolver.partial_names.searchable import FEW_PLACES, Searchable
from spaces.resolver.slips.typo_index import TypoIndex
from spaces.resolver.spans.phrases import Phrases
from spaces.resolver.words.floor_words import FLOOR, FLOOR_HEADS
from tests.spaces.resolver.campuses import STUDENT, TEACHER, index_of, names, row, sections_of


@settings(max_examples=60)
@given(
    st.from_regex(
        FLOOR, fullmatch=True, alphabet=st.characters(exclude_categories=["Nd"], include_characters="12")
    )
)
def test_every_floor_begins_with_one_of_the_heads(floor):
    assert floor[0] in FLOOR_HEADS


@settings(max_examples=30)
@given(
    st.lists(st.text("甲乙12", max_size=3), min_size=FEW_PLACES - 2, max_size=FEW_PLACES + 20),
    st.sets(st.sampled_from("甲乙丙12"), min_size=1),
)
def test_the_table_of_characters_finds_what_reading_each_place_does(keys, characters):
    searchable = Searchable()
    searchable.rows += [(key, number) for number, key in enumerate(keys)]
    assert list(searchable.having(characters)) == [n for n, key in enumerate(keys) if characters <= set(key)]


def test_a_shared_number_is_told_anew_to_each_role_and_after_an_edit():
    rows = [row("A 楼", "2F", "201"), row("B 楼", "2F", "201", audience="teacher")]
    old = index_of(*rows)
    old.warm()
    assert [names(old, "201", role) for role in (STUDENT, TEACHER, STUDENT)] == [
        ["A 楼 201"],
        ["A 楼 201", "B 楼 201"],
        ["A 楼 201"],
    ]
    assert names(old, "二零一", None, building_id=old.match("B楼", None).places[0].space_id) == ["B 楼 201"]
    new = NameIndex(sections_of([*rows, row("C 楼", "2F", "201")]), old)
    assert names(new, "201", STUDENT) == ["A 楼 201", "C 楼 201"]


def test_a_short_form_that_staff_asked_for_shows_a_student_no_hidden_building():
    index = index_of(row("理科教学楼", type="building", audience="teacher"), row("理科教学楼", "3F", "305"))
    offered = [len(index.match("理教305", role).suggestions) for role in (None, STUDENT, TEACHER)]
    assert offered == [1, 0, 1]


def test_an_index_that_was_used_is_freed_without_the_garbage_collector():
    index = index_of(row("理科教学楼", "3F", "305"), row("A 楼", "3F", "305"))
    for text in ("305", "理教305", "理科教学楼305", "里科教学楼"):
        index.match(text, None)
        index.mentions(f"去{text}")
    parts = [weakref.ref(it) for it in (index, index.section_index, *index.section_index.in_order)]
    gc.disable()
    try:
        del index
        assert [part() for part in parts] == [None] * len(parts)
    finally:
        gc.enable()


@pytest.mark.parametrize("length", range(4, 10))
def test_a_slip_is_found_wherever_it_lies_in_a_name(length):
    name = "松涛梅竹兰菊荷桂柳"[:length]
    index = TypoIndex({name: ""})
    doubled = [name[: at + 1] + name[at:] for at in range(length)]
    dropped = [name[:at] + name[at + 1 :] for at in range(1, length)]
    swapped = [name[:at] + name[at + 1] + name[at] + name[at + 2 :] for at in range(length - 1)]
    assert [it for it in (*doubled, *dropped, *swapped) if name not in dict(index.corrections(it))] == []


PIECES = [
    "理科楼",
    "A楼",
    "3号楼",
    "东区",
    "305",
    "1305",
    "到",
    "去",
    "怎么走",
    "到访室",
    "从",
    "的",
    "室",
    "点",
    "，",
    " ",
]
WITH_ADDRESSES = index_of(
    *(row(building, "3F", "305") for building in ("理科楼", "A 楼", "3 号楼")),
    row("理科楼", "3F", name="到访室"),
)


@settings(max_examples=300)
@given(st.lists(st.sampled_from([*PIECES, "理科楼305", "3号楼305"]), max_size=6).map("".join))
def test_an_address_that_is_taken_in_one_step_ends_where_the_whole_grammar_says(text):
    quickly = WITH_ADDRESSES.mentions(text)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Phrases, "_is_an_address", lambda *arguments: False)
        assert quickly == WITH_ADDRESSES.mentions(text)
