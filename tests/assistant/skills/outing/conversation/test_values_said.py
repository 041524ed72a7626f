"""A value that was said is used, asked back or named as unused. The sentences are model-labelled."""

from dataclasses import replace

import pytest

from assistant.language.reading import Part
from assistant.turns import understanding

FROM_THE_GATE = "周六下午带孩子玩，西门"
FOUR = "周六下午我们四个同学出去玩，东门"
FAMILY = "周六下午两大一小出去玩，孩子5岁，西门"


@pytest.fixture
def misread(monkeypatch):
    """Makes the network read one message with exactly these roles, by default as a wish."""

    def force(message, intent="plan_outing", flags=(), confidence=1.0, **roles):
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
            sure = {"confidence": confidence, "detail_confidence": 1.0, "flags": frozenset(flags)}
            return replace(reading, intent=intent, skill="outing", parts=parts, **sure)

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
        ("周六下午爷爷奶奶带孙子出去玩，孙子六岁，从西门出发", {"adults": 2}),
        ("周六下午和女儿出去玩，她都二十了，西门", {"adults": 2, "child_ages": [], "budget_total": None}),
        ("我怀孕五个月了，周六下午想和老公出去散心，南门出发", {"party_size": 2}),
        ("我周六上午有课，下午想和两个朋友出去玩，东门", {"start": "2031-03-08T14:00:00+08:00"}),
        ("周六下午三个妈妈三个娃 都是5岁 东门集合", {"adults": 3, "party_size": 6}),
        ("周六下午和老婆还有两位家长带三个孩子玩 东门", {"adults": 4, "party_size": 7}),
        ("宿舍六个人周六出去，两个不吃辣，一个海鲜过敏，东门", {"party_size": 6}),
    ],
)
def test_values_side_by_side(talk, text, expected):
    found = constraints(talk()(text))
    assert {name: found[name] for name in expected} == expected


@pytest.mark.parametrize(
    ("text", "roles", "each", "total"),
    [
        ("她都二十了", {}, None, None),
        ("他今年八十", {"budget": "八十"}, None, None),
        ("娃三十斤", {"each": "三十"}, None, None),
        ("我们在一起一百天", {}, None, None),
        ("68一个人太贵了", {"each": "68"}, None, None),
        ("别超过三百", {"each": "三百"}, None, 300),
        ("一个人最多出五十", {"party": "一", "each": "五十"}, 50, None),
        ("三百吧", {}, None, 300),
    ],
)
def test_a_number_is_a_budget_only_where_the_words_bear_it_out(talk, misread, text, roles, each, total):
    found = constraints(talk(FOUR)(misread(text, **roles)))
    assert (found["budget_per_person"], found["budget_total"], found["party_size"]) == (each, total, 4)


@pytest.mark.parametrize(
    ("text", "reading", "expected"),
    [
        (
            "哥哥也去 哥哥十二",
            {"joins": "哥哥", "budget": "十二"},
            {"child_ages": [5, 12], "budget_total": None},
        ),
        ("是两个孩子，另一个两岁", {"party": "两个孩子，另一个两岁"}, {"child_ages": [2, 5]}),
        ("加两个大人", {"joins": "两个", "party": "大人"}, {"adults": 4}),
        ("就我自己带他", {"party": "就我自己带他"}, {"adults": 1, "child_ages": [5]}),
        ("他爸开车", {"joins": "他爸"}, {"party_size": 3}),
        ("姥姥五点来接他", {"joins": "姥姥"}, {"party_size": 3}),
        ("不想吃烧烤", {"want": "烧烤"}, {"wanted": [], "avoided": ["烧烤"]}),
        ("不是不想吃烧烤", {"want": "烧烤"}, {"wanted": ["烧烤"], "avoided": []}),
        ("有两个怕黑", {"party": "两个"}, {"party_size": 3}),
        (
            "多玩一个小时",
            {"by": "一个小时", "flags": ["back_later"]},
            {"start": "2031-03-08T14:00:00+08:00", "end": "2031-03-08T19:00:00+08:00"},
        ),
        ("你定吧，我们五个人", {"intent": "finish_outing", "party": "我们五个人"}, {"party_size": 5}),
        ("稍等，好像是五个人", {"intent": "wait", "confidence": 0.5, "party": "五个人"}, {"party_size": 5}),
    ],
)
def test_a_change_keeps_what_it_does_not_speak_of(talk, misread, text, reading, expected):
    found = constraints(talk(FAMILY)(misread(text, **reading)))
    assert {name: found[name] for name in expected} == expected


@pytest.mark.parametrize(
    "party",
    [
        "我和同事各带一个孩子",
        "九个人加一个老师",
        "外宾三人，陪同两人",
        "我和小张小李",
        "十几个人",
        "我们一家三口加上我弟",
    ],
)
def test_a_head_count_in_doubt_is_asked_for_once_the_start_is_known(talk, misread, party):
    say = talk(misread(f"周六下午{party}出去玩", leave="周六", begin="下午", party=party))
    asked = say("东门")
    assert asked["outcome"] == "need_fields"
    assert "一共几个人" in asked["reply"]
    answered = say("一共六个人")
    assert (answered["outcome"], constraints(answered)["party_size"]) == ("card", 6)


def test_a_thing_is_no_head(talk, misread):
    text = misread("想给老婆一个惊喜，周六，南门", flags=["scene:date"], leave="周六", from_="南门")
    response = talk()(text)
    assert (response["outcome"], constraints(response)["party_size"]) == ("card", 2)


@pytest.mark.parametrize(
    ("text", "roles", "size"),
    [
        ("小王要带女朋友来", {"leaves": "小王", "party": "女朋友"}, 5),
        ("室友带对象", {"joins": "室友", "party": "带对象"}, 5),
        ("就我带女朋友去", {"party": "我带女朋友"}, 2),
    ],
)
def test_a_companion_joins_the_group(talk, misread, text, roles, size):
    assert constraints(talk(FOUR)(misread(text, **roles)))["party_size"] == size


@pytest.mark.parametrize(
    ("first", "then", "day"),
    [
        ("下周", "周六", "03-15"),
        ("下周", "这周六", "03-08"),
        ("下个月", "20号", "04-20"),
        ("下周六", "改周日吧", "03-16"),
        ("下周六", "改明天", "03-08"),
        ("下周一", "改周六吧", "03-08"),
    ],
)
def test_a_bare_day_lies_in_the_period_in_mind(talk, first, then, day):
    assert constraints(talk(f"{first}想带孩子出去玩，从西门出发")(then))["start"].startswith(f"2031-{day}")


@pytest.mark.parametrize("text", ["帮我订个餐厅", "帮我订餐厅", "我想订个餐厅"])
def test_any_restaurant_is_neither_a_room_nor_the_start(talk, text):
    say = talk()
    assert say(text)["reply"].startswith("从哪里出发")
    assert say("东门")["state"]["card"]["segment"] == "eat"


def test_the_restaurant_is_that_of_the_plan_if_it_has_one(talk):
    assert talk(FOUR)("餐厅在哪")["skill"] == "navigation"
    say = talk(FOUR, "你看着安排")
    meal = say("一键执行")["state"]["stops"][1]
    assert meal["confirmation"] in say("餐厅在哪")["reply"]


@pytest.mark.parametrize(("before", "segment"), [((), "play"), (("看详情",), "eat")])
def test_a_position_is_a_stop_unless_alternatives_are_listed(talk, misread, before, segment):
    swapped = talk(FOUR, "就这个", *before)(misread("第一个换掉", "swap_stop", stop="第一个"))
    assert swapped["state"]["card"]["segment"] == segment


def test_having_no_diet_is_understood(talk, misread):
    assert talk(FOUR)(misread("没有忌口"))["outcome"] == "card"


def test_a_difference_is_no_budget(talk, misread):
    asked = talk(FOUR, "人均100")(misread("每人再加二十", each="二十"))
    assert (asked["outcome"], constraints(asked)["budget_per_person"]) == ("need_fields", 100)


def test_the_last_stop_is_no_alternative(talk, misread):
    skipped = talk(FOUR, "就这个", "就这个")(misread("最后这个不要了", "skip_stop", stop="最后这个"))
    assert [stop["segment"] for stop in skipped["state"]["stops"]] == ["play", "eat"]
    assert skipped["outcome"] == "plan_ready"


def test_the_stop_that_is_given_up_is_the_one_cancelled(talk, misread):
    asked = talk(FOUR, "你看着安排", "一键执行")(misread("晚饭不吃了，退掉", "cancel_outing", no="晚饭"))
    assert [stop["segment"] for stop in asked["state"]["stops"]] == ["eat"]


def test_going_back_by_a_pastime_accepts_no_other_card(talk, misread):
    back = talk(FAMILY, "换一个")(misread("还是刚才那个陶艺吧", "accept_stop", ["previous"], want="陶艺"))
    assert (back["state"]["card"]["venue_id"], back["state"]["stops"]) == ("demo-clay", [])


def test_a_gate_before_the_party_is_the_start(talk, misread):
    found = constraints(talk()(misread("周六玩 东门 五个人", leave="周六", party="东门 五个人")))
    assert (found["origin"]["space_id"], found["party_size"]) == ("east-gate", 5)


def test_an_hour_alone_is_about_the_booked_outing(talk, misread):
    assert talk(FOUR, "你看着安排", "一键执行")(misread("三点才能出发", begin="三点"))["outcome"] == "confirm"


def test_an_hour_within_the_part_of_the_day_is_asked_back(talk, misread):
    text = misread("周六下午玩，他要睡到三点，西门", leave="周六", begin="下午", from_="西门")
    assert "15:00 是出发的时间" in talk()(text)["reply"]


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
