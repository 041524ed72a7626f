"""A diet or allergy is either checked against the venues, or the user is told that it was not."""

import pytest

from tests.assistant.skills.outing.conversation.test_reader import wish_in

CAUTION = "我没法核实"
WITH_A_CHILD = "周六下午带5岁孩子玩半天，西门出发"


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


def test_a_need_told_after_booking_is_checked_against_what_is_booked(talk):
    say = talk(WITH_A_CHILD, "你看着安排", "一键执行")
    reply = say("对了孩子花生过敏")["reply"]
    assert "禾苗小厨（虚构）登记了" in reply
    assert CAUTION not in reply
    assert "禾苗小厨（虚构）没有登记“清真”" in say("我们要清真的")["reply"]


@pytest.mark.parametrize(
    ("between", "party", "diets"),
    [
        (["你看着安排", "一键执行"], "带孩子", ["no_nuts"]),
        (["你看着安排", "一键执行", "取消预订"], "带孩子", ["no_nuts"]),
        (["算了"], "带孩子", ["no_nuts"]),
        (["算了"], "和同事", []),
    ],
)
def test_an_allergy_is_not_lost_in_silence_between_plans(talk, between, party, diets):
    response = talk(f"{WITH_A_CHILD}，孩子坚果过敏", *between)(f"下周六再{party}玩一次 西门出发")
    assert response["state"]["constraints"]["diets"] == diets
    assert "上一份行程的“无坚果”" in response["reply"]


@pytest.mark.parametrize(
    ("text", "size"), [("我老婆怀孕了也去", 3), ("我妈腿不好也去", 3), ("我老婆也不吃辣", 2)]
)
def test_one_who_joins_with_a_need_is_counted(talk, text, size):
    assert talk(WITH_A_CHILD)(text)["state"]["constraints"]["party_size"] == size
