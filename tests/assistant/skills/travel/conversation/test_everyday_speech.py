"""Remarks, slips of the tongue and several requests in one message. Model-labelled."""

import pytest

from assistant.skills.travel.models import Order
from tests.model_server import call

WITHOUT_A_PURPOSE = "3月11号到13号去青岛出差"
CANCEL_AND_APPLY = "取消北京那趟，再申请一个20号到21号去太原开会的"


def stored():
    return sorted(Order.objects.values_list("destination", "status"))


@pytest.mark.parametrize(
    "remark",
    [
        "你好",
        "hello",
        "稍等我看下通知",
        "我问一下主任",
        "今天好累",
        "元旦快乐",
        "这系统真难用",
        "跳过",
        "给我讲个故事",
        "这个必须填吗",
    ],
)
def test_a_remark_leaves_the_draft_as_it_was(remark, say):
    before = say(WITHOUT_A_PURPOSE)["state"]["draft"]
    answer = say(remark)
    assert (answer["state"]["draft"], "事由" in answer["reply"]) == (before, True)
    assert say("设备维修")["state"]["draft"] == before | {"purpose": "设备维修"}


@pytest.mark.parametrize(
    ("text", "draft"),
    [
        (f"{WITHOUT_A_PURPOSE}，修仪器", "青岛 03-11 03-13 修仪器"),
        (f"{WITHOUT_A_PURPOSE}，两个人", "青岛 03-11 03-13 None"),
        ("从芜湖到宜昌出差，11号走13号回，实习检查", "宜昌 03-11 03-13 实习检查"),
        ("我后天要去趟那个无锡出差然后当天就回来，看一下学生实习", "无锡 03-06 03-06 看一下学生实习"),
        ("11号，啊不，12号去大连出差，14号回，做报告", "大连 03-12 03-14 做报告"),
        ("11号去广州，啊不，佛山出差三天，开会", "佛山 03-11 03-13 开会"),
        ("11号到13号我一个人去宿迁看望实习生", "宿迁 03-11 03-13 看望实习生"),
        ("3/11-3/13 乌鲁木齐 援疆", "乌鲁木齐 03-11 03-13 援疆"),
        ("12到14号去长春开会，我提前一天过去", "长春 03-11 03-14 开会"),
        ("不去南昌了改去赣州出差，11到13号，调研", "赣州 03-11 03-13 调研"),
    ],
)
def test_an_application_is_read(text, draft, say):
    _, *values = say(text)["state"]["draft"].values()
    assert " ".join(str(value).removeprefix("2030-") for value in values) == draft


@pytest.mark.parametrize(
    ("dates", "reason"),
    [
        ("9999年12月31号起三天", "太远"),
        ("9999-12-31起三天", "太远"),
        ("2060年3月11号起三天", "太远"),
        ("3月11号起300天", "180 天"),
        ("3月11号到2031年3月13号", "180 天"),
    ],
)
def test_an_absurd_trip_is_asked_back(dates, reason, say):
    answer = say(f"去北京出差开会，{dates}")
    assert (answer["outcome"], reason in answer["reply"]) == ("need_fields", True)
    say("确认")
    assert not stored()


@pytest.mark.parametrize(
    ("text", "outcome", "shown"),
    [
        ("三月份我要去哪儿出差来着", "listed", "北京"),
        ("我去北京是几号", "listed", "3 月 11 日"),
        ("北京的酒店订好了吗", "listed", "会场酒店"),
        ("别取消北京那趟，我就是问问批了没", "listed", "已通过"),
        ("北京的酒店帮我退掉", "confirm", "会场酒店"),
        ("北京的会延期了，往后推一周", "confirm", "3 月 18 日"),
        ("北京改成12号去", "confirm", "3 月 12 日"),
        ("北京那趟写错了，应该是烟台", "confirm", "烟台"),
        ("北京那趟还没批吗，能不能催一下", "listed", "已通过"),
        ("今年我一共出了几次差", "listed", "北京"),
        ("出差申请提交了还能改吗", "info", "重新审批"),
    ],
)
def test_an_order_is_spoken_of_without_its_name(text, outcome, shown, say, make_order, make_booking):
    make_booking(make_order(status="APPROVED"), "HOTEL", "会场酒店")
    answer = say(text)
    assert (answer["outcome"], shown in answer["reply"]) == (outcome, True)


@pytest.mark.parametrize(
    "answer", ["应该可以吧", "嗯……我再想想", "院长同意的话就交", "我明天再确认", "今天先这样"]
)
def test_hesitation_keeps_the_draft_and_says_so(answer, say):
    say(f"{WITHOUT_A_PURPOSE}，开会")
    assert "先不提交" in say(answer)["reply"]
    assert not stored()


@pytest.mark.parametrize("aside", ["北京冷不冷", "吃饭了没", "周五学院有个聚餐"])
def test_an_aside_changes_nothing_in_the_draft(aside, say):
    before = say(WITHOUT_A_PURPOSE)["state"]["draft"]
    say(aside)
    assert say("继续")["state"]["draft"] == before


@pytest.mark.parametrize(
    "text", ["北京那趟别取消", "北京那趟千万别给我取消啊", "北京那趟是不是被取消了", "北京那趟不会被取消吧"]
)
def test_a_denial_or_a_question_starts_no_cancellation(text, say, make_order):
    make_order()
    assert say(text)["outcome"] != "confirm"
    say("好的")
    assert stored() == [("北京", "SUBMITTED")]


@pytest.mark.parametrize("remark", ["下雨的话就不去了", "要是院长不批就算了", "我去年去过南京"])
def test_a_condition_or_a_memory_keeps_the_draft(remark, say):
    before = say(f"{WITHOUT_A_PURPOSE}，开会")["state"]["draft"]
    say(remark)
    assert say("继续填写差旅单")["state"]["draft"] == before


@pytest.mark.parametrize(("text", "destination"), [("继续", "青岛"), ("我要出差", None)])
def test_a_dropped_draft_comes_back_only_when_asked_for(text, destination, say):
    say(f"{WITHOUT_A_PURPOSE}，开会"), say("算了，不去了")
    assert (say(text)["state"]["draft"]["destination"], stored()) == (destination, [])


def test_the_number_of_what_was_just_submitted_is_told(say, make_order):
    make_order("成都", "2030-03-20", "2030-03-21")
    say(f"{WITHOUT_A_PURPOSE}，开会")
    order = say("确认")["state"]["order"]
    assert say("确认号是多少")["state"]["order"] == order


def test_a_second_request_follows_the_first_and_needs_its_own_yes(say, make_order):
    make_order()
    assert "太原" in say(CANCEL_AND_APPLY)["reply"]
    done = say("确认")
    assert (done["outcome"], done["state"]["draft"]["destination"]) == ("cancelled", "太原")
    assert stored() == [("北京", "CANCELLED")]
    say("确认")
    assert stored() == [("北京", "CANCELLED"), ("太原", "SUBMITTED")]


def test_a_second_request_outlasts_a_no_to_the_first(say, make_order):
    make_order()
    for text in (CANCEL_AND_APPLY, "不取消", "确认"):
        say(text)
    assert stored() == [("北京", "SUBMITTED"), ("太原", "SUBMITTED")]


def test_a_model_does_not_lose_the_second_request(say, make_order, model):
    make_order()
    model.script(call("cancel_trip", which="北京那趟"))
    say(CANCEL_AND_APPLY)
    model.script(call("confirm_travel"))
    assert say("确认")["state"]["draft"]["destination"] == "太原"
    assert stored() == [("北京", "CANCELLED")]


def test_two_questions_get_one_reply(say, make_order):
    make_order()
    reply = say("北京那趟批了没，另外我的审批人是谁")["reply"]
    assert "待审批" in reply
    assert "差旅档案" in reply


def test_two_orders_are_cancelled_one_after_the_other(say, make_order):
    make_order()
    make_order("成都", "2030-03-20", "2030-03-21")
    say("把北京和成都两趟都取消")
    say("确认")
    assert sorted(status for _, status in stored()) == ["CANCELLED", "SUBMITTED"]
    say("确认")
    assert stored() == [("北京", "CANCELLED"), ("成都", "CANCELLED")]
