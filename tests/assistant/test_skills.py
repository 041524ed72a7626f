"""A second skill is a folder. Staff give it to roles, and a conversation moves between the two."""

import sys

import pytest
from django.contrib.auth.models import Group

from assistant import skill_registry, skills
from assistant.turns import turn_store
from spaces.models import Role
from tests.model_server import call

COUNTER = '''
from django.contrib.auth.models import Group
from assistant.skill_protocol import Answer, Skill, ToolCall

def count(turn, by: int = 1):
    """Count on."""
    turn.memory["count"] = turn.memory.get("count", 0) + by
    turn.writes.begin()
    Group.objects.create(name=f"counted {turn.memory['count']}")
    assert by > 0
    return Answer("counted", str(turn.memory["count"]), {})

SKILL = Skill(
    name="counter",
    title="数数",
    read=lambda turn: ToolCall("count") if turn.text == "数数" else None,
    tools={"count": count},
    ground=lambda turn, call: call,
    describe=lambda turn: str(turn.memory),
    introduce=lambda context: "我会数数。",
    unavailable=lambda turn: Answer("unavailable", "数不了", {}),
)
'''


@pytest.fixture(autouse=True)
def counter(example_campus, tmp_path, monkeypatch):
    (tmp_path / "counter").mkdir()
    for name, text in {"__init__.py": "", "skill.py": COUNTER, "prompt.md": "# 技能：数数"}.items():
        (tmp_path / "counter" / name).write_text(text)
    monkeypatch.setattr(skills, "__path__", [*skills.__path__, str(tmp_path)])
    skill_registry.installed_skills.cache_clear()
    teacher = Role.objects.get(code="teacher")
    teacher.skills.append("counter")
    teacher.save()
    yield
    skill_registry.installed_skills.cache_clear()
    for module in ("assistant.skills.counter", "assistant.skills.counter.skill"):
        sys.modules.pop(module, None)


def test_neither_skill_loses_its_state(chat):
    talk = chat()
    responses = [talk.say(text) for text in ("数数", "去 302 怎么走", "数数", "从大堂走")]
    assert [response["skill"] for response in responses] == ["counter", "navigation"] * 2
    assert (responses[2]["reply"], responses[3]["outcome"]) == ("2", "route")


def test_a_role_has_only_the_skills_that_staff_gave_it(api, chat, model):
    assert [api(role).get("/api/v1/me").json()["skills"] for role in ("teacher", "student")] == [
        ["navigation", "counter"],
        ["navigation"],
    ]
    model.script(call("count", by=5))

    assert chat("teacher").say("数五个")["reply"] == "5"
    assert chat("student").say("数数")["outcome"] == "off_topic"
    assert ["技能：数数" in request["messages"][0]["content"] for request in model.requests] == [True, False]


def test_a_tool_that_fails_changes_nothing(chat, model):
    model.script(call("count", by=2), call("count", by=-7), call("count"))
    talk = chat()
    assert [talk.say("数")["reply"] for _ in range(3)] == ["2", "数不了", "3"]


def test_staff_tick_a_roles_skills_in_the_admin(staff, chat):
    page = "/admin/spaces/role/student/change/"
    client = staff()
    assert "校园指路" in client.get(page).text

    client.post(page, {"name": "学生", "assistant_title": "学生助手"})

    assert chat("student").say("从大堂去 302")["outcome"] == "off_topic"


def written():
    return list(Group.objects.filter(name__startswith="counted").values_list("name", flat=True))


def test_what_a_tool_wrote_goes_when_its_turn_loses_a_race(chat, monkeypatch):
    store, lost = turn_store.store, [False]
    monkeypatch.setattr(turn_store, "store", lambda *turn: lost.pop() if lost else store(*turn))
    assert (chat().say("数数")["reply"], written()) == ("1", ["counted 1"])


def test_what_a_tool_wrote_goes_when_it_fails(chat, model):
    model.script(call("count", by=-1))
    assert (chat().say("倒着数")["outcome"], written()) == ("unavailable", [])
