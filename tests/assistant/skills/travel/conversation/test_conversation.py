"""Which messages the skill takes, and what its replies say."""

import json

import pytest

from assistant.language.reading import Reading
from assistant.rehearsal import rehearse
from assistant.skill_protocol import Claim, Turn
from assistant.skills.travel.models import Policy
from assistant.skills.travel.skill import read
from assistant.turns.understanding import understand
from tests.assistant.skills.travel.conftest import NOW, teacher

pytestmark = pytest.mark.usefixtures("travel_skill")


@pytest.fixture
def say(chat):
    talk = chat()
    return lambda text: talk.say(text, NOW)


@pytest.mark.parametrize("lead", ["你好", "下周三去北京出差"])
def test_walks_stay_with_navigation(lead, demo_campus, say):
    for walk in ("去 302 怎么走", "北京路怎么走", "去差旅报销处怎么走", "从大堂去图书馆开会", "去图书馆"):
        say(lead)
        assert (walk, say(walk)["skill"]) == (walk, "navigation")


def test_a_trip_is_taken_while_navigation_waits_for_a_choice(demo_campus, say):
    assert [say(text)["skill"] for text in ("从大堂去 201", "去杭州出差")] == ["navigation", "travel"]


def test_real_requests_for_a_way_are_left_alone(sample_data):
    lines = (sample_data / "language/from-to.jsonl").read_text("utf-8").splitlines()
    drafting = {"draft": {"departure_city": "上海", "destination": "北京"}, "asked": ["purpose"]}
    texts, context = [json.loads(line)["text"] for line in lines], teacher()
    assert [text for text in texts if read(Turn(context, text, {}, {}, is_active=False))] == []
    calls = {text: read(Turn(context, text, drafting, {}, is_active=True)) for text in texts}
    assert [text for text, call in calls.items() if call and call.claim == Claim.FULL] == []


@pytest.mark.parametrize("intent", ["apply_for_trip", "travel_policy", "decline_travel", "list_bookings"])
@pytest.mark.parametrize("text", ["从南京南站打车到玄武湖", "从钟楼至西安北站的地铁在哪坐"])
def test_a_ride_in_town_is_no_trip_however_sure_the_reader_is(text, intent):
    marked = understand(teacher(), text, "")
    misread = Reading(text, marked.spans, marked.consent, marked.state, intent, skill="travel")
    assert read(Turn(teacher(), text, {}, {}, is_active=False, reading=misread)) is None


def test_a_student_gets_no_travel_answer(chat):
    assert chat("student").say("下周三去北京出差", NOW)["skill"] != "travel"


def test_what_is_missing_is_asked_for_together(say):
    response = say("下周三去北京市出差")
    assert "从哪个城市出发、哪天回来、出差事由是什么" in response["reply"]
    assert response["state"]["draft"] == {
        "departure_city": None,
        "destination": "北京",
        "departure_date": "2030-03-13",
        "return_date": None,
        "purpose": None,
    }


def test_a_bare_day_stays_near_the_month_being_talked_about(say, make_order):
    make_order("西安", "2030-06-23", "2030-06-28")
    assert say("西安那趟改成25号出发")["state"]["draft"]["departure_date"] == "2030-06-25"
    assert say("改成4月5号出发")["state"]["draft"]["departure_date"] == "2030-04-05"
    say("算了"), say("五月份去北京出差")
    assert say("8号")["state"]["draft"]["departure_date"] == "2030-05-08"


def test_a_summary_spells_out_the_days_and_keeps_a_purpose_as_text(say):
    reply = say("下周一从上海去北京出差三天，事由是<b>[看](http://a.example)**")["reply"]
    assert "3 月 11 日（周一）" in reply
    assert "＜b＞［看］" in reply
    assert not any(markup in reply for markup in ("<b>", "](", "http://", "**"))


def test_orders_are_found_by_id_status_and_dates(say, make_order):
    beijing, chengdu = make_order(status="REJECTED"), make_order("成都", "2030-04-02", "2030-04-03")
    for question, order in {
        f"查一下 {beijing.pk.lower()}": beijing,
        "待审批的差旅单有哪些": chengdu,
        "被驳回的差旅单": beijing,
        "下个月有出差吗": chengdu,
        f"{beijing.approval} 批了吗": beijing,
    }.items():
        assert (question, say(question)["state"]["order"]["order_id"]) == (question, order.pk)
    assert "经费不足" in say("北京那趟为什么被驳回")["reply"]


def test_bookings_are_found_by_id_order_and_kind(say, make_order, make_booking):
    beijing = make_order(status="APPROVED")
    chengdu = make_order("成都", "2030-04-02", "2030-04-03", status="APPROVED")
    train, hotel, flight = (
        make_booking(beijing),
        make_booking(beijing, "HOTEL"),
        make_booking(chengdu, "FLIGHT"),
    )
    for question, wanted in {
        "我的预订": [train, hotel, flight],
        "查一下北京那趟的预订": [train, hotel],
        "我订的酒店": [hotel],
        f"查 {flight}": [flight],
        "查已取消的预订": [],
    }.items():
        reply = say(question)["reply"]
        assert (question, [each for each in (train, hotel, flight) if each.pk in reply]) == (question, wanted)
    assert hotel.pk in say("北京那趟晚一天回")["reply"]


def test_the_policy_is_told_and_checked(say):
    Policy.objects.create(hotel_per_night=350, train_seat="second", max_days=5)
    Policy.objects.create(tier="first", hotel_per_night=500)
    assert "500 元" in say("北京的住宿标准是多少")["reply"]
    assert "符合标准" in say("去深圳住 450 一晚超标吗")["reply"]
    assert "超过 350 元" in say("去洛阳住 450 一晚超标吗")["reply"]
    assert "一等座超过标准" in say("去北京能坐一等座吗")["reply"]
    assert "超过单次 5 天" in say("下周一从上海去北京出差七天，开会")["reply"]


@pytest.mark.parametrize(
    ("lead", "outcomes"),
    [
        (["下周一从上海去广州出差三天，调研", "确认"], ["submitted", "info", "info"]),
        (["北京那趟改成21号回", "确认"], ["confirm", "info", "unchanged"]),
        (["成都那趟晚一天回"], ["modified", "info", "unchanged"]),
        (["取消成都那趟"], ["cancelled", "unchanged"]),
        (["取消酒店"], ["cancelled", "info"]),
        (["取消出差"], ["confirm", "confirm"]),
        (["成都那趟晚一天回", "确认"], ["listed", "need_fields", "listed", "need_fields"]),
        (["我的审批人是谁"], ["listed", "need_fields"]),
    ],
)
def test_every_button_does_what_it_says(lead, outcomes, make_order, make_booking):
    make_booking(make_order(status="APPROVED"), "HOTEL")
    make_order("成都", "2030-03-20", "2030-03-22")

    def last(*texts):
        return rehearse(teacher().caller, texts, teacher().now)[-1]

    assert [last(*lead, answer)["outcome"] for answer in last(*lead)["state"]["answers"]] == outcomes
