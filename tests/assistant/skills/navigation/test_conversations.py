import pytest

# Turns are separated by a slash; then the last outcome, and the space ids of its two ends.
CONVERSATIONS = [
    ("从B2的107车位到302", "route", "a-parking", "a-302"),
    ("从大堂去B楼找201", "route", "a-lobby", "b-201"),
    ("从大堂去B楼的致远讲堂", "not_found", "a-lobby", None),
    ("从游泳馆到302/大堂", "route", "a-lobby", "a-302"),
    ("从大堂到302/那去999呢/从B2走", "need_destination", "a-b2", None),
    ("从大堂到302/从游泳馆走呢/去501", "need_origin", None, "a-501"),
    ("从大堂到302/从这里去501", "need_origin", None, "a-501"),
    ("从大堂到302/怎么回大堂", "route", "a-302", "a-lobby"),
    ("从大堂到302/不是大堂是B2停车场", "route", "a-parking", "a-302"),
    ("从大堂到A楼201/不是A楼是B楼", "route", "a-lobby", "b-201"),
    ("从大堂到D楼302/是A楼", "route", "a-lobby", "a-302"),
    ("从大堂去201/学生中心那个", "route", "a-lobby", "hub-201"),
    ("从大堂去201/都不是/都不是", "not_found", "a-lobby", None),
    ("从大堂去201/对", "choose", "a-lobby", None),
    ("从大堂去201/最后一个/不对，第一个", "route", "a-lobby", "a-201"),
    ("从201到203/B楼/A楼", "route", "a-201", "b-203"),
    ("从大堂去志远讲堂/不是", "not_found", "a-lobby", None),
    ("厕所在哪/我在302", "route", "a-302", "a-3f-toilet"),
    ("我在东门去三教203啊说错了是204", "route", "east-gate", "b-204"),
    ("从三教203哦不204去东门", "route", "b-204", "east-gate"),
    ("从东门去枫叶楼203，说错了是204", "not_found", "east-gate", None),
    ("西门 三教103", "route", "west-gate", "b-103"),
    ("三教 致远讲堂", "not_found", None, None),
    ("我在大堂，服务台往哪边走", "choose", "a-lobby", None),
    ("西门到图书馆/不走西门了走南门", "route", "south-gate", "lib"),
    ("从图书馆到西门/不走西门了走南门", "route", "lib", "south-gate"),
    ("西门到健身房/要是从南门呢/东门呢", "route", "east-gate", "a-gym"),
    ("西门到健身房/要是从南门呢/去东门呢", "route", "south-gate", "east-gate"),
    ("原先说学术报告厅，临时改致远讲堂了，我从东门来", "route", "east-gate", "a-210"),
    ("3月5号致远讲堂有讲座，从南门怎么走", "route", "south-gate", "a-210"),
    ("课表写的 高数 B楼311 周三3-4节，我在一餐", "route", "hub-canteen", "b-311"),
    ("从东门去图书馆周日新纪念室", "not_found", "east-gate", None),
    ("第二会议室这层洗手间在哪头", "route", "a-512", "a-5f-toilet"),
    ("大堂到210/就这栋楼的", "route", "a-lobby", "a-210"),
    ("大堂到210/不是这栋楼的", "choose", "a-lobby", None),
    ("东门到210/就这栋楼的", "choose", "east-gate", None),
    ("大堂到210/教室那个/B楼", "route", "a-lobby", "b-210"),
    ("院长办公室在哪", "out_of_scope", None, None),
]


def test_each_conversation_ends_where_it_should(demo_campus, chat):
    def play(index, turns):
        teacher = chat(user=f"teacher{index}")
        response = [teacher.say(text, now="2026-06-01T10:00") for text in turns.split("/")][-1]
        ends = ((response["state"][end] or {}).get("space_id") for end in ("from", "to"))
        return turns, response["outcome"], *ends

    assert [play(index, row[0]) for index, row in enumerate(CONVERSATIONS)] == CONVERSATIONS


@pytest.mark.parametrize(
    ("first", "second", "outcome"),
    [("从大堂到302", "那去501呢", "need_origin"), ("从大堂去201", "2", "need_destination")],
)
def test_a_start_and_an_open_choice_last_half_an_hour(example_campus, chat, first, second, outcome):
    for time, expected in (("10:30", "route"), ("10:31", outcome)):
        teacher = chat()
        teacher.say(first, now="2026-06-01T10:00")
        assert teacher.say(second, now=f"2026-06-01T{time}")["outcome"] == expected


def test_step_free_is_remembered_until_withdrawn(example_campus, chat):
    teacher = chat()
    turns = ("我坐轮椅，从大堂到302", "那去B楼208呢", "不用无障碍了")
    assert [teacher.say(text)["outcome"] for text in turns] == ["route", "unreachable", "route"]


def test_a_recent_choice_comes_first_unless_the_start_says_otherwise(example_campus, chat):
    earlier = chat()
    earlier.say("去201")
    earlier.say("B楼")
    assert chat().say("去201")["state"]["options"][0]["building"] == "B 楼"
    assert chat().say("从大堂去201")["state"]["options"][0]["building"] == "A 楼"
