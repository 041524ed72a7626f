"""The loop, through the real `openai` client, with a model that behaves."""

import json

import pytest

from assistant.agent import prompting
from tests.model_server import call, prose, raw_call

pytestmark = pytest.mark.usefixtures("example_campus")

UNUSUAL = "寡人欲往之处乃致远讲堂也，此刻身处大堂，爱卿有何高见"


def types(response):
    return [event["type"] for event in response["events"]]


def test_the_model_looks_up_reads_the_result_and_goes_on(model, chat, settings):
    thought = {**call("resolve_space", query=302), "reasoning_content": "先查终点", "content": "约 9999 米"}
    model.script(thought, call("navigate", origin="B2 停车场", destination="A 楼 302"))

    response = chat().say("B2 停车场到 302 怎么走")

    *_, said, result = model.requests[1]["messages"]
    assert (said["reasoning_content"], result["tool_call_id"]) == ("先查终点", said["tool_calls"][0]["id"])
    assert json.loads(result["content"])["names"] == ["A 楼 302"]
    assert types(response).count("thinking") == 2
    assert "self_heal" not in types(response)
    assert not any(words in json.dumps(response, ensure_ascii=False) for words in ("9999 米", "先查终点"))
    settings.LLM_MODE = "rules"
    assert response["reply"] == chat().say("B2 停车场到 302 怎么走")["reply"]


def test_a_miss_goes_back_to_the_model_which_may_try_other_words(model, chat):
    model.script(
        call("navigate", origin="大堂", destination="星象"),
        call("navigate", origin="大堂", destination="致远讲堂"),
    )
    response = chat().say("寡人在大堂，欲去星象，致远讲堂，爱卿有何高见")
    assert response["state"]["to"]["map_poi_id"] == "a-hall"
    assert json.loads(model.requests[1]["messages"][-1]["content"])["outcome"] == "not_found"


def test_a_miss_stands_when_the_model_has_only_words_to_add(model, chat):
    model.script(call("navigate", origin="大堂", destination="999"), prose("999 在 9 楼，电话 12345"))
    response = chat().say("从大堂到 999")
    assert (response["outcome"], "12345" in response["reply"]) == ("not_found", False)
    assert "self_heal" not in types(response)


def test_the_request_holds_only_what_every_server_takes(model, chat, settings):
    settings.LLM_EXTRA_BODY = {"enable_thinking": False}
    model.script(call("off_topic"))

    assert chat().say("讲个笑话")["outcome"] == "off_topic"

    [request] = model.requests
    assert request.keys() == {"model", "messages", "tools", "temperature", "max_tokens", "enable_thinking"}
    assert model.keys == ["Bearer sk-for-the-server-only"]
    tools = {tool["function"]["name"]: tool["function"] for tool in request["tools"]}
    assert tools["decline"]["parameters"]["required"] == ["topic"]
    assert "start" in tools["navigate"]["parameters"]["properties"]["origin"]["description"]
    assert all(
        "type" in field for tool in tools.values() for field in tool["parameters"]["properties"].values()
    )


def test_the_first_system_message_never_changes_and_the_second_has_the_moment(model, chat, settings):
    settings.LLM_ONE_SYSTEM_MESSAGE = False
    model.script(
        call("navigate", origin="大堂", destination="201"), call("choose", number=2), call("off_topic")
    )
    talk = chat()
    talk.say("从大堂去 201", now="2026-09-01T08:00")
    assert talk.say("第二个", now="2026-09-01T08:01")["state"]["to"]["map_poi_id"] == "b-201"
    chat("student", "someone else").say("你好", now="2027-01-01T23:00")

    firsts, seconds = zip(*(request["messages"][:2] for request in model.requests), strict=True)
    assert len({json.dumps(message) for message in firsts}) == 1
    assert all(
        words in seconds[1]["content"] for words in ("2026-09-01 08:01", "星期二", "一楼大堂", "2. B 楼 201")
    )


def test_the_system_messages_can_be_joined_for_a_server_that_takes_only_one(model, chat, settings):
    model.script(call("off_topic"))
    for settings.LLM_ONE_SYSTEM_MESSAGE in (False, True):
        chat().say("你好", now="2026-09-01T08:00")
    (first, second, _), (joined, _) = (request["messages"] for request in model.requests)
    assert joined["content"] == f"{first['content']}\n{second['content']}"


def test_history_is_bounded_and_holds_no_signed_link(model, chat):
    model.script(call("navigate", origin="大堂", destination="302"))
    talk = chat()
    for _ in range(prompting.HISTORY_TURNS + 3):
        talk.say("从大堂去 302" + "，谢谢" * 600)

    history = model.requests[-1]["messages"][1:-1]

    assert [message["role"] for message in history] == ["user", "assistant"] * prompting.HISTORY_TURNS
    assert all(len(message["content"]) <= prompting.HISTORY_CHARACTERS for message in history)
    assert "sig=" not in json.dumps(history)


@pytest.mark.parametrize(("mode", "asked"), [("auto", [0, 1]), ("llm", [1, 2]), ("rules", [0, 0])])
def test_the_mode_decides_which_turns_the_model_gets(model, chat, settings, mode, asked):
    settings.LLM_MODE, counts = mode, []
    model.script(call("off_topic"))
    for text in ("从大堂去 302", "放一首从前慢"):
        chat().say(text)
        counts.append(len(model.requests))
    assert counts == asked


@pytest.mark.parametrize(
    "arguments",
    [
        {"origin": "大堂", "destination": 302},
        '{"origin": "大堂", "destination": "302", "details": null, "step_free": "false", "also_asked": []}',
    ],
)
def test_servers_and_models_may_be_loose_about_arguments(model, chat, arguments):
    model.script(raw_call("navigate", arguments))
    response = chat().say("从大堂去 302")
    assert (response["outcome"], "self_heal" in types(response)) == ("route", False)


def test_a_test_that_reaches_for_another_model_is_caught(settings, chat, no_other_model):
    settings.LLM_BASE_URL, settings.LLM_MODEL, settings.LLM_MODE = "https://model.invalid/v1", "real", "llm"
    chat().say("从大堂去 302")
    assert no_other_model.pop() == settings.LLM_BASE_URL
