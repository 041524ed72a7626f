"""What exact code finds in English: the language itself, days, times, positions and a yes."""

from datetime import date, time

import pytest

from assistant.language import corpus
from assistant.language.consent import LAST, consent_in, position_in
from assistant.language.english.detection import written_in
from assistant.language.marking import mark
from assistant.language.spans import Kind, tokens_of

WEDNESDAY = date(2030, 3, 6)
WRITTEN = {
    "en": "Where is 302?|library|take me to 图书馆|how do I get to 报到处|hi|Room 302|wher is libary|toilets"
    "|remind me 10 min before class|change route, gate shut",
    "zh": "302 在哪|Student Center 怎么走|从 School of Law 到 302|图书馆|ok 去南门|MBA 教学楼|B2 停车场",
    None: "302|B2|ok|A302|tushuguan|cong nanmen dao tushuguan zenme zou|tsg|ATM|2|👍|",
}


@pytest.mark.parametrize("language", WRITTEN)
def test_the_language_of_a_message(language):
    texts = WRITTEN[language].split("|")
    assert {text: written_in(text) for text in texts} == dict.fromkeys(texts, language)


def values(text, kind):
    return [span.value for span in mark(text, WEDNESDAY, language="en") if span.kind == kind]


@pytest.mark.parametrize(
    ("said", "day"),
    [
        ("today", 6), ("Tomorrow", 7), ("the day after tomorrow", 8), ("Friday", 8), ("on Monday", 11),
        ("Wednesday", 13), ("this Wednesday", 6), ("next Friday", 15), ("Friday next week", 15),
        ("this weekend", 9), ("on Sat", 9), ("March 20th", 20), ("the 20th of March", 20),
    ],
)  # fmt: skip
def test_a_day(said, day):
    assert [it.first for it in values(f"is it open {said}?", Kind.DATE)] == [date(2030, 3, day)]


@pytest.mark.parametrize(
    ("said", "clock"),
    [
        ("2pm", time(14)), ("8:15 a.m.", time(8, 15)), ("at 3", time(15)), ("at nine", time(9)),
        ("12 am", time(0)), ("noon", time(12)), ("14:30", time(14, 30)), ("at 9 tonight", time(21)),
    ],
)  # fmt: skip
def test_a_time(said, clock):
    assert [it.first for it in values(f"open {said}", Kind.CLOCK) if not it.is_part_of_day] == [clock]


def test_words_that_only_look_like_a_day_or_a_time_stay_words():
    text = "Good morning, I sat in the sun at 302, may I have the one in block 9"
    assert [span.value for span in mark(text, WEDNESDAY, language="en")] == [302, 9]


def test_positions_and_answers():
    said = ("the second one", "3rd", "the last one", "the one on the second floor", "wait a second")
    assert [position_in(words) for words in said] == [2, 3, LAST, None, None]
    assert consent_in("Yes, that's right").allows("accept") and consent_in("nope").refuses
    assert not consent_in("yes but not from there").agrees_to


def test_apostrophes_and_case_make_no_difference():
    first, second = (
        tokens_of(text, [], "en") for text in ("Where’s 丹枫楼? I'm lost", "wheres 松园, im lost")
    )
    assert [token.text for token in first] == [token.text for token in second]


def test_the_english_corpus_has_every_intent_of_wayfinding():
    wanted = {intent for intent, skill in corpus.SKILL_OF.items() if skill in ("common", "navigation")}
    assert wanted <= {example.intent for example in corpus.all_examples("en")}
