from dataclasses import replace

import pytest

from navigation import planning
from spaces import resolving
from spaces.links import without_signatures

DESK_PHONE = "021-5550-0110"


@pytest.mark.parametrize(
    ("module", "tool"), [(resolving, "resolve_space"), (planning, "plan_route")], ids=["resolver", "router"]
)
def test_a_timeout_is_logged_and_gives_the_desk_and_the_map(
    example_campus, chat, monkeypatch, caplog, module, tool
):
    def time_out(*arguments, **options):
        raise TimeoutError

    teacher = chat()
    teacher.say("从大堂到 501")
    monkeypatch.setattr(module, tool, time_out)
    response = teacher.say("那去 302 呢")
    assert (response["outcome"], response["state"]["route"]) == ("unavailable", None)
    assert DESK_PHONE in response["reply"] and response["state"]["map_url"] in response["reply"]
    assert "分钟" not in response["reply"] and f"{tool} failed" in caplog.text
    monkeypatch.undo()
    assert "A 楼 501" not in teacher.say("怎么走")["reply"]


@pytest.mark.parametrize(
    ("gap", "has", "lacks"),
    [
        ({"walk_minutes": None}, "米", "分钟"),
        ({"vertical_mode": "none"}, "从 B2 到 3F", "电梯"),
        ({"segments": ()}, "以地图为准", "|"),
    ],
)
def test_what_the_map_service_leaves_out_is_not_made_up(example_campus, chat, monkeypatch, gap, has, lacks):
    plan = planning.plan_route
    monkeypatch.setattr(planning, "plan_route", lambda *a, **k: replace(plan(*a, **k), **gap))
    reply = chat().say("从地下停车场到 302")["reply"]
    assert has in reply and lacks not in reply


@pytest.mark.parametrize(
    ("text", "reason", "said"),
    [
        ("从大堂到校园书店", "restricted", "地面施工"),
        ("从大堂到西郊实验站 110", "outdoor_only", "室外道路"),
        ("坐轮椅从大堂到 B 楼 208", "no_path", "无障碍"),
    ],
)
def test_no_route_is_explained_by_its_reason(example_campus, chat, text, reason, said):
    response = chat().say(text, now="2026-06-01T10:00")
    assert response["state"]["route"]["unreachable_reason"] == reason
    assert said in response["reply"] and DESK_PHONE in response["reply"]


def test_a_closed_desk_comes_with_its_hours(example_campus, chat):
    assert "08:00-20:00" in chat().say("去 999", now="2026-06-01T22:00")["reply"]
    assert "08:00-20:00" not in chat().say("去 999", now="2026-06-01T10:00")["reply"]


def test_an_unmapped_start_gets_the_link_that_locates(example_campus, chat):
    response = chat().say("从 418 到 302")
    assert response["outcome"] == "not_mapped" and "locate=1" in response["state"]["map_url"]


def test_a_bare_room_list_is_served_with_the_configured_desk(load_tables, chat, settings):
    settings.FALLBACK_DESK_PHONE = "021-5550-0199"
    load_tables(spaces="building,room_number\n文科楼,101")
    response = chat().say("101 怎么走")
    assert response["outcome"] == "not_mapped"
    assert all(piece in response["reply"] for piece in ("在文科楼", "021-5550-0199", "位置 暂无"))


@pytest.mark.parametrize("words", ["<b>游泳馆</b>", "[点此](http://example.com)", "www.example.com"])
def test_echoed_words_stay_text(example_campus, chat, words):
    response = chat().say(f"从大堂到{words}怎么走")
    echo = response["reply"].splitlines()[0]
    assert response["outcome"] == "not_found"
    assert not any(piece in echo for piece in ("<", "[", "://", ".com"))


def test_students_are_addressed_and_scoped_differently(example_campus, chat):
    teacher, student = (chat(role=role).say("从大堂到教工之家") for role in ("teacher", "student"))
    assert (teacher["outcome"], student["outcome"]) == ("route", "out_of_scope")
    assert "您" in teacher["reply"] and "你" in student["reply"] and "您" not in student["reply"]
    assert student["state"]["to"] is None and "4F" not in without_signatures(student["reply"])
