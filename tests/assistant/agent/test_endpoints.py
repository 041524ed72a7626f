"""Mocks that each refuse what one real endpoint is documented to refuse."""

import json
import re

import pytest

from tests.model_server import call, raw_call

LOOK_UP, WALK = call("resolve_space", query="302"), call("navigate", origin="大堂", destination="302")


def healed(response):
    return [event["reason"] for event in response["events"] if event["type"] == "self_heal"]


def said_by(role, request):
    return [message for message in request["messages"] if message["role"] == role]


def endpoint(accepts, *replies):
    return [lambda handler, reply=reply: reply if accepts(handler.body) else 400 for reply in replies]


def deepseek_thinking(request):
    return all("reasoning_content" in message for message in said_by("assistant", request))


def qwen_template(request):
    return [message["role"] for message in request["messages"]][1:].count("system") == 0


@pytest.mark.parametrize("accepts", [deepseek_thinking, qwen_template])
@pytest.mark.parametrize("thought", [{"reasoning_content": "先查终点"}, {}])
def test_a_look_up_and_a_later_turn_are_accepted(example_campus, model, chat, accepts, thought):
    model.script(*endpoint(accepts, LOOK_UP | thought, WALK | thought, call("show_details") | thought))
    talk = chat()
    responses = [talk.say("从大堂去 302"), talk.say("说详细点")]
    assert [(each["outcome"], healed(each)) for each in responses] == [("route", []), ("details", [])]


def test_thoughts_called_reasoning_are_sent_back_and_never_shown(example_campus, model, chat):
    model.script(LOOK_UP | {"reasoning": "先查终点"}, WALK)
    response = chat().say("从大堂去 302")
    [sent_back] = said_by("assistant", model.requests[1])
    assert (sent_back["reasoning"], sent_back["reasoning_content"]) == ("先查终点", "先查终点")
    assert "先查终点" not in json.dumps(response, ensure_ascii=False)


@pytest.mark.parametrize("reply", [{"reasoning_content": "让我想"}, raw_call("navigate", '{"origin": "大')])
def test_a_reply_that_was_cut_off_is_reported_as_such(example_campus, model, chat, reply):
    model.script(reply | {"finish_reason": "length"})
    response = chat().say("从大堂去 302")
    assert (response["outcome"], healed(response)) == ("route", ["cut_off"])


def test_a_teachers_first_request_leaves_room_in_a_context_of_4096_tokens(whole_demo, model, chat):
    model.script(call("off_topic"))
    chat().say("你好")
    [request] = model.requests
    text = json.dumps([request["messages"], request["tools"]], ensure_ascii=False)
    assert {"navigate", "plan_outing", "apply_for_trip"} < {
        each["function"]["name"] for each in request["tools"]
    }
    # Qwen's tokenizer finds fewer tokens here than there are words, Chinese characters and runs of signs.
    assert len(re.findall(r"[A-Za-z]+|[^\x00-\x7f]|\d|[^\w\s]+|_", text)) < 3000


def test_a_skills_follow_up_tools_are_offered_once_it_is_under_way(whole_demo, model, chat):
    model.script(call("navigate", origin="大堂", destination="201"), call("off_topic"))
    talk = chat()
    talk.say("从大堂去 201")
    talk.say("你好")
    first, second = ({tool["function"]["name"] for tool in each["tools"]} for each in model.requests)
    assert ("choose" in first, "choose" in second, "accept_stop" in second) == (False, True, False)
