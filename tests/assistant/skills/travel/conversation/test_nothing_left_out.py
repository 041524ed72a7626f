"""Every value of a message is used, asked about or said to be left out. Model-labelled."""

import pytest

from assistant.skills.travel.records import orders
from assistant.skills.travel.records.refusals import WrongState
from tests.assistant.skills.travel.conftest import teacher, trip

THREE_DAYS, ONE_DAY = "20号到22号去天津开会", "20号去天津开会，当天回"


def drafted(answer):
    _, *values = answer["state"]["draft"].values()
    return " ".join(str(value).removeprefix("2030-") for value in values)


@pytest.mark.parametrize(
    ("turns", "draft"),
    [
        (["月底去天津开会，两天"], "天津 None None 开会"),
        (["下个月底去天津开会，两天", "28号"], "天津 04-28 04-29 开会"),
        (["下周五一天 去天津开会"], "天津 03-15 03-15 开会"),
        (["周五一大早去天津开会，周六往回走"], "天津 03-08 03-09 开会"),
        (["16号晚上的飞机到天津19号中午回上海参加电子展"], "天津 03-16 03-19 参加电子展"),
        (["15号去天津出差开会", "十八"], "天津 03-15 03-18 开会"),
        (["15号去天津出差开会", "第二天一早"], "天津 03-15 03-16 开会"),
        (["去天津出差开会", "二十二去二十三回"], "天津 03-22 03-23 开会"),
        (["去天津出差开会", "29号 31号回"], "天津 03-29 03-31 开会"),
        ([THREE_DAYS, "应该17到19"], "天津 03-17 03-19 开会"),
        ([THREE_DAYS, "回来那天往后挪一天"], "天津 03-20 03-23 开会"),
        ([THREE_DAYS, "晚走一天 回来不变"], "天津 03-21 03-22 开会"),
        ([ONE_DAY, "换成嘉兴 日子也换成22号"], "嘉兴 03-22 03-22 开会"),
        ([ONE_DAY, "延到22号"], "天津 03-20 03-22 开会"),
        ([ONE_DAY, "一天来不及 21号回"], "天津 03-20 03-21 开会"),
        ([ONE_DAY, "确认", "对方20号没空 天津改到下下周二"], "天津 03-19 03-19 开会"),
        (["22号回来20号走，去天津开会"], "天津 03-20 03-22 开会"),
        (["去天津开会，出发20号返程22号"], "天津 03-20 03-22 开会"),
        (["6月31号去天津开会两天", "那就30号"], "天津 06-30 07-01 开会"),
        (["6月31号去天津开会两天", "那就1号"], "天津 07-01 07-02 开会"),
        ([THREE_DAYS, "回程提前到21"], "天津 03-20 03-21 开会"),
        ([THREE_DAYS, "去是20号没错回来得25号"], "天津 03-20 03-25 开会"),
        ([THREE_DAYS, "最后一天我不参加了21号回"], "天津 03-20 03-21 开会"),
        ([THREE_DAYS, "改成23号回", "算了还是22号"], "天津 03-20 03-22 开会"),
        ([THREE_DAYS, "改成19号出发", "算了还是20号"], "天津 03-20 03-22 开会"),
        ([THREE_DAYS, "改成23号回", "不 24号"], "天津 03-20 03-24 开会"),
        ([THREE_DAYS, "改成23号回", "改成19号"], "天津 03-19 03-23 开会"),
        (["4月31号去天津开会两天", "30号 4月30号"], "天津 04-30 05-01 开会"),
        (["去天津出差开会", "自3月29日起，共计五日。"], "天津 03-29 04-02 开会"),
        ([THREE_DAYS, "还要去大同"], "天津 03-20 03-22 开会"),
        ([THREE_DAYS, "顺便去趟大同"], "天津 03-20 03-22 开会"),
        ([THREE_DAYS, "太原也去"], "天津 03-20 03-22 开会"),
        ([THREE_DAYS, "然后25号再去大同调研两天"], "天津 03-20 03-22 开会"),
        ([THREE_DAYS, "然后25号再去大同调研两天", "确认"], "大同 03-25 03-26 调研"),
        ([THREE_DAYS, "还是去大同吧"], "大同 03-20 03-22 开会"),
        (["我跟李老师下周一去南京开会两天"], "南京 03-11 03-12 开会"),
        (["我和王老师下周三去无锡调研一天"], "无锡 03-13 03-13 调研"),
        ([THREE_DAYS, "确认", "天津那趟要改时间"], "天津 03-20 03-22 开会"),
        ([THREE_DAYS, "确认", "天津那趟要改时间", "3月23号回"], "天津 03-20 03-23 开会"),
        ([THREE_DAYS, "确认", "我想改下出差时间", "晚一天回"], "天津 03-20 03-23 开会"),
        (["周四晚上走周六一早回 北京 参加答辩"], "北京 03-07 03-09 参加答辩"),
        (["下周一到周三去杭州培训", "是下下周"], "杭州 03-18 03-20 培训"),
        (["5月11到13去武汉调研", "月份错了 是6月"], "武汉 06-11 06-13 调研"),
        ([THREE_DAYS, "不对是大同"], "大同 03-20 03-22 开会"),
        (["下周一到周二去南京开会 顺便问下那边住宿标准"], "南京 03-11 03-12 开会"),
        ([THREE_DAYS, "我说的是天水你听成天津了"], "天水 03-20 03-22 开会"),
        ([THREE_DAYS, "换保定 其他别动"], "保定 03-20 03-22 开会"),
        ([THREE_DAYS, "确认", "培训地点换保定了 已提交的单子改下"], "保定 03-20 03-22 开会"),
        (["另外十八号我还要到天津做报告十九号回"], "天津 03-18 03-19 做报告"),
    ],
)
def test_each_day_and_city_finds_its_place(say, turns, draft):
    assert drafted([say(text) for text in turns][-1]) == draft


def test_a_question_is_about_the_order_just_made_unless_it_asks_about_all(say, make_order):
    other = make_order("天津", "2030-05-06", "2030-05-07")
    say(THREE_DAYS)
    made = say("确认")["state"]["order"]
    assert say("天津那个批了吗")["state"]["order"] == made
    both = say("天津的都批了吗")
    assert both["outcome"] == "listed"
    assert other.pk in both["reply"]
    assert made["order_id"] in both["reply"]


@pytest.mark.parametrize(
    ("more", "note"),
    [
        ("坐CA1234，预算3000元", "不记录交通方式（航班、车次）和预算，"),
        ("坐高铁去", "不记录交通方式（航班、车次），"),
        ("预算三千", "不记录预算，"),
    ],
)
def test_what_an_order_cannot_hold_is_said_to_be_left_out(say, more, note):
    answer = say(f"{THREE_DAYS}，{more}")
    assert (answer["outcome"], drafted(answer)) == ("confirm", "天津 03-20 03-22 开会")
    assert note in answer["reply"]
    assert say("确认")["outcome"] == "submitted"


@pytest.mark.parametrize("purpose", ["高铁项目验收", "参加AI2030大会", "到图书馆查资料"])
def test_a_purpose_is_no_ticket_and_no_walk(say, purpose):
    answer = say(f"20号到22号去天津出差，事由是{purpose}")
    assert answer["reply"].startswith("请核对")
    assert answer["state"]["draft"]["purpose"] == purpose


@pytest.mark.parametrize(
    ("text", "walk"),
    [
        (f"{THREE_DAYS}，另外从南门到图书馆怎么走", "另外从南门到图书馆怎么走"),
        (f"{THREE_DAYS}，图书馆在哪", "图书馆在哪"),
        (f"从南门到图书馆怎么走？顺便帮我申请{THREE_DAYS}", "从南门到图书馆怎么走"),
    ],
)
def test_a_walk_asked_with_a_trip_is_to_be_asked_again(say, text, walk):
    answer = say(text)
    assert (answer["outcome"], drafted(answer)) == ("confirm", "天津 03-20 03-22 开会")
    assert f"“{walk}”请再单独问我一次" in answer["reply"]


@pytest.mark.parametrize("status", ["SUBMITTED", "REJECTED"])
def test_an_undecided_order_that_is_past_can_only_be_cancelled(say, make_order, status):
    past = make_order("北京", "2030-02-11", "2030-02-13", status=status, now="2030-02-01T09:00")
    with pytest.raises(WrongState, match="日期已经过去"):
        orders.modify(teacher(), past.pk, past.version, trip())
    assert say("北京那趟改到20号")["outcome"] == "refused"
    assert [say(text)["outcome"] for text in ("取消北京那趟", "确认")] == ["confirm", "cancelled"]


def test_a_flight_number_is_no_unclear_day(say):
    reply = say("去天津出差开会，坐CA1234")["reply"]
    assert "不记录交通方式" in reply
    assert "1234" not in reply


def test_a_city_names_the_trip_to_come_before_a_past_one(say, make_order):
    make_order("北京", "2030-02-11", "2030-02-13", now="2030-02-01T09:00")
    coming = make_order("北京")
    assert say("取消北京那趟")["state"]["order"]["order_id"] == coming.pk


def test_a_city_names_the_draft_before_a_past_order(say, make_order):
    make_order("天津", "2030-02-11", "2030-02-13", now="2030-02-01T09:00")
    say(THREE_DAYS)
    assert drafted(say("天津那趟改成25到26号")) == "天津 03-25 03-26 开会"


def test_a_day_that_changes_nothing_is_named(say):
    say(THREE_DAYS)
    answer = say("刚问了对方 他们下周二到周四才有人")
    is_named = "“下周二到周四”没有填进去" in answer["reply"]
    assert drafted(answer) == ("天津 03-20 03-22 开会" if is_named else "天津 03-12 03-14 开会")


def test_a_conflict_is_accepted_in_other_words(say, make_order):
    make_order("北京", "2030-03-19", "2030-03-23")
    say(THREE_DAYS)
    assert say("冲突我晓得 照样提交")["outcome"] == "submitted"
