"""Wishes as people type them, on the demo campus. The sentences are model-labelled."""

import pytest

from tests.assistant.skills.outing.conversation.test_conversation import held, names

WITH_FRIENDS = "周六下午和朋友玩，东门"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("明晚吃火锅，四个人，东门", {"party_size": 4, "segments": ["eat"]}),
        ("明晚想撸串，四个人，图书馆门口集合", {"wanted": ["烧烤"]}),
        ("今晚牛排 两个人 我在东门", {"wanted": ["牛排"], "segments": ["eat"]}),
        ("周日下午带娃放风筝，4岁，西门", {"wanted": ["风筝"]}),
        ("周六下午想看个展，一个人，南门", {"wanted": ["展览"]}),
        ("中午吃个饭，俩人，三十块一个人，图书馆出发", {"party_size": 2, "budget_per_person": 30}),
        ("明晚俩人吃饭，除了火锅啥都行，上周吃伤了，西门", {"avoided": ["火锅"]}),
        ("周六下午带我妈逛逛 她坐轮椅 不能吃辣 糖尿病 东门出发", {"unchecked": ["糖尿病"]}),
        ("想去密室 三个人 东门", {"party_size": 3}),
        ("明天下午团建 十二个人 每人不超过60 学生中心集合", {"party_size": 12, "budget_per_person": 60}),
        ("周日天气不错，想带孩子玩一下午，东门", {"scene": "family"}),
        ("明天中午 清真 一个人 三十块以内 学生中心", {"diets": ["halal"], "budget_total": 30}),
        ("周六下午想和室友打打球 东门出发", {"wanted": ["球"]}),
        ("一百个人周六下午团建 东门", {"party_size": 100}),
        ("想去滑雪，两个人，东门出发", {"wanted": ["滑雪"]}),
        ("明天中午请两位专家吃饭，东门见", {"party_size": 3}),
        ("明天中午跟导师还有两个师弟吃饭，东门见", {"party_size": 4}),
        ("我们四个 想玩桌游 然后吃烧烤 明天下午三点 东门", {"start": "2031-03-08T15:00:00+08:00"}),
        ("明晚聚餐 五个学生加我 东门出发", {"party_size": 6}),
        ("周日下午带娃玩 娃三岁半 哦算四岁吧 东门", {"child_ages": [4]}),
        ("人均八十 周六下午三个人出去玩 东门", {"budget_per_person": 80}),
        ("周六下午出去玩，两位大人一位八岁儿童，东门出发", {"adults": 2, "child_ages": [8]}),
        ("明晚三个人吃饭，有一位不吃辣，东门", {"party_size": 3, "diets": ["no_spice"]}),
        ("今天下班后想吃个饭，东门", {"start": "2031-03-07T17:30:00+08:00"}),
        ("今晚十点到凌晨一点想去唱歌，东门", {"end": "2031-03-08T01:00:00+08:00"}),
        ("明晚八点到十二点出去玩，东门", {"end": "2031-03-09T00:00:00+08:00"}),
        ("今晚九点玩到明天凌晨两点，两个人，东门", {"end": "2031-03-08T02:00:00+08:00"}),
        ("订个红炉火锅 明晚七点 五个人 从西门过去", {"wanted": ["红炉火锅"], "segments": ["eat"]}),
        ("今晚想去青叶轻食吃饭，两个人，东门", {"wanted": ["青叶轻食"], "diets": []}),
    ],
)
def test_one_message_is_enough_for_a_card(talk, text, expected):
    response = talk()(text)
    assert response["outcome"] == "card"
    assert {name: response["state"]["constraints"][name] for name in expected} == expected


@pytest.mark.parametrize(
    "text",
    [
        "明天下午我们三个人从东门出发去图书馆",
        "明天下午三个人搞活动，帮我预约致远讲堂",
        "明天下午和同事在图书馆开会",
    ],
)
def test_a_time_and_a_party_alone_make_no_outing(talk, text):
    assert talk()(text)["skill"] != "outing"


def test_a_stop_may_run_past_midnight(talk):
    say = talk("今晚十一点到凌晨两点，四个人想吃烧烤再唱歌，东门", "你看着安排")
    done = say("一键执行")
    assert (done["outcome"], names(done)) == ("booked", ["炭小满烧烤", "回声欢唱"])
    assert "次日" in done["reply"]


def test_a_wish_that_cannot_be_met_is_explained(talk):
    say = talk()
    assert "“密室”这次排不了：年龄不合适" in say("明天带5岁孩子去密室，东门")["reply"]
    assert "“密室”不在这份行程里" in say("你看着安排")["reply"]


def test_details_are_the_cards_after_a_route(talk):
    response = talk(WITH_FRIENDS, "从图书馆到 302 怎么走")("看详情")
    assert (response["skill"], response["outcome"]) == ("outing", "details")
    assert talk("从图书馆到 302 怎么走")("看详情")["skill"] == "navigation"


def test_a_stop_is_dropped_or_changed_by_its_place_in_the_plan(talk):
    say = talk(WITH_FRIENDS)
    planned = names(say("你看着安排"))
    assert names(say("最后那个不要了")) == planned[:2]
    assert say("第一个活动换成看电影")["state"]["card"]["name"] == "微光影院"


def test_asking_for_ones_bookings_books_nothing(talk):
    assert (talk(WITH_FRIENDS, "你看着安排")("我的预订")["outcome"], held()) == ("details", 0)


@pytest.mark.parametrize(("text", "size"), [("朋友放我鸽子了，就我一个人", 1), ("我爸妈也去", 4)])
def test_the_party_changes(talk, text, size):
    assert talk(WITH_FRIENDS)(text)["state"]["constraints"]["party_size"] == size


def test_a_time_for_the_meal_moves_the_meal_alone(talk):
    say = talk(WITH_FRIENDS)
    play, meal, _ = say("你看着安排")["state"]["stops"]
    state = say("吃饭太早了，能不能六点再吃")["state"]
    assert (state["card"]["name"], state["card"]["start"][11:16]) == (meal["name"], "18:00")
    stops = say("就这个")["state"]["stops"]
    assert (stops[0], len(stops), stops[2]["start"] >= stops[1]["end"]) == (play, 3, True)


def test_turning_down_a_treat_keeps_the_meal(talk):
    say = talk(WITH_FRIENDS)
    planned = names(say("你看着安排"))
    assert (planned[2], names(say("冰淇淋就不吃了"))) == ("云朵冰淇淋", planned[:2])


def test_what_is_feared_is_avoided_and_an_opposite_replaces_a_want(talk):
    constraints = talk(WITH_FRIENDS, "不敢玩密室", "有没有户外的")("还是室内吧")["state"]["constraints"]
    assert (constraints["avoided"], constraints["wanted"]) == (["密室"], ["室内"])


def test_a_later_dish_takes_the_place_of_an_earlier_one(talk):
    response = talk("明晚吃火锅，四个人，东门")("还是吃烧烤吧")
    assert (response["state"]["constraints"]["wanted"], "已去掉：想要火锅" in response["reply"]) == (
        ["烧烤"],
        True,
    )


def test_dropping_the_meal_at_its_card_does_not_take_the_card(talk):
    state = talk(WITH_FRIENDS, "就这个")("晚饭不吃了")["state"]
    assert ([stop["segment"] for stop in state["stops"]], state["card"]["segment"]) == (["play"], "extra")


def test_the_order_is_said_to_be_fixed(talk):
    assert "先玩再吃" in talk(WITH_FRIENDS)("先吃饭再玩行吗")["reply"]


def test_a_question_about_another_place_is_not_answered_with_the_card(talk):
    assert talk(WITH_FRIENDS)("图书馆几点关门")["reply"].startswith("图书馆的开放时间")


def test_an_age_may_be_that_of_a_child_who_joins(talk):
    constraints = talk("周六下午带孩子玩，9岁，南门")("他妹妹也去，4岁")["state"]["constraints"]
    assert (constraints["adults"], constraints["child_ages"]) == (1, [4, 9])


def test_a_venue_that_is_named_takes_the_cards_place(talk):
    assert talk("明晚和朋友吃饭，东门")("换成望月楼")["state"]["card"]["name"] == "望月楼"


def test_last_night_is_asked_back(talk):
    assert talk()("昨晚六点两个人吃饭，东门出发")["outcome"] == "need_fields"
