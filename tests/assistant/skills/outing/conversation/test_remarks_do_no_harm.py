"""Nothing that is booked or was said is lost to a remark. The sentences are model-labelled."""

import pytest

from assistant.skills.outing.models import Booking, Venue
from tests.assistant.skills.outing.conversation.test_after_booking import BOOKED
from tests.assistant.skills.outing.conversation.test_conversation import FROM_THE_GATE, held, names

WITH_AN_ALLERGY = "周六下午我们两口子带孩子出去玩，孩子坚果过敏，从西门出发"


def test_a_remark_cancels_nothing(talk):
    say = talk(*BOOKED)
    for texts in (
        ["算了，不去了"],
        ["下雨的话，就不去了"],
        ["第三站不去了"],
        ["从大堂到 302", "算了，不去了"],
        ["取消这次出游", "从大堂到 302", "好的"],
        ["取消这次出游", "保持原样", "好的"],
        ["下周去北京出差", "算了，不去了"],
        ["下周去北京出差", "取消预订"],
    ):
        say("我订了什么", *texts)
        assert (texts, held()) == (texts, 3)


def test_a_yes_cancels_exactly_the_stops_shown(talk):
    say = talk(*BOOKED[:2])
    first, second, third = names(say("一键执行"))
    asked = say("第三站不去了")
    assert (asked["outcome"], names(asked), held()) == ("confirm", [third], 3)
    assert (names(say("好的")), held()) == ([first, second], 2)

    whole = say("取消这次出游")
    assert (names(whole), whole["state"]["actions"][-1]) == ([first, second], f"只取消{second}")
    assert names(say(f"只取消{second}")) == [second]
    assert (names(say("全部取消")), held()) == ([first, second], 2)
    assert (say("确认取消")["outcome"], held()) == ("cancelled", 0)


def test_only_the_bare_command_acts_at_once(talk):
    talk(*BOOKED)
    assert (talk("周日想出去玩，从西门出发")("取消预订")["outcome"], held()) == ("confirm", 3)
    assert (talk()("取消预订")["outcome"], held()) == ("cancelled", 0)


def test_one_booked_stop_is_exchanged(talk):
    say = talk(*BOOKED[:2])
    play, meal, extra = say("一键执行")["state"]["stops"]
    first, second = (say(text)["state"]["card"] for text in ("晚饭换一家", "换一个"))
    assert len({meal["name"], first["name"], second["name"]}) == 3
    assert (say("就这个")["outcome"], Booking.objects.count()) == ("confirm", 3)

    done = say("确认预订")
    assert (done["outcome"], names(done)) == ("booked", [play["name"], second["name"], extra["name"]])
    kept = [(stop["confirmation"], stop["start"]) for stop in done["state"]["stops"][::2]]
    assert kept == [(stop["confirmation"], stop["start"]) for stop in (play, extra)]
    dinner, last = Booking.objects.filter(cancelled_at=None).order_by("starts_at")[1:]
    assert last.from_poi_id == dinner.poi_id


def test_a_stop_stays_booked_when_its_substitute_has_filled_up(talk):
    say = talk(*BOOKED)
    venue = Venue.objects.get(venue_id=say("晚饭换一家")["state"]["card"]["venue_id"])
    venue.capacity = 0
    venue.save()
    assert "没能换成" in say("确认预订")["reply"]
    assert (held(), Booking.objects.count()) == (3, 3)


def test_another_day_is_planned_after_a_yes_to_cancelling(talk):
    say = talk(*BOOKED)
    assert (say("改到周日")["outcome"], held()) == ("confirm", 3)
    constraints = say("确认取消", "继续安排")["state"]["constraints"]
    assert (held(), constraints["start"][:10], constraints["child_ages"]) == (0, "2031-03-09", [5])


@pytest.mark.parametrize("texts", [["从大堂到 302", "还是说回周六带孩子玩的事吧"], ["算了", "继续安排"]])
def test_a_plan_is_taken_up_with_all_that_was_said(talk, texts):
    say = talk(WITH_AN_ALLERGY)
    before = say("就这个")["state"]
    assert (before["constraints"]["adults"], before["constraints"]["diets"]) == (2, ["no_nuts"])
    assert say(*texts)["state"] == before


def test_a_change_is_marked_and_what_is_dropped_is_named(talk):
    say = talk(FROM_THE_GATE)
    summary = say("改到周日")["reply"].splitlines()[0]
    assert (summary.count("（已改）"), "周日" in summary.split("**")[1]) == (1, True)
    assert "已去掉：人均 150 元以内" in say("不限预算")["reply"]


def test_thanks_and_the_confirmation_number_are_answered(talk):
    say = talk(*BOOKED)
    assert say("谢谢")["reply"] == "不客气，玩得开心！"
    reply = say("确认号是多少")["reply"]
    assert [booking.pk in reply for booking in Booking.objects.all()] == [True] * 3


def test_a_venue_is_asked_for_by_name_at_a_card(talk):
    say = talk(FROM_THE_GATE)
    assert say("订禾苗小厨")["state"]["constraints"]["wanted"] == ["禾苗小厨"]
    assert "禾苗小厨" in names(say("你看着安排"))


@pytest.mark.parametrize("text", ["周六下午出去玩半天", "今天上午想出去玩，从西门出发"])
def test_the_first_button_of_each_question_leads_to_a_booking(talk, text):
    say, now = talk(), "2031-03-07T15:00"
    response = say(text, now=now)
    for _ in range(5):
        response = say(response["state"]["actions"][0], now=now)
    assert response["outcome"] == "booked"


@pytest.mark.parametrize(
    ("text", "segments"),
    [
        ("除了晚饭都取消", ["play", "extra"]),
        ("只留晚饭 其他不要了", ["play", "extra"]),
        ("晚饭别取消 把第三站取消", ["extra"]),
        ("只去第一站", ["eat", "extra"]),
        ("后两站不去了", ["eat", "extra"]),
        ("禾苗小厨和折纸都取消", ["eat", "extra"]),
        ("前两站不去了", ["play", "eat"]),
        ("第一站和第三站不去了", ["play", "extra"]),
        ("第一站跟第二站都取消", ["play", "eat"]),
        ("晚饭和收尾都不要了", ["eat", "extra"]),
        ("取消晚饭/好，第三站也取消", ["eat", "extra"]),
        ("取消晚饭/不对，取消第三站", ["extra"]),
    ],
)
def test_a_stop_that_is_to_stand_is_not_offered_for_cancelling(talk, text, segments):
    asked = talk(*BOOKED)(*text.split("/"))
    assert (asked["outcome"], [stop["segment"] for stop in asked["state"]["stops"]]) == ("confirm", segments)


@pytest.mark.parametrize("text", ["晚饭改到七点", "晚饭推迟半小时"])
def test_moving_a_booked_meal_puts_no_other_stop_in_question(talk, text):
    talk(*BOOKED, text, "行")
    assert held() == 3


def test_one_who_stays_at_home_leaves_the_plan_standing(talk):
    response = talk(WITH_AN_ALLERGY)("老婆不去了")
    assert (response["outcome"], response["state"]["constraints"]["adults"]) == ("card", 1)


def test_an_allergy_is_corrected_and_the_child_stays(talk):
    say = talk(WITH_AN_ALLERGY)
    assert say("记错了不是花生是海鲜")["state"]["constraints"]["diets"] == ["no_seafood"]
    assert say("孩子不过敏了")["state"]["constraints"]["party_size"] == 3


def test_a_disliked_dish_is_not_wanted(talk):
    assert talk(FROM_THE_GATE)("我老婆上次说火锅不好吃")["state"]["constraints"]["wanted"] == []


def test_a_time_for_the_meal_brings_a_dropped_meal_back(talk):
    assert talk(FROM_THE_GATE, "就这个", "不吃饭了")("五点再吃")["state"]["card"]["segment"] == "eat"


def test_a_day_on_which_somebody_is_busy_is_not_moved_to(talk):
    assert talk(FROM_THE_GATE)("她周日要加班")["state"]["constraints"]["start"][:10] == "2031-03-08"
