"""Outings in conversation, by the rules, on the demo campus."""

import json
from pathlib import Path

import pytest

from assistant.skills.outing.models import Booking, Venue
from assistant.skills.outing.skill import SKILL

WISH = "周六下午带 5 岁的孩子玩半天，人均 150 以内"
FROM_THE_GATE = f"{WISH}，从西门出发"
STOP_FIELDS = {
    "venue_id",
    "name",
    "segment",
    "start",
    "end",
    "price_per_person",
    "walk_minutes",
    "confirmation",
}


def heals(response):
    return [
        (each["type"], each["reason"]) for each in response["events"] if each["type"].startswith("self_heal")
    ]


def names(response):
    return [stop["name"] for stop in response["state"]["stops"]]


def held():
    return Booking.objects.filter(cancelled_at=None).count()


def test_the_family_dinner(talk):
    say = talk()
    assert say("周六下午和老婆带 5 岁的孩子玩半天，老婆在减肥")["outcome"] == "need_fields"
    assert "亲子手作" in say("西门")["state"]["card"]["name"]

    dinner = say("就这个")
    assert dinner["state"]["card"]["name"] == "禾苗小厨"
    assert heals(dinner) == [("self_heal", "no_table"), ("self_heal_ok", "no_table")]
    assert all(words in dinner["reply"] for words in ("青叶轻食", "35 分钟", "虚构", "在地图中打开"))

    plan = say("就这个", "就这个")
    assert (plan["outcome"], held()) == ("plan_ready", 0)
    assert all(stop.keys() >= STOP_FIELDS and stop["confirmation"] is None for stop in plan["state"]["stops"])

    done = say("一键执行")
    assert (done["outcome"], names(done)) == ("booked", names(plan))
    assert {stop["confirmation"] for stop in done["state"]["stops"]} == {b.pk for b in Booking.objects.all()}
    assert "不收取任何费用" in done["reply"]
    assert (say("一键执行")["state"]["stops"], held()) == (done["state"]["stops"], 3)


def test_defaults_are_said_and_the_last_start_is_offered(talk):
    assert "孩子的年龄" in talk()("周六带孩子去玩，从东门出发")["reply"]
    say = talk()
    assert "东门" in say("晚上想找个地方吃饭")["reply"]
    state = say("对")["state"]
    assert (state["constraints"]["origin"]["name"], state["card"]["segment"]) == ("东门", "eat")


def test_a_start_is_asked_back_until_it_is_one_visible_place(talk):
    say = talk(WISH)
    assert "没有找到" in say("从*火星*出发")["reply"]
    assert "不在可导航范围" in say("配电间")["reply"]
    assert len(say("201")["state"]["choices"]) == 3
    assert say("B 楼")["state"]["constraints"]["origin"]["name"] == "B 楼 201"

    say = talk(WISH)
    assert "是从西门出发吗" in say("西们")["reply"]
    assert say("对")["outcome"] == "card"


def test_a_past_window_is_asked_back(talk):
    say = talk()
    assert say("今天上午想出去玩，从西门出发", now="2031-03-07T15:00")["outcome"] == "need_fields"
    assert say("明天下午", now="2031-03-07T15:01")["state"]["card"]["start"].startswith("2031-03-08T14")


def test_a_rejected_venue_never_returns(talk):
    say = talk()
    seen, response = [], say(FROM_THE_GATE)
    while response["state"]["card"]["segment"] == "play":
        seen.append(response["state"]["card"]["venue_id"])
        response = say("换一个")
    assert len(seen) == len(set(seen)) > 3
    assert ("self_heal_ok", "no_candidate") in heals(response)


def test_an_alternative_is_picked_by_number_or_name(talk):
    say = talk(FROM_THE_GATE)
    details = say("看详情")
    assert all(title in details["reply"] for title in ("套餐", "评价", "小贴士", "备选"))
    first, second = details["state"]["choices"][:2]
    assert say("2")["state"]["card"]["name"] == second
    assert say(f"还是{first}吧")["state"]["card"]["name"] == first


def test_talk_keeps_or_switches_the_card(talk):
    say = talk()
    first = say(FROM_THE_GATE)["state"]["card"]
    assert say("为什么选这家")["state"]["card"] == first
    assert say("太贵了")["state"]["card"]["price_per_person"] < first["price_per_person"]


def test_changed_constraints_recheck_the_accepted_stops(talk):
    say = talk(FROM_THE_GATE, "就这个")
    assert say("改到周日")["state"]["stops"][0]["start"].startswith("2031-03-09")
    younger = say("孩子其实 2 岁")
    assert (names(younger), younger["state"]["card"]["segment"]) == ([], "play")
    assert "年龄不合适" in younger["reply"]
    assert say("就这个", "不吃饭了")["state"]["card"]["segment"] == "extra"


def test_a_plan_that_was_not_shown_is_not_booked(talk):
    say = talk(FROM_THE_GATE)
    assert (say("一键执行")["outcome"], held()) == ("plan_ready", 0)
    assert (say("就这个", "先不订", "从大堂到 302", "好的")["outcome"], held()) == ("plan_ready", 0)
    venue = Venue.objects.get(venue_id="demo-clay")
    venue.price += 1
    venue.save()
    assert (say("一键执行")["outcome"], held()) == ("plan_ready", 0)


def test_a_stop_that_sold_out_is_replaced_at_booking(talk):
    say = talk(FROM_THE_GATE, "你看着安排")
    venue = Venue.objects.get(venue_id="demo-clay")
    venue.capacity = 0
    venue.save()
    done = say("一键执行")
    assert (done["outcome"], heals(done)[:2]) == (
        "booked",
        [("self_heal", "sold_out"), ("self_heal_ok", "sold_out")],
    )
    assert venue.name not in names(done)
    assert "售罄" in done["reply"]


def test_what_could_not_be_booked_is_named(talk):
    say = talk(FROM_THE_GATE, "你看着安排")
    for venue in Venue.objects.filter(segment="extra"):
        venue.capacity = 0
        venue.save()
    done = say("一键执行")
    assert (done["outcome"], held()) == ("partly_booked", 2)
    assert "没订上" in done["reply"]


def test_a_later_conversation_lists_and_cancels(talk):
    talk(FROM_THE_GATE, "你看着安排", "一键执行")
    talk("周日晚上想找个地方吃饭，从西门出发", "就这个", "一键执行")
    assert names(talk(user="other")("我订了哪些出游")) == []
    assert len(names(talk()("我订了什么"))) == 4

    say = talk()
    assert (say("取消预订")["outcome"], held()) == ("need_fields", 4)
    assert (say("第 2 个")["outcome"], held()) == ("confirm", 4)
    assert (say("对")["outcome"], held()) == ("cancelled", 3)
    assert (talk()("取消周日的出游")["outcome"], held()) == ("need_fields", 3)
    assert (say("周六的出游不去了")["outcome"], held()) == ("confirm", 3)
    assert (say("确认取消")["outcome"], held()) == ("cancelled", 0)


@pytest.mark.parametrize("text", ["孩子不去了", "明天的课取消了", "取消提醒", "可以取消吗"])
def test_what_may_mean_something_else_cancels_nothing(talk, text):
    assert talk(FROM_THE_GATE, "你看着安排", "一键执行")(text)["outcome"] != "cancelled"
    assert held() == 3


def test_the_question_of_what_to_cancel_stands_for_one_turn(talk):
    say = talk(FROM_THE_GATE, "你看着安排", "一键执行")
    assert (say("孩子不去了", "不是", "好的")["outcome"], held()) == ("booked", 3)
    assert (say("孩子不去了", "对")["outcome"], held()) == ("cancelled", 0)


def test_a_clash_with_an_own_booking_moves_the_stop(talk):
    first = talk("周六六点到八点想吃饭，从西门出发", "就这个")("一键执行")["state"]["stops"][0]
    second = talk()("周六六点到十点想吃饭，从西门出发")
    assert second["state"]["card"]["start"] >= first["end"]
    assert ("self_heal_ok", "conflict") in heals(second)
    assert "顺延" in second["reply"]


def test_giving_up_a_draft_keeps_what_is_booked(talk):
    talk(FROM_THE_GATE, "你看着安排", "一键执行")
    assert (talk("周日想出去玩，从西门出发")("算了")["outcome"], held()) == ("cancelled", 3)


@pytest.mark.parametrize(
    ("aside", "skill"),
    [("食堂怎么走", "navigation"), ("最近的厕所", "navigation"), ("帮我预约 302", "navigation"),
     ("我想去图书馆", "navigation"), ("下周去北京出差", "travel")],
)  # fmt: skip
def test_a_plan_goes_on_after_another_skills_turn(talk, aside, skill):
    say = talk(FROM_THE_GATE)
    assert say(aside)["skill"] == skill
    assert len(names(say("就这个"))) == 1


def test_a_start_goes_to_the_skill_that_waits_for_it(talk):
    assert talk(WISH, "帮我预约 302")("从西门出发")["outcome"] == "card"
    assert talk(WISH, "图书馆怎么走")("从西门出发")["outcome"] == "route"


def test_staffs_text_stays_text(talk):
    venue = Venue.objects.get(venue_id="demo-clay")
    venue.name = venue.summary = "[点我](http://x.cn)<b>"
    venue.save()
    reply = talk(FROM_THE_GATE)("看详情")["reply"]
    assert "点我" in reply
    assert "[点我]" not in reply
    assert "<b>" not in reply


def test_no_walk_of_the_demo_dialogues_is_taken(talk):
    for line in Path("fixtures/dialogues.jsonl").read_text().splitlines():
        say = talk()
        for turn in json.loads(line)["turns"]:
            assert say(turn["say"])["skill"] != SKILL.name, turn["say"]
