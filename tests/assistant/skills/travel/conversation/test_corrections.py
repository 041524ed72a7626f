"""Corrections reach the field that is meant and show in the summary, and no short answer loses anything."""

import pytest

from assistant.models import Conversation
from assistant.rehearsal import rehearse
from assistant.skills.travel.models import Order
from tests.assistant.skills.travel.conftest import teacher
from tests.model_server import call

APPLICATION = "3月6号到8号去天津开会"


def days(answer):
    draft = answer["state"]["draft"]
    return tuple(draft[end] and int(draft[end][-2:]) for end in ("departure_date", "return_date"))


@pytest.mark.parametrize("is_submitted", [False, True])
@pytest.mark.parametrize(
    ("text", "expected"),
    {
        "8号回不来了，改9号": (6, 9),
        "8号不行，改9号": (6, 9),
        "6号不行，改7号": (7, 8),
        "7号晚上之前得回来": (6, 7),
        "延到10号": (6, 10),
        "改成12号出发，天数不变": (12, 14),
        "提前一天过去，还是8号回": (5, 8),
        "会多开一天，我晚一天回": (6, 9),
        "回来的日子改到12号": (6, 12),
        "缩短到两天": (6, 7),
        "晚一周去": (13, 15),
        "整体往后挪两天": (8, 10),
        "请将返回日期调整为3月10日。": (6, 10),
        "出发改5": (5, 8),
        "改到月底那个周六回": (6, 30),
    }.items(),
)
def test_a_new_day_goes_to_the_end_that_is_meant(text, expected, is_submitted, say):
    say(APPLICATION)
    if is_submitted:
        say("确认")
    assert days(say(text)) == expected


def test_a_move_adds_to_the_last_unless_it_corrects_it(say):
    say(APPLICATION)
    moves = ("多待两天", "不对，多待一天就够了", "再多待一天")
    assert [days(say(text)) for text in moves] == [(6, 10), (6, 9), (6, 10)]


@pytest.mark.parametrize(
    ("text", "expected"),
    {
        "明后两天去天津开会": (5, 6),
        "去天津开会 下周一 三天": (11, 13),
        "去天津开会 给我报下 下周一到周三": (11, 13),
        "出差 天津 三月二十到二十二 学术会议": (20, 22),
        "今明两天去天津开会": (4, 5),
        "下周一直接去天津开会，周三回": (11, 13),
        "出差 天津 18-20 调研": (18, 20),
        "拟于3月12日赴天津，3月13日参加评审会，3月14日返回。": (12, 14),
        "会议将于3月25日至27日在天津举行，请于3月10日前完成注册。帮我申请出差参会": (25, 27),
        "请于3月21日14:00前到天津报到，23日中午12点会议结束。报出差，参加教学年会": (21, 23),
    }.items(),
)
def test_days_that_run_into_other_words(text, expected, say):
    assert days(say(text)) == expected


@pytest.mark.parametrize(
    ("move", "correction", "expected"),
    [
        ("晚两天回", "不对 晚一天", (6, 9)),
        ("提前两天走", "不对 提前一天", (5, 8)),
        ("晚两天回", "不对 整体推迟一天", (7, 9)),
    ],
)
def test_a_corrected_move_keeps_its_end(move, correction, expected, say):
    say(APPLICATION), say(move)
    assert days(say(correction)) == expected


@pytest.mark.parametrize(
    ("text", "start"),
    [
        ("由北京大学主办的比较文学年会将于3月29日至31日在昆明举行，帮我申请出差", "上海"),
        ("从北京大学去天津开会 12号到13号", "北京"),
    ],
)
def test_a_trip_does_not_start_at_its_host(text, start, say):
    assert say(text)["state"]["draft"]["departure_city"] == start


def test_another_order_takes_the_place_of_the_one_to_cancel(say, make_order):
    first, other = make_order(), make_order("成都", "2030-03-20", "2030-03-21")
    say(f"取消 {first.pk}"), say("不是北京那张，成都那张"), say("确认")
    assert list(Order.objects.filter(status="CANCELLED")) == [other]


def test_an_application_goes_to_the_city_just_asked_about(say):
    say("杭州的住宿标准是多少")
    assert say("那帮我申请下周二去那边出差")["state"]["draft"]["destination"] == "杭州"


def test_a_summary_marks_what_has_just_changed(say):
    assert "→" not in say(APPLICATION)["reply"]
    assert "目的地：天津 → **南京**" in say("不是天津是南京")["reply"]
    reply = say("晚一天回")["reply"]
    assert ("目的地：南京\n" in reply, "3 月 8 日（周五） → **3 月 9 日（周六）**" in reply) == (True, True)


def test_a_draft_that_another_replaces_is_named(say):
    say(APPLICATION)
    assert "去天津的申请已放弃" in say("再申请一个20号到21号去太原开会的")["reply"]


@pytest.mark.parametrize("remark", ["谢谢", "等一下", "不对"])
@pytest.mark.parametrize("lead", [APPLICATION, "3月6号去天津出差"])
def test_a_short_answer_keeps_the_draft_and_offers_to_go_on(lead, remark, say):
    before, answer = say(lead), say(remark)
    assert (answer["outcome"], answer["state"]["draft"]) == ("info", before["state"]["draft"])
    assert say(answer["state"]["answers"][0])["reply"] == before["reply"]


@pytest.mark.parametrize("remark", ["谢谢", "好的"])
def test_thanks_for_an_order_is_not_a_second_submission(remark, say):
    say(APPLICATION), say("确认")
    assert say(remark)["outcome"] == "info"


def test_not_going_asks_to_cancel_what_was_just_submitted(say):
    say(APPLICATION), say("确认")
    assert [say(text)["outcome"] for text in ("不去了", "是的")] == ["confirm", "cancelled"]


def test_a_purpose_keeps_the_city_in_the_name_of_its_host(say):
    draft = say("6号到8号去南京大学交流")["state"]["draft"]
    assert (draft["destination"], draft["purpose"]) == ("南京", "南京大学交流")


def test_the_id_of_a_booking_cancels_no_order(say, make_order, make_booking):
    hotel = make_booking(make_order(status="APPROVED"), "HOTEL")
    say(f"取消 {hotel.pk}"), say("确认")
    hotel.refresh_from_db()
    assert (hotel.is_cancelled, Order.objects.get().status) == (True, "APPROVED")


def test_thanks_keeps_the_question_which_order_is_meant(say, make_order):
    first, _ = make_order(), make_order("成都", "2030-03-20", "2030-03-21")
    say("取消出差"), say("谢谢")
    answer = say("第二个")
    assert (answer["outcome"], answer["state"]["order"]["order_id"]) == ("confirm", first.pk)


@pytest.mark.parametrize(
    "lead",
    [
        ["我要出差"],
        ["去天津出差"],
        ["6号去天津出差"],
        ["6号到8号去天津出差"],
        ["修改差旅单"],
    ],
    ids="-".join,
)
def test_every_suggested_answer_moves_the_draft_on(lead, travel_skill, make_profile, make_order):
    make_profile(), make_order()

    def last(*texts):
        return rehearse(teacher().caller, texts, teacher().now)[-1]

    before = last(*lead)["state"]
    after = {answer: last(*lead, answer)["state"].get("draft") for answer in before["answers"]}
    assert after
    assert [answer for answer, draft in after.items() if draft in (None, before["draft"])] == []


def test_a_change_that_the_release_left_waiting_goes_on(say, make_order):
    order = make_order()
    say("我的差旅单")
    waiting = {"tool": "change_trip", "arguments": {"dates": "晚一天回", "purpose": "", "withdrawn": []}}
    Conversation.objects.update(memory={"travel": {"postponed": waiting, "listed": [order.pk]}})
    assert days(say("第一个")) == (11, 14)


def test_a_model_passes_days_that_it_worked_out(say, model):
    model.script(
        call(
            "apply_for_trip",
            destination="武汉",
            departure_date="2030-03-12",
            return_date="2030-03-14",
            purpose="给客户修仪器",
        )
    )
    answer = say("植树节那天武汉客户等着我修仪器，隔两宿回")
    assert (answer["outcome"], days(answer)) == ("confirm", (12, 14))
    model.script(call("apply_for_trip", return_date="2030-02-30"))
    assert say("月末那天回")["outcome"] == "need_fields"


def test_a_length_that_the_user_gave_outlasts_a_models_days(say, model):
    days_given = {"departure_date": "2030-03-15", "return_date": "2030-03-17"}
    model.script(call("apply_for_trip", destination="广州", purpose="培训", **days_given))
    say("15号去广州出差三天，培训")
    model.script(call("apply_for_trip", departure_date="2030-03-17"))
    assert days(say("改成17号走")) == (17, 19)


@pytest.mark.parametrize(
    ("lead", "text", "expected"),
    [
        ([], "17号去广州出差三天，培训", (17, 19)),
        ([], "17号去广州培训，当天回", (17, 17)),
        (["15号去广州出差三天，培训"], "改成17号走", (17, 19)),
        (["15号到16号去广州培训"], "改成17号出发，天数不变", (17, 18)),
        (["15号到20号去广州培训"], "改成17号走", (17, 20)),
    ],
)
def test_a_models_departure_alone_moves_the_return_if_a_length_was_given(
    lead, text, expected, say, model, settings
):
    settings.LLM_MODE = "rules"
    for each in lead:
        say(each)
    settings.LLM_MODE = "llm"
    model.script(call("apply_for_trip", departure_date="2030-03-17"))
    assert days(say(text)) == expected


def test_a_length_is_kept_beside_the_return_that_a_model_makes_of_it(say, model):
    model.script(call("apply_for_trip", destination="广州", departure_date="2030-03-15"))
    say("15号去广州出差")
    model.script(call("apply_for_trip", return_date="2030-03-17"))
    say("去三天")
    model.script(call("apply_for_trip", departure_date="2030-03-17"))
    assert days(say("改成17号走")) == (17, 19)


def test_a_model_is_not_made_to_agree_with_the_reader(say, model):
    model.script(call("apply_for_trip", departure_city="南京", destination="北京"))
    answer = say("下周三从北京去南京出差")
    assert [*answer["state"]["draft"].values()][:3] == ["南京", "北京", "2030-03-13"]


def test_a_yes_that_only_a_model_sees_is_asked_again(say, model, settings):
    settings.LLM_MODE = "rules"
    say(APPLICATION)
    settings.LLM_MODE = "llm"
    model.script(call("confirm_travel"))
    answer = say("盖章放行")
    assert (answer["outcome"], answer["state"]["answers"][0]) == ("confirm", "确认提交")
    assert "self_heal" not in [event["type"] for event in answer["events"]]
    assert not Order.objects.exists()


def test_the_teacher_is_told_the_approvers_name(say, make_profile):
    make_profile("dean", name="王院长", approver="")
    say(APPLICATION)
    for reply in (say("确认")["reply"], say("我的审批人是谁")["reply"]):
        assert ("王院长" in reply, "dean" in reply) == (True, False)


def test_a_confirmed_conflict_is_kept_for_the_approver(say, make_order, admin_client):
    other = make_order("北京", "2030-03-07", "2030-03-09")
    say(APPLICATION), say("我知道有冲突，仍然提交")
    approval = Order.objects.get(destination="天津").approval
    page = admin_client.get(f"/admin/travel/approval/{approval.pk}/change/").text
    assert f"严重冲突：与差旅单 {other.pk}" in page

    say("天津那趟改成20号到22号"), say("确认")
    assert Order.objects.get(destination="天津").approval.confirmed_conflicts == ""


@pytest.mark.parametrize("text", ["日期不变", "日期没变", "时间没错", "时间不用改"])
def test_dates_that_are_said_to_be_right_stay(text, say):
    say(APPLICATION)
    assert days(say(text)) == (6, 8)


@pytest.mark.parametrize("is_submitted", [False, True])
def test_a_corrected_day_trip_stays_one_day(is_submitted, say):
    say("3月6号去天津评审，当天来回")
    if is_submitted:
        say("确认")
    assert days(say("错了 是8号")) == (8, 8)
