from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from assistant.language import reader
from assistant.language.marking import mark
from assistant.language.spans import Kind, Span, tokens_of

TODAY = date(2031, 3, 7)


def marked(text, *places):
    names = [Span(Kind.PLACE, text.index(name), text.index(name) + len(name), True) for name in places]
    return mark(text, TODAY, names)


def blanked(text, *places):
    return "".join(token.text for token in tokens_of(text, marked(text, *places)))


@pytest.mark.parametrize(
    ("text", "places", "seen"),
    [
        ("下周三去北京，待三天。", [], "<date>去<city>,待<length>"),
        ("從Ａ樓到北京楼", ["Ａ樓", "北京楼"], "从<place>到<place>"),
        ("有302人要去大堂", ["302", "大堂"], "有<count>人要去<place>"),
        ("5岁的娃 人均一百五十块", [], "<age>岁的娃,人均<money>块"),
        ("周六两人吃饭", [], "<date><count>人吃饭"),
        ("换一个，第二个吧", [], "换一个,<ordinal>个吧"),
        ("CL000123 晚一天回", [], "<record_id><return later>"),
    ],
)
def test_the_reader_sees_facts_as_typed_blanks(text, places, seen):
    assert blanked(text, *places) == seen


def test_a_number_looks_the_same_whether_or_not_the_campus_has_that_room():
    assert blanked("预算200", "200") == blanked("预算200") == "预算<number>"


@pytest.mark.parametrize(
    ("text", "amount"),
    [("一百五", 150), ("两三百块", 300), ("1.5k", 1500), ("２００元", 200), ("八十一个人", 80)],
)
def test_a_sum_is_read_as_people_say_it(text, amount):
    assert [span.value for span in marked(text)] == [amount]


@given(st.text("从到去号点天块岁人第一二两十百千万k019.- ，北京cl\n👍", max_size=30) | st.text(max_size=30))
def test_any_text_is_read_and_its_parts_are_the_users_own_words(text):
    reading = reader.read(text, marked(text))
    assert 0 < reading.confidence <= 1
    assert all(part.words and part.words == text[part.start : part.end] for part in reading.parts)
