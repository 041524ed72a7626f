"""A value that was said is used, asked back or named as unused. The sentences are model-labelled."""

from dataclasses import replace

import pytest

from assistant.language.reading import Part
from assistant.turns import understanding

FROM_THE_GATE = "周六下午带孩子玩，西门"


@pytest.fixture
def misread(monkeypatch):
    """Makes the network read one message as a wish with exactly these roles."""

    def force(message, **roles):
        read = understanding.reader.read

        def part(role, words, spans):
            start = message.index(words)
            end = start + len(words)
            return Part(
                role.rstrip("_"), words, start, end, tuple(s for s in spans if start <= s.start < end)
            )

        def misreading(text, spans, *situation):
            reading = read(text, spans, *situation)
            if text != message:
                return reading
            parts = tuple(part(role, words, spans) for role, words in roles.items())
            sure = {"confidence": 1.0, "detail_confidence": 1.0, "flags": frozenset()}
            return replace(reading, intent="plan_outing", skill="outing", parts=parts, **sure)

        monkeypatch.setattr(understanding.reader, "read", misreading)
        return message

    return force


def constraints(response):
    return response["state"]["constraints"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("周六下午三点两男两女出去玩 西门", {"party_size": 4, "start": "2031-03-08T15:00:00+08:00"}),
        ("周六下午出去玩，成人2名儿童1名（5岁），东门出发", {"adults": 2, "child_ages": [5]}),
        ("周六下午出去玩，两个大人一个小孩，东门出发", {"adults": 2, "party_size": 3}),
        ("周六下午带孩子玩，五岁，哦刚过完生日六岁了，从南门出发", {"child_ages": [6]}),
        ("后天上午十点带孙子玩，四岁，我跟老伴两个人带，东门", {"party_size": 3}),
        ("今晚六点两个人吃饭人均一百 算了八十吧 东门", {"budget_per_person": 80}),
        ("明晚六点三人吃饭 70/人 西门", {"budget_per_person": 70}),
    ],
)
def test_values_side_by_side(talk, text, expected):
    found = constraints(talk()(text))
    assert {name: found[name] for name in expected} == expected


def test_an_age_adds_no_child(talk, misread):
    assert constraints(talk(FROM_THE_GATE)(misread("她九岁了", joins="九岁")))["child_ages"] == [9]


def test_a_sum_is_no_start(talk, misread):
    found = constraints(talk(FROM_THE_GATE)(misread("人均控制在五十", from_="五十")))
    assert (found["origin"]["space_id"], found["budget_per_person"]) == ("west-gate", 50)
    found = constraints(talk()(misread("周六玩 budget 500 东门出发", leave="周六", from_="500 东门")))
    assert (found["origin"]["space_id"], found["budget_total"]) == ("east-gate", 500)


def test_a_start_said_twice(talk, misread):
    assert talk("周六下午带孩子玩")(misread("西门西门", from_="西门西门"))["outcome"] == "card"


@pytest.mark.parametrize(("button", "end"), [(0, "start"), (1, "end")])
def test_a_time_in_doubt_is_asked_back(talk, misread, button, end):
    say = talk()
    asked = say(misread("明晚七点约会 东门", busy="明晚七点", from_="东门"))
    assert asked["outcome"] == "need_fields"
    assert constraints(say(asked["state"]["actions"][button]))[end] == "2031-03-08T19:00:00+08:00"


def test_an_unused_time_is_named(talk, misread):
    assert "15:00 我没有用上" in talk(FROM_THE_GATE)(misread("三点，人均80", each="80"))["reply"]


def test_an_assumed_start_before_a_meal_is_named(talk, misread):
    text = misread("明天出去玩，六点吃饭，东门", leave="明天", meal="六点", from_="东门")
    assert "出发时间" in talk()(text)["reply"]


def test_a_class_ends_an_outing_whose_start_is_assumed(talk, misread):
    text = misread("明天出去玩，五点有课，东门", leave="明天", busy="五点", from_="东门")
    assert constraints(talk()(text))["end"] == "2031-03-08T17:00:00+08:00"


def test_a_dropped_meal_comes_back(talk):
    assert talk(FROM_THE_GATE, "就这个", "不吃饭了")("还是吃吧")["state"]["card"]["segment"] == "eat"


@pytest.mark.parametrize("allergy", ["花生过敏", "芒果过敏"])
def test_the_only_allergy_is_dropped_aloud(talk, allergy):
    response = talk(f"{FROM_THE_GATE}，孩子{allergy}")("孩子不过敏了")
    assert constraints(response)["diets"] == constraints(response)["unchecked"] == []
    assert "不再按" in response["reply"]


def test_of_two_allergies_one_must_be_named(talk):
    say = talk(f"{FROM_THE_GATE}，孩子花生过敏，我海鲜过敏")
    response = say("孩子不过敏了")
    assert len(constraints(response)["diets"]) == 2
    assert "先保留着" in response["reply"]
    assert constraints(say("海鲜不过敏了"))["diets"] == ["no_nuts"]


def test_a_named_allergy_takes_no_other_with_it(talk):
    say = talk(f"{FROM_THE_GATE}，孩子花生过敏，我芒果过敏")
    found = constraints(say("坚果不过敏了"))
    assert (found["diets"], found["unchecked"]) == ([], ["芒果过敏"])
