"""What counts as a yes, on chosen sentences and on the whole model-labelled corpus."""

from importlib.resources import files

import pytest

from assistant.language import corpus
from assistant.language.cities import find_cities
from assistant.language.consent import consent_in

# What a yes would agree to in each state that asks for one.
DEEDS = {
    "nav_options": ("accept",),
    "outing_card": ("accept",),
    "outing_plan": ("book",),
    "outing_confirm_cancel": ("cancel",),
    "trip_summary": ("submit", "modify"),
    "trip_confirm_cancel": ("cancel", "refund"),
}


def answers(*intents):
    """Each line with such an intent, and whether it is taken for a yes in a state that it is written for."""
    found = []
    for example in (each for file in corpus.files() for each in corpus.examples_in(file)):
        deeds = {deed for state in example.states for deed in DEEDS.get(state, ())}
        if deeds and example.intent in intents:
            text = "".join(
                corpus.LABELS["blanks"][piece.text][0] if piece.is_blank else piece.text
                for piece in example.pieces
            )
            found.append((text, bool(deeds & consent_in(text).agrees_to)))
    return found


def test_nine_in_ten_yeses_of_the_corpus_count():
    verdicts = [is_yes for _, is_yes in answers("yes")]
    assert sum(verdicts) / len(verdicts) >= 0.9


def test_no_other_answer_of_the_corpus_is_a_yes():
    others = answers("wait", "no", "drop", "off_topic")
    assert others
    assert [text for text, is_yes in others if is_yes] == []


def test_no_city_is_a_yes():
    listed = files("assistant.language").joinpath("cities.txt").read_text("utf-8")
    names = {city.name for city in find_cities(listed)}
    assert "成都" in names
    assert [name for name in names if consent_in(name).agrees_to] == []


@pytest.mark.parametrize(
    "text", ["你好", "老师好", "大家好", "我确认一下", "我的出游预订", "对了，那个", "要是没问题就取消"]
)
def test_words_that_only_hold_a_yes(text):
    assert not consent_in(text).agrees_to


@pytest.mark.parametrize(
    ("text", "is_yes"),
    {
        "都退了": True,
        "机票酒店也退了": True,
        "好 票和酒店一起退": True,
        "好的，酒店退了": False,
        "退票": False,
        "机票要，酒店退": False,
        "酒店可以，机票退了": False,
        "机票酒店都要": False,
    }.items(),
)
def test_a_yes_to_a_refund_names_every_booking_or_none(text, is_yes):
    assert consent_in(text).allows("refund", ["FLIGHT", "HOTEL"]) == is_yes


@pytest.mark.parametrize("text", ["取消酒店", "对，退票", "是的，第三站取消", "好，晚饭取消"])
def test_a_yes_that_names_a_part_does_not_cancel_the_whole(text):
    assert not consent_in(text).allows("cancel")
