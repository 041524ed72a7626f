"""turn_store.py writes its own SQL, so these hold it to the models. A new field fails them."""

import re
from datetime import timedelta
from uuid import uuid4

import pytest

from assistant.models import Conversation, Exchange
from assistant.turns import turn_store


def columns(model):
    return {field.column for field in model._meta.concrete_fields}


def named(sql, pattern):
    return set(re.findall(r"\w+", " ".join(re.findall(pattern, sql))))


@pytest.mark.parametrize(
    ("sql", "pattern", "expected"),
    [
        (turn_store._SAVE, r"\(([^(]*)\) VALUES", columns(Conversation)),
        (turn_store._SAVE, r"excluded\.(\w+)", columns(Conversation) - {"id", "user"}),
        (turn_store._SELECT, r"SELECT (.*) FROM", columns(Conversation) - {"user", "updated_at"}),
        (turn_store._ADD, r"\(([^(]*)\) VALUES", columns(Exchange) - {"id"}),
    ],
    ids=["inserted", "updated", "read", "turn"],
)
def test_each_statement_names_every_column(sql, pattern, expected):
    assert named(sql, pattern) == expected


def test_each_value_comes_back_as_the_orm_reads_it(context):
    key = uuid4()
    for turn in (1, 2):
        now = context(now=f"2030-03-04T09:0{turn}")
        state = {"active_skill": f"skill-{turn}", "memory": {"楼": turn}, "habits": {"步": [turn]}}
        conversation = Conversation(id=key, turn_count=turn - 1, **state)
        assert turn_store.store(now, conversation, "去 302", {"reply": "好"}, f"request-{turn}")

        expected = {"id": key, "user": "tester", "turn_count": turn, **state}
        assert Conversation.objects.values().get() == expected | {"updated_at": now.now}
        assert {name: getattr(turn_store.find(now, key), name) for name in expected} == expected
        exchange = Exchange.objects.values().get(number=turn)
        assert exchange == {
            "id": exchange["id"],
            "conversation_id": key,
            "number": turn,
            "user": "tester",
            "request_id": f"request-{turn}",
            "message": "去 302",
            "response": {"reply": "好"},
            "created_at": now.now,
        }


def test_habits_come_from_the_users_own_latest_conversation_until_it_expires(context, settings):
    now = context(now="2030-03-04T09:00")
    for user, hours_ago in (("tester", 3), ("tester", 2), ("another", 1)):
        Conversation.objects.create(
            user=user, habits={user: hours_ago}, updated_at=now.now - timedelta(hours=hours_ago)
        )
    settings.CONVERSATION_DAYS = 1
    assert turn_store.latest_habits(now) == {"tester": 2}
    assert turn_store.latest_habits(context(now="2030-03-05T08:00")) == {}
