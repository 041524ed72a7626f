"""Spaces for commas, orders named by their city alone, and loose answers. Model-labelled."""

import pytest

from assistant.skills.travel.models import Booking, Order

APPLICATION = "20号到22号去天津开会"


@pytest.fixture
def booked(make_order, make_booking):
    """To 北京, from 11 to 13 April."""
    order = make_order("北京", "2030-04-11", "2030-04-13", status="APPROVED")
    make_booking(order, "HOTEL", "会场酒店")
    make_booking(order, "FLIGHT", "早班经济舱")
    return order


def drafted(answer):
    _, *values = answer["state"]["draft"].values()
    return " ".join(str(value).removeprefix("2030-") for value in values)


@pytest.mark.parametrize(
    ("text", "draft"),
    [
        ("下周一北京 周三回 基金答辩", "北京 03-11 03-13 基金答辩"),
        ("有个会在贵阳 下个月8号到10号 帮我报一下", "贵阳 04-08 04-10 开会"),
        ("明天一早去南通看实习基地晚上回来", "南通 03-05 03-05 看实习基地"),
        ("3月18-20 厦门 CCF年会 帮忙走个流程", "厦门 03-18 03-20 CCF年会"),
        ("要出个差 下周三四两天 无锡 看设备", "无锡 03-13 03-14 看设备"),
        ("下礼拜二得跑一趟合肥有个博士答辩礼拜三就回", "合肥 03-12 03-13 博士答辩"),
        ("上海飞昆明9号去12号返野外考察", "昆明 03-09 03-12 野外考察"),
        ("下周要去趟青岛 具体哪天还没定", "青岛 None None None"),
        ("本人拟于3月25日赴珠海参加项目启动会，会期两天，特此申请", "珠海 03-25 03-26 参加项目启动会"),
        ("那什么我18号到20号在福州有个培训你帮我把单子填了", "福州 03-18 03-20 培训"),
        ("去昆明出差 3月10到15 采集标本", "昆明 03-10 03-15 采集标本"),
        ("南京开会 后天 当天回 帮我提个单", "南京 03-06 03-06 开会"),
        ("去南京 下周二 两天 项目汇报", "南京 03-12 03-13 项目汇报"),
        ("3月1日去杭州开会，2日回", "杭州 None None 开会"),
        ("2月29日去杭州开会，当天回", "杭州 None None 开会"),
        ("明年3月1日去杭州开会，当天回", "杭州 2031-03-01 2031-03-01 开会"),
        ("18到20号长沙调研，申请出差", "长沙 03-18 03-20 调研"),
        ("下周二去武汉两天调研", "武汉 03-12 03-13 调研"),
        ("22号出差去南京或者杭州，两天，事由是开会", "None 03-22 03-23 开会"),
        ("出差", "None None None None"),
        ("我想办理出差手续", "None None None None"),
        ("11号去青岛开会，13号晚上回来", "青岛 03-11 03-13 开会"),
    ],
)
def test_an_application_is_read(text, draft, say):
    assert drafted(say(text)) == draft


@pytest.mark.parametrize(
    ("text", "draft"),
    [
        ("北京提前一天去 回来时间不变", "北京 04-10 04-13 参加学术会议"),
        ("北京那个改成15到16号", "北京 04-15 04-16 参加学术会议"),
        ("北京晚两天走 回来也顺延", "北京 04-13 04-15 参加学术会议"),
        ("北京想早点回 12号就回", "北京 04-11 04-12 参加学术会议"),
        ("北京年会改期了 5月5号6号", "北京 05-05 05-06 参加学术会议"),
        ("我要变更去北京的行程，4月12日出发，4月15日返回", "北京 04-12 04-15 参加学术会议"),
        ("北京当天就回 不住了", "北京 04-11 04-11 参加学术会议"),
        ("北京改25号走 26回", "北京 04-25 04-26 参加学术会议"),
        ("北京那个 我10号就得到", "北京 04-10 04-13 参加学术会议"),
        ("北京那个会多开一天", "北京 04-11 04-14 参加学术会议"),
        ("北京那趟事由写错了 应该是校友走访", "北京 04-11 04-13 校友走访"),
    ],
)
def test_a_change_goes_to_the_order_of_that_city(text, draft, say, booked):
    answer = say(text)
    assert (drafted(answer), answer["state"]["order"]["order_id"]) == (draft, booked.pk)


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("北京批了么", "已通过"),
        ("领导同意我去北京了吗", "已通过"),
        ("北京是几号走来着", "4 月 11 日"),
        ("我去北京住哪个酒店", "会场酒店"),
        ("北京的票多少钱", "早班经济舱"),
        ("北京那趟订酒店了吗", "会场酒店"),
        ("4月12日我在哪里出差", "北京"),
        ("我想看看自己提交过的出差申请", "北京"),
        ("下一趟出差啥时候", "4 月 11 日"),
        ("看下我的单", "北京"),
    ],
)
def test_a_question_about_the_city_of_an_order_shows_it(text, shown, say, booked):
    answer = say(text)
    assert (answer["outcome"], shown in answer["reply"]) == ("listed", True)


@pytest.mark.parametrize("text", ["北京是几号走来着", "北京冷不冷", "明天去苏州玩"])
def test_the_order_of_somebody_else_draws_no_message_to_the_skill(text, say, make_order):
    make_order(user="colleague")
    assert say(text)["skill"] != "travel"


@pytest.mark.parametrize(
    ("text", "draft"),
    [
        ("返回时间写错了，是23日", "天津 03-20 03-23 开会"),
        ("我那天在杭州 从杭州走", "天津 03-20 03-22 开会"),
        ("24回", "天津 03-20 03-24 开会"),
        ("出发和返回都推迟一天", "天津 03-21 03-23 开会"),
        ("提前两天去，天数不变", "天津 03-18 03-20 开会"),
        ("城市错了，应该是大同", "大同 03-20 03-22 开会"),
        ("事由加上看望校友", "天津 03-20 03-22 开会，看望校友"),
        ("回来的日期不对", "天津 03-20 None 开会"),
    ],
)
def test_a_draft_is_corrected(text, draft, say):
    say(APPLICATION)
    assert drafted(say(text)) == draft


def test_a_day_trip_stays_one_when_it_moves(say):
    say("下周二去合肥讲座，当天来回")
    assert drafted(say("改成周三")) == "合肥 03-13 03-13 讲座"


@pytest.mark.parametrize(
    ("answer", "outcome"),
    [
        ("不改了，继续提交", "submitted"),
        ("嗯 看着没啥问题 交吧", "submitted"),
        ("好，就这么提交", "submitted"),
        ("先不交", "info"),
        ("谁让你交", None),
        ("可", "submitted"),
        ("不改了", "confirm"),
        ("劳烦提交给院办", "confirm"),
        ("没事 北京那个我回头取消 先交这个", "confirm"),
        ("等下我问问院长", "info"),
        ("可不", None),
    ],
)
def test_only_a_plain_yes_submits_and_no_answer_loses_the_draft(answer, outcome, say, booked):
    say(APPLICATION)
    assert say(answer)["outcome"] == (outcome or "off_topic")
    assert Order.objects.filter(destination="天津").exists() == (outcome == "submitted")
    assert say("继续")["state"]["draft"]["destination"] == "天津"


@pytest.mark.parametrize(
    ("answers", "hotel", "flight"),
    [
        (["机票酒店也退了"], True, True),
        (["好 票和酒店一起退"], True, True),
        (["酒店退掉 机票先留着"], False, False),
        (["酒店退掉 机票先留着", "对"], True, False),
        (["除了酒店都退了", "对"], False, True),
        (["酒店别退，机票退了", "对"], False, True),
        (["机票要，酒店退"], False, False),
        (["机票酒店都不退"], False, False),
        (["机票酒店都退了吗"], False, False),
    ],
)
def test_a_yes_to_the_offer_must_cover_every_booking(answers, hotel, flight, say, booked):
    for text in ("取消北京那趟", "确认", "确认", *answers):
        reply = say(text)["reply"]
    assert (Booking.objects.get(kind="HOTEL").is_cancelled, "尚未取消" in reply) == (hotel, flight)
