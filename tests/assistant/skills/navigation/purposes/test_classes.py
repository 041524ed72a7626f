"""The caller's own classes, on the demo's timetable."""

from datetime import datetime, timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from assistant.conversations import take_turn
from spaces.access.roles import Caller
from spaces.context import Context

TUESDAY, WEDNESDAY, THURSDAY = "2026-06-02T", "2026-06-03T", "2026-06-04T"


def told(response):
    lesson = response["state"]["lesson"]
    return response["outcome"], lesson and lesson["course"], lesson and lesson["starts"][5:16]


def test_the_walk_starts_at_the_room_of_the_lesson_that_is_ending(play):
    response = play("我下节课在哪", "09:30")
    state, reply = response["state"], response["reply"]
    assert told(response) == ("route", "大学英语", "06-01T09:55")
    assert (state["from"]["space_id"], state["to"]["space_id"]) == ("a-302", "b-117")
    leave_by = datetime.fromisoformat(state["lesson"]["leave_by"])
    walk = timedelta(minutes=state["route"]["walk_minutes"])
    assert leave_by + walk == datetime.fromisoformat(state["lesson"]["starts"])
    for piece in ("09:55", "B 楼 117", "高等数学的教室 A 楼 302", f"最晚 {leave_by:%H:%M} 出发"):
        assert piece in reply
    assert reply.count("。") == 1


def test_without_a_start_it_asks_and_the_answer_still_has_the_lesson(play):
    asked = play("我下节课在哪")
    assert told(asked) == ("need_origin", "高等数学", "06-01T08:00")
    assert asked["state"]["lesson"]["leave_by"] is None and "A 楼 302" in asked["reply"]
    for turns, outcome in {
        "我下节课在哪/从南门出发": "route",
        "我在南门/下节课在哪": "route",
        "从大堂到南门/我到了/下节课在哪": "route",
        "我下节课在哪/我在南门/说详细点": "details",
        "我下节课在哪/我在南门/改走无障碍路线": "route",
    }.items():
        response = play(turns)
        assert told(response) == (outcome, "高等数学", "06-01T08:00"), turns
        assert response["state"]["from"]["name"] == "南门" and response["state"]["lesson"]["leave_by"]
    assert "走无障碍路线" in response["reply"]


def test_a_start_from_before_the_lesson_under_way_is_past(whole_demo, chat):
    talk = chat("student", "demo-student")
    talk.say("我在南门，下节课在哪", "2026-06-01T07:50")
    assert talk.say("下节课在哪", "2026-06-01T08:10")["state"]["from"]["space_id"] == "a-302"


@pytest.mark.parametrize(
    ("turns", "now", "expected", "piece"),
    [
        ("线代在哪上", "07:00", ("need_origin", "线性代数", "06-02T13:30"), "明天 13:30"),
        ("周三三四节在哪", "07:00", ("need_origin", "高等数学", "06-03T09:55"), "A 楼 501"),
        ("周一第三节在哪", "07:00", ("need_origin", "大学英语", "06-01T09:55"), "B 楼 117"),
        ("周一第三节在哪", "12:00", ("need_origin", "大学英语", "06-08T09:55"), "还有 1 周"),
        ("明天下午第一节在哪", "07:00", ("need_origin", "线性代数", "06-02T13:30"), "B 楼 401"),
        ("今天第一节课在哪", "12:00", ("info", "高等数学", "06-01T08:00"), "已经结束"),
        ("明天第一节课几点", "07:00", ("need_origin", "线性代数", "06-02T13:30"), "13:30"),
        ("first class tomorrow", "07:00", ("need_origin", "线性代数", "06-02T13:30"), "13:30"),
        ("明天第一节有课吗", "07:00", ("info", None, None), "第 1 节没有课"),
        ("what do I have first period tomorrow", "07:00", ("info", None, None), "period 1"),
        ("这节课在哪/南门", "08:10", ("route", "高等数学", "06-01T08:00"), "已经开始"),
        ("这堂课几点下课", "08:10", ("info", "高等数学", "06-01T08:00"), "09:35"),
        ("明天一二节在哪", "07:00", ("info", None, None), "第 1-2 节没有课"),
        (
            "下节课在哪",
            TUESDAY + "15:08",
            ("route", "大学物理实验", "06-02T15:10"),
            "现在就走也会迟到约 5 分钟",
        ),
        ("我在南门，周二七八节在哪", "07:00", ("route", "大学物理实验", "06-02T15:10"), "从南门过去"),
        ("我在B楼401，大物实验在哪上", "07:00", ("route", "大学物理实验", "06-02T15:10"), "线性代数还没下课"),
        ("高数在哪上", "08:10", ("need_origin", "高等数学", "06-03T09:55"), "正在上，教室在 A 楼 302"),
        ("今天有什么课", "09:40", ("info", "大学英语", "06-01T09:55"), "高等数学，教室在 A 楼 302（已结束）"),
        ("今天有什么课/那明天呢", "07:00", ("info", "线性代数", "06-02T13:30"), "大学物理实验"),
        ("今天有什么课/怎么走", "07:00", ("need_origin", "高等数学", "06-01T08:00"), "从哪里出发"),
        ("下节课在哪/再下一节呢", "07:00", ("need_origin", "大学英语", "06-01T09:55"), "B 楼 117"),
        ("高数在哪上/周三那次呢", "07:00", ("need_origin", "高等数学", "06-03T09:55"), "A 楼 501"),
        ("高数在哪上/周三那次在哪", "07:00", ("need_origin", "高等数学", "06-03T09:55"), "A 楼 501"),
        ("我周几没课", "07:00", ("info", "高等数学", "06-01T08:00"), "6 月 7 日（周日）没有课"),
        ("我哪天下午没课", "07:00", ("info", "线性代数", "06-02T13:30"), "今天下午、"),
        ("which days do I have no class", "07:00", ("info", "高等数学", "06-01T08:00"), "no class on Sat"),
        ("今天最后一节课几点结束", "07:00", ("info", "大学英语", "06-01T09:55"), "11:30"),
        ("下节课几点下课", "08:10", ("info", "大学英语", "06-01T09:55"), "11:30"),
        ("what classes do I have tomorrow", "07:00", ("info", "线性代数", "06-02T13:30"), "2 classes"),
        ("周六有什么课", "07:00", ("info", None, None), "（周六）没有课"),
        ("日语课在哪上", "07:00", ("info", None, None), "没有“日语”这门课"),
        (
            "下节课在哪",
            TUESDAY + "15:00",
            ("route", "大学物理实验", "06-02T15:10"),
            "课间只有 5 分钟，来不及，下课就走也会迟到约 2 分钟",
        ),
        ("我在南门，下节课在哪", "07:59", ("route", "高等数学", "06-01T08:00"), "迟到"),
        ("下节课在哪", WEDNESDAY + "15:00", ("info", "形势与政策", "06-03T18:30"), "线上"),
        ("体育课在哪", "07:00", ("info", "体育", "06-05T09:55"), "没有排教室"),
        ("我在南门，下节课在哪", THURSDAY + "12:00", ("not_mapped", "程序设计", "06-04T13:30"), "最晚 13:"),
        ("我在南门，下节课在哪/去图书馆", "07:00", ("route", None, None), "图书馆"),
    ],
)
def test_which_lesson_is_meant_and_what_is_said_of_it(play, turns, now, expected, piece):
    response = play(turns, now)
    assert told(response) == expected and piece in response["reply"]


def test_another_day_of_a_course_is_no_business_trip(play):
    assert told(play("概率论在哪个教室/周五那次呢", role="teacher"))[1:] == (
        "概率论与数理统计",
        "06-05T08:00",
    )


def test_a_teacher_gets_the_lessons_that_they_teach(play):
    assert told(play("下节课在哪", TUESDAY + "15:00", "teacher")) == (
        "route",
        "概率论与数理统计",
        "06-02T15:10",
    )


@pytest.mark.parametrize(
    "turns",
    ["张老师下节课在哪", "302 现在有课吗", "李明下节课在哪", "我室友明天有什么课", "下节课在哪/那王老师呢",
     "他的高数在哪上", "A楼302下节课是什么", "s2下节课在哪", "我的学生下节课在哪", "哪里有空教室",
     "下节课在哪/那李娜呢", "明天有什么课/小王呢", "what classes does Tom have tomorrow",
     "has Li Na got class today", "where is my next class/what about Tom's?", "classes for Anna tomorrow",
     "where is my next class/what about Tom?", "show the timetable for Tom"],
)  # fmt: skip
def test_nothing_is_told_of_another_person_or_of_a_room(play, turns):
    assert told(play(turns)) == ("declined", None, None)


@pytest.mark.parametrize("turns", ["下节课在哪/那李园楼呢", "where is my next class/what about Libary?"])
def test_a_place_that_is_asked_of_after_a_class_is_no_person(play, turns):
    assert play(turns)["outcome"] != "declined"


def test_who_has_no_lessons_is_told_why(play):
    assert "没有查到这个账号的课" in play("下节课在哪", user="someone")["reply"]
    for caller in (Caller("demo-student", "visitor"), Caller("demo-student", "student", is_service=True)):
        response = take_turn(Context.of(caller), "我下节课在哪", "")
        assert told(response) == ("info", None, None) and "当前身份没有课表" in response["reply"]


def test_a_campus_without_a_timetable_says_so(demo_campus, chat):
    assert "还没有导入课表" in chat("student").say("我下节课在哪")["reply"]


def test_rooms_that_are_unknown_or_hidden_and_lessons_that_are_far_off_or_over(play, load_tables):
    load_tables(
        terms="name,first_monday\n夏季学期,2026-06-01",
        lessons="""section,course,when,where,term
            S1,星际航行,星期一第1-2节{4周},火星楼 9,夏季学期
            S2,茶艺,星期二第1-2节{4周},教工之家,夏季学期""",
        enrolments="user,section,term\nu1,S1,夏季学期\nu1,S2,夏季学期",
    )
    unknown, hidden = play("星际航行在哪上", user="u1"), play("茶艺在哪上", user="u1")
    assert told(unknown) == ("info", "星际航行", "06-22T08:00")
    assert "“火星楼 9”" in unknown["reply"] and "还有 3 周" in unknown["reply"]
    assert "021-5550-0110" in unknown["reply"]
    assert (hidden["outcome"], hidden["state"]["to"], hidden["state"]["map_url"]) == ("info", None, None)
    assert told(play("第四周周二有什么课", user="u1")) == ("info", "茶艺", "06-23T08:00")
    assert "6 月 8 日（周一）到 6 月 14 日（周日）没有课" in play("第2周的课表", user="u1")["reply"]
    assert "后面没有课了" in play("下节课在哪", "2026-07-01T08:00", user="u1")["reply"]


def test_a_day_off_a_swapped_day_and_a_clash_are_named(play, load_tables):
    load_tables(
        day_swaps="date,follows\n2026-06-02,\n2026-06-06,2026-06-03",
        lessons="section,course,when,where,term\nS1,茶艺,星期一第1-2节,B楼201,演示学期",
        enrolments="user,section,term\ndemo-student,S1,演示学期",
    )
    assert "放假停课" in play("明天有什么课")["reply"]
    assert "调休，上 6 月 3 日（周三）的课" in play("周六有什么课")["reply"]
    assert "同一时间还有茶艺" in play("下节课在哪")["reply"]


@pytest.mark.parametrize(("text", "queries"), [("高数在哪上", 1), ("从大堂到星巴克", 0), ("今天天气真好", 0)])
@pytest.mark.own_snapshot
def test_enrolments_are_read_once_and_only_for_a_class(play, text, queries):
    with CaptureQueriesContext(connection) as made:
        play(text)
    assert sum("enrolment" in query["sql"] for query in made) == queries


def test_a_classroom_with_a_name_is_no_course_unless_it_is_the_callers(play):
    missing = play("舞蹈教室在哪")
    assert missing["outcome"] == "not_found" and "舞蹈教室" in missing["reply"]
    assert told(play("高数教室在哪"))[1] == told(play("高数今天在哪上"))[1] == "高等数学"
    assert "没有“舞蹈”这门课" in play("舞蹈课在哪")["reply"]
