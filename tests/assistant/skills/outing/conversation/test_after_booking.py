"""What a user finds on coming back to a booked outing."""

from assistant.skills.outing.models import Booking, Venue
from assistant.skills.outing.records import bookings
from tests.assistant.skills.outing.conftest import NOW
from tests.assistant.skills.outing.conversation.test_conversation import FROM_THE_GATE, held
from tests.conftest import local

BOOKED = (FROM_THE_GATE, "你看着安排", "一键执行")


def test_a_cancellation_by_staff_is_told_with_its_reason(talk):
    say = talk(*BOOKED)
    bookings.release(Booking.objects.filter(segment="eat"), local(NOW), "staff", "厨房停电")
    again = say("一键执行")
    assert (again["outcome"], held()) == ("partly_booked", 2)
    assert "已被工作人员取消，原因：厨房停电" in again["reply"]
    assert "厨房停电" not in talk(user="other")("我订了哪些出游")["reply"]

    bookings.release(Booking.objects.all(), local(NOW), "staff", "暴雨")
    assert talk()("我订了什么")["reply"].count("已被工作人员取消") == 3
    assert "暴雨" in say("一键执行")["reply"]


def test_the_users_own_cancellation_is_not_put_down_to_staff(talk):
    assert "工作人员" not in talk(*BOOKED, "取消晚饭", "确认取消")("我订了什么")["reply"]


def test_a_later_list_keeps_the_ways_step_free(talk):
    talk(f"{FROM_THE_GATE}，推婴儿车", "你看着安排", "一键执行")
    talk("周日晚上想找个地方吃饭，从西门出发", "就这个", "一键执行")
    reply = talk()("我订了什么")["reply"]
    assert (reply.count("在地图中打开"), reply.count("accessible=")) == (4, 3)


def test_executing_again_tries_the_missing_stop_and_no_cancelled_one(talk):
    say = talk(FROM_THE_GATE, "你看着安排")

    def set_extras(capacity):
        for venue in Venue.objects.filter(segment="extra"):
            venue.capacity = capacity
            venue.save()

    set_extras(0)
    assert (say("一键执行")["outcome"], say("一键执行")["outcome"], held()) == ("partly_booked",) * 2 + (2,)
    say("取消晚饭", "确认取消")
    set_extras(9)
    assert [stop["segment"] for stop in say("一键执行")["state"]["stops"]] == ["play", "extra"]


def test_a_look_at_the_booked_outing_gives_details(talk):
    response = talk(*BOOKED)("再看一下行程")
    assert (response["outcome"], len(response["state"]["stops"]), held()) == ("details", 3, 3)


def test_a_later_meal_is_a_change_and_no_new_outing(talk):
    say = talk("明天晚上六点到九点想吃饭，从西门出发", "就这个", "一键执行")
    response = say("晚饭推到七点半")
    assert (response["outcome"], held()) == ("confirm", 1)


def test_each_booked_stop_has_a_button_that_changes_it(talk):
    say = talk(*BOOKED[:2])
    done = say("一键执行")["state"]
    asked = say(done["actions"][1])
    assert (asked["outcome"], asked["state"]["stops"], held()) == ("confirm", done["stops"][1:2], 3)


def test_several_stops_of_a_draft_are_dropped_together(talk):
    assert [stop["segment"] for stop in talk(*BOOKED[:2])("后两站不去了")["state"]["stops"]] == ["play"]


def test_a_stop_that_is_not_recognised_is_asked_for(talk):
    say = talk(*BOOKED)
    assert say("第一站和第五站不去了")["outcome"] == "need_fields"
    say("好")
    assert held() == 3


def test_a_meal_moves_once_the_stop_in_its_way_is_cancelled(talk):
    say = talk(*BOOKED)
    refused = say("晚饭改到七点")
    assert refused["state"]["stops"][2]["name"] in refused["reply"]
    moved = say(refused["state"]["actions"][0], "确认取消", "晚饭改到七点")
    assert moved["state"]["card"]["start"][11:16] == "19:00"
