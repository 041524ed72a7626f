"""What a model may and may not do to an outing."""

import json

import pytest

from assistant.skills.outing.models import Booking, Venue
from tests.assistant.skills.outing.conftest import NOW
from tests.assistant.skills.outing.conversation.test_conversation import FROM_THE_GATE, heals
from tests.model_server import call, prose


@pytest.fixture
def say(whole_demo, chat, model):
    conversation = chat()

    def say(text, *steps):
        model.script(*steps)
        return conversation.say(text, NOW)

    return say


def test_it_picks_among_the_candidates(say):
    shown = []

    def last_candidate(handler):
        shown.extend(json.loads(handler.body["messages"][-1]["content"])["candidates"])
        return call("plan_outing", recommend=shown[-1]["id"])

    response = say(FROM_THE_GATE, call("outing_candidates", before="plan_outing"), last_candidate)
    assert 1 < len(shown) <= 6
    assert (response["state"]["card"]["venue_id"], heals(response)) == (shown[-1]["id"], [])


def test_it_is_given_no_rating_for_an_unrated_venue(say):
    venue, shown = Venue.objects.get(venue_id="demo-clay"), []
    venue.rating = None
    venue.save()

    def look(handler):
        shown.extend(json.loads(handler.body["messages"][-1]["content"])["candidates"])
        return call("plan_outing")

    say(FROM_THE_GATE, call("outing_candidates", before="plan_outing"), look)
    assert [each["id"] for each in shown if each["rating"] is None] == ["demo-clay"]


@pytest.mark.parametrize("venue", ["demo-bar", "a venue of its own"])
def test_any_other_pick_falls_back_to_the_score(say, venue):
    response = say(FROM_THE_GATE, call("plan_outing", recommend=venue))
    assert response["state"]["card"]["venue_id"] == "demo-clay"
    assert heals(response) == [("self_heal", "ungrounded"), ("self_heal_ok", "ungrounded")]
    assert venue not in response["reply"]


def test_it_adds_what_the_rules_missed(say):
    step = call("plan_outing", scene="family", quote="带神兽", start="西门")
    constraints = say("周日带神兽放放电，西门见", step)["state"]["constraints"]
    assert (constraints["scene"], constraints["origin"]["name"]) == ("family", "西门")


@pytest.mark.parametrize(
    "step",
    [
        500,
        prose("已经为你订好了"),
        call("plan_outing", start="东门"),
        call("plan_outing", people=5),
        call("plan_outing", diet="halal"),
        call("plan_outing", avoided="孩子"),
        call("book_outing"),
    ],
)
def test_the_rules_take_over_and_say_so(say, step):
    response = say(FROM_THE_GATE, step)
    constraints = response["state"]["constraints"]
    assert (constraints["origin"]["name"], constraints["party_size"], constraints["diets"]) == ("西门", 2, [])
    assert [each["type"] for each in response["events"] if "heal" in each["type"]] == [
        "self_heal",
        "self_heal_ok",
    ]
    assert "改用规则" in response["reply"]
    assert "订好了" not in response["reply"]


def test_only_the_users_words_book_or_cancel(say):
    say(FROM_THE_GATE, call("plan_outing"))
    say("你看着安排", call("finish_outing"))
    for text in ("我再问问家里人", "就这个", "执行了还能改吗"):
        say(text, call("book_outing"))
    assert not Booking.objects.exists()

    assert say("一键执行", call("book_outing"))["outcome"] == "booked"
    for text in ("可以取消吗", "谢谢"):
        say(text, call("cancel_outing"))
    assert Booking.objects.filter(cancelled_at=None).count() == 3


def test_it_passes_the_values_that_it_worked_out(say):
    values = {"starts": "2031-03-09T15:00", "ends": "2031-03-09T19:00", "people": 4, "child_ages": [7]}
    step = call("plan_outing", start="西门", budget_each=120, **values)
    now = say("大后儿个前一天，原班人马，西门", step)["state"]["constraints"]
    assert (now["start"][:16], now["end"][:16]) == (values["starts"], values["ends"])
    assert (now["adults"], now["child_ages"], now["budget_per_person"]) == (3, [7], 120)


def test_a_yes_that_only_it_sees_gets_the_question_again(say):
    say(FROM_THE_GATE, call("plan_outing"))
    say("你看着安排", call("finish_outing"))
    again = say("那必须拿下", call("book_outing"))
    assert (again["outcome"], again["state"]["actions"], heals(again)) == ("plan_ready", ["一键执行"], [])

    say("一键执行", call("book_outing"))
    shown = say("肚子那一摊儿免了", call("cancel_outing", stop="吃饭"))["state"]["stops"]
    again = say("那还用得着问", call("cancel_outing"))
    assert (again["outcome"], again["state"]["stops"], heals(again)) == ("confirm", shown, [])
    assert [stop["segment"] for stop in shown] == ["eat"]
    assert not Booking.objects.exclude(cancelled_at=None).exists()


def test_it_passes_a_budget_for_all(say):
    step = call("plan_outing", start="西门", people=4, budget_total=300)
    assert say("明晚四个人，三张红票子封顶，西门", step)["state"]["constraints"]["budget_total"] == 300


@pytest.mark.parametrize("wanted", ["撸串", "烧烤"])
def test_a_dish_may_go_by_either_of_its_names(say, wanted):
    response = say("明晚想撸串，西门", call("plan_outing", start="西门", wanted=wanted))
    assert (response["state"]["constraints"]["wanted"], "改用规则" in response["reply"]) == (["烧烤"], False)


@pytest.mark.parametrize(
    ("start", "name"),
    [("图书馆门口", "图书馆"), ("西门口", "西门"), ("东门门口", "东门"), ("钟楼那边", "钟楼")],
)
def test_a_start_may_be_beside_a_place(say, start, name):
    response = say(f"周六下午出去玩，{start}见", call("plan_outing", start=start))
    assert (response["state"]["constraints"]["origin"]["name"], "改用规则" in response["reply"]) == (
        name,
        False,
    )
