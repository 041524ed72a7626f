import pytest
from hypothesis import given
from hypothesis import strategies as st

from spaces.resolver import CATEGORY_WORDS, category_named, category_of, normalise
from spaces.resolver.text import fold


@pytest.mark.parametrize(
    "texts",
    [
        ("A楼302", "Ａ樓　３０２", "a 楼 三〇二", "A楼三百零二", "A 楼 3 0 2", "A楼3零2", "A\u200b楼302"),
        ("101", "幺零幺", "一○一", "一百零一"),
        ("201", "两零一"),
        ("12号楼", "十二号楼", "12#楼", "1 2 号楼"),
        ("3-101", "3#101", "3 101", "三杠幺零幺", "3—101", "三101"),
        ("教12-302", "教十二三零二"),
        ("508-10分钟", "五零八十分钟"),
        ("302-2点", "三零二两点"),
        ("1.05", "一点零五"),
        ("负2层", "-2层", "負二層", "−2 层"),
        ("cafe(东区)", "CAFÉ（東區）"),
    ],
)
def test_spellings_of_one_name_are_equal(texts):
    assert len(set(map(normalise, texts))) == 1


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("3-101", "3101"),
        ("1.05", "105"),
        ("0302", "302"),
        ("-2层", "2层"),
        ("一起", "1起"),
        ("B2 01", "B201"),
    ],
)
def test_different_numbers_stay_different(one, other):
    assert normalise(one) != normalise(other)


@pytest.mark.parametrize(
    ("word", "category"),
    [
        ("WC", "toilet"),
        ("洗手間", "toilet"),
        ("文印", "printer"),
        ("Nursing Room", "nursing_room"),
        ("男厕所", None),
    ],
)
def test_everyday_words_name_a_category(word, category):
    assert category_of(word) == category


@pytest.mark.parametrize(
    ("name", "category"),
    [
        ("女洗手间", "toilet"),
        ("三层无障碍卫生间", "toilet"),
        ("男厕", "toilet"),
        ("母婴室", "nursing_room"),
        ("厕所管理科", None),
    ],
)
def test_a_places_name_may_say_what_it_is(name, category):
    assert category_named(name) == category


def test_category_words_are_in_comparison_form():
    assert all(normalise(word) == word for word in CATEGORY_WORDS)


@given(st.text("a楼3 0点,一#-", max_size=8))
def test_a_text_with_spaces_has_the_same_key_as_in_a_sentence(text):
    assert normalise(f"{text} ") == fold(f"{text} ").key
