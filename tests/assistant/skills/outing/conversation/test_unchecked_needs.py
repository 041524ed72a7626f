"""A diet or allergy is either checked against the venues, or the user is told that it was not."""

import pytest

from tests.assistant.skills.outing.conversation.test_reader import wish_in

CAUTION = "我没法核实"


@pytest.mark.parametrize(
    ("text", "diets", "unchecked"),
    [
        ("我对芒果过敏", [], ["芒果过敏"]),
        ("孩子对花生、芒果和虾过敏", ["no_seafood", "no_nuts"], ["芒果过敏"]),
        ("鸡蛋牛奶都过敏", [], ["鸡蛋过敏", "牛奶过敏"]),
        ("他荞麦过敏", [], ["荞麦过敏"]),
        ("对象核桃过敏", ["no_nuts"], []),
        ("孩子是过敏体质", [], ["过敏"]),
        ("乳糖不耐受", [], ["乳糖不耐受"]),
        ("不吃辣和香菜", ["no_spice"], ["不吃香菜"]),
        ("不吃海鲜、坚果", ["no_seafood", "no_nuts"], []),
        ("牛肉不能吃", [], ["不吃牛肉"]),
        ("不能吃折耳根", [], ["不吃折耳根"]),
        ("我爸有糖尿病", [], ["糖尿病"]),
        ("要纯素的", ["vegetarian"], ["纯素"]),
        ("孩子一吃鸡蛋就起疹子", [], ["不吃鸡蛋"]),
        ("不吃火锅", [], []),
        ("不吃晚饭了", [], []),
        ("海鲜不过敏", [], []),
        ("没有忌口，海鲜不过敏", [], []),
    ],
)
def test_each_need_is_a_diet_or_unchecked(whole_demo, text, diets, unchecked):
    wish = wish_in(text)
    assert (wish.diets, wish.unchecked) == (diets, unchecked)


def test_the_caution_stays_from_the_card_to_the_booking(talk):
    say = talk()
    for text in ("明晚吃饭，我对芒果过敏，从西门出发", "看详情", "就这个", "一键执行"):
        response = say(text)
        assert f"“芒果过敏”{CAUTION}" in response["reply"]
        assert "不要芒果" not in response["reply"]
    assert (response["outcome"], response["state"]["constraints"]["unchecked"]) == ("booked", ["芒果过敏"])


def test_a_treat_that_declares_no_diet_is_not_passed_off_as_checked(talk):
    say = talk("周六下午和朋友玩半天，想订个蛋糕，我花生过敏，从东门出发")
    assert "麦香蛋糕速递（虚构）没有登记饮食信息" in say("你看着安排")["reply"]
    assert CAUTION not in talk()("明晚吃饭，我花生过敏，从西门出发")["reply"]


@pytest.mark.parametrize("text", ["换一个，我鸡蛋过敏", "禾苗小厨怎么样，我鸡蛋过敏", "就这个，我鸡蛋过敏"])
def test_a_need_is_heard_whatever_it_comes_with(talk, text):
    assert talk("明晚和朋友吃饭，东门")(text)["state"]["constraints"]["unchecked"] == ["鸡蛋过敏"]
