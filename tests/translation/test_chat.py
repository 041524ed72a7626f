"""Which language a turn is answered in, and that an English one holds no Chinese."""

import json
import re
from typing import get_args

import pytest
from django.apps import apps
from django.core.management import CommandError

from assistant.skill_protocol import Turn
from assistant.skills.navigation.conversation import tools
from assistant.skills.navigation.conversation.arguments import Remark, Topic
from spaces.access.roles import Caller
from spaces.context import Context
from spaces.translation.activation import speaking
from tests.assistant.test_commands import replay, run
from tests.translation.chinese import chinese_in

ENGLISH = {"Accept-Language": "en"}


def converse(client, *messages, headers=None, **given):
    responses = []
    for message in messages:
        responses.append(client.post("/api/v1/chat", {"message": message, **given}, headers=headers).json())
        given["conversation_id"] = responses[-1]["conversation_id"]
    return responses


def languages(responses):
    return " ".join("zh" if re.search("[，。？：]", response["reply"]) else "en" for response in responses)


@pytest.mark.parametrize(
    ("messages", "given", "expected"),
    [
        (["Where is room 501?", "B2", "ok", "tushuguan", "南门", "去 302 怎么走"], {}, "en en en en en zh"),
        (["去 501 怎么走", "B2", "ok", "thanks", "library", "Where is the gym?"], {}, "zh zh zh zh zh en"),
        (["302"], {}, "zh"),
        (["302", "去 501 怎么走", "B2"], {"headers": ENGLISH}, "en zh zh"),
        (["去 501 怎么走"], {"language": "en"}, "en"),
        (["Where is room 501?"], {"language": "zh", "headers": ENGLISH}, "zh"),
    ],
)
def test_the_language_is_the_one_asked_for_the_messages_or_the_conversations(
    demo_campus, api, messages, given, expected
):
    assert languages(converse(api(), *messages, **given)) == expected


def test_another_language_is_refused(demo_campus, api, tmp_path):
    refusal = api().post("/api/v1/chat", {"message": "302", "language": "fr"})
    assert (refusal.status_code, list(refusal.json()["error"]["fields"])) == (400, ["language"])
    with pytest.raises(CommandError, match='line 1: "language" must be'):
        replay(tmp_path, {"language": "fr", "turns": ["302"]})


def test_replay_and_ask_take_a_language(demo_campus, tmp_path):
    played = replay(tmp_path, {"language": "en", "turns": ["302"]}, {"turns": ["302"]})
    assert [languages(responses) for responses in played] == ["en", "zh"]
    assert "Open in map" in run("ask", "--language", "en", "302")


def test_travel_and_outings_say_that_they_are_in_chinese_only_and_write_nothing(whole_demo, api):
    records = [model for model in apps.get_models() if "assistant.skills" in model.__module__]
    before, client = [model.objects.count() for model in records], api(user="demo-teacher")
    [summary] = converse(client, "下个月 20 号从上海去北京出差三天，参加学术会议")
    responses = [
        *converse(client, "确认", language="en", conversation_id=summary["conversation_id"]),
        *converse(client, "I want to apply for a business trip to Beijing tomorrow"),
        *converse(client, "Plan an afternoon out with my kids on Saturday"),
    ]

    assert summary["outcome"] == "confirm"
    assert all("in Chinese only. Nothing has been" in response["reply"] for response in responses)
    assert records and [model.objects.count() for model in records] == before


def test_no_reply_button_or_event_has_chinese(lettered_campus, chat):
    dialogues = [
        "hello|I need directions|I'm at room 302|tell me a joke|room 201|None of these|None of these",
        "Where is room 501?|what's the weather like|room 302|Show the steps|show it as a flowchart|no",
        "from room 302 to room 117|is there a lift|Use a step-free route|I'm lost|room 501|I've arrived",
        "from room 302 to room 302|from room 302 to room 999|from room 998 to room 302|Service desk phone",
        "Where is room 418?|room 117|what kind of room is room 302|I need to pee|where am I",
        "Where is the nearest toilet?|never mind|I need cash|from room 302 to the server room",
    ]
    responses = [talk.say(text) for each in dialogues for talk in [chat()] for text in each.split("|")]
    shown = [[it["reply"], it["events"], it["state"].get("answers"), it.get("suggested")] for it in responses]

    assert not chinese_in(json.dumps(shown, ensure_ascii=False))
    assert {response["outcome"] for response in responses} >= {
        "off_topic", "need_origin", "need_destination", "choose", "route", "details", "already_there",
        "not_found", "not_mapped", "out_of_scope", "info", "declined",
    }  # fmt: skip


def test_no_limit_remark_or_failure_has_chinese(lettered_campus):
    turn = Turn(Context.of(Caller("tester", "student")), "", {}, {}, is_active=True)
    with speaking("en"):
        answers = [tools.navigate(turn, "302", "117", also_asked=get_args(Topic)), tools.unavailable(turn)]
        answers += [tools.decline(turn, topic) for topic in get_args(Topic)]
        answers += [tools.remark(turn, kind) for kind in get_args(Remark)]
    assert not chinese_in("\n".join(answer.reply for answer in answers))


@pytest.mark.parametrize(("language", "header"), [("en", "zh"), ("zh", "en")])
@pytest.mark.parametrize("fault", [{"message": ""}, {"conversation_id": "none"}, {"position": "here"}])
def test_an_error_is_in_the_language_that_the_body_names(demo_campus, api, language, header, fault):
    client, body = api(), {"message": "302", **fault}
    named = client.post("/api/v1/chat", body | {"language": language}, headers={"Accept-Language": header})
    by_header = client.post("/api/v1/chat", body, headers={"Accept-Language": language})
    assert named.json()["error"] == by_header.json()["error"]
    assert bool(chinese_in(named.json()["error"]["message"])) == (language == "zh")


def test_the_next_class_is_offered_to_those_who_have_classes(whole_demo, api):
    def examples(user):
        return api("student", user=user).get("/api/v1/me", headers=ENGLISH).json()["examples"]

    assert examples("demo-student") == ["Where is my next class?", "Nearest toilet"]
    assert examples("no-classes") == ["Nearest toilet"]
