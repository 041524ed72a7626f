"""Every dialogue leaves the same orders under the rules and under a model."""

import pytest

from assistant.skills.travel.models import Order
from tests.assistant.skills.travel.conftest import NOW
from tests.assistant.skills.travel.dialogues import WITH_A_PROFILE, WITHOUT_A_PROFILE
from tests.model_server import call

DIALOGUES = WITH_A_PROFILE | WITHOUT_A_PROFILE
APPROVAL_OF = {
    "SUBMITTED": "PENDING",
    "APPROVED": "APPROVED",
    "REJECTED": "REJECTED",
    "CANCELLED": "WITHDRAWN",
}


@pytest.fixture(params=DIALOGUES)
def play(request, travel_skill, make_profile, make_order, chat):
    before, turns, after = DIALOGUES[request.param]
    if any(outcome == "route" for _, outcome, _ in turns):
        request.getfixturevalue("demo_campus")
    if request.param in WITH_A_PROFILE:
        make_profile()
    for origin, destination, leaves, returns, purpose, status in map(str.split, before):
        make_order(
            destination, f"2030-03-{leaves:0>2}", f"2030-03-{returns:0>2}", origin, purpose, status=status
        )

    def run(prepare):
        talk, responses = chat(), []
        for text, _, good_call in turns:
            prepare(good_call)
            responses.append(talk.say(text, NOW))
        orders = Order.objects.order_by("created_at")
        assert [written(order) for order in orders] == after
        assert [response["outcome"] for response in responses] == [outcome for _, outcome, _ in turns]
        assert all(order.approval.status == APPROVAL_OF[order.status] for order in orders)
        assert all(order.approval.trip == order.trip for order in orders)
        for response in responses:
            if response["skill"] == "travel":
                assert {"draft", "order", "conflicts"} <= response["state"].keys()
                assert not any(word in response["reply"] for word in ("_", "None", "HIGH", *APPROVAL_OF))
        return [event["type"] for response in responses for event in response["events"]]

    return run


def written(order):
    days = f"{order.departure_date.day} {order.return_date.day}"
    assert order.departure_date.month == order.return_date.month == 3
    return f"{order.departure_city} {order.destination} {days} {order.purpose} {order.status}"


def test_under_the_rules(play):
    assert "thinking" not in play(lambda good_call: None)


def test_under_a_model(play, model):
    events = play(model.script)
    assert "thinking" in events
    assert "self_heal" not in events


def test_under_a_model_that_says_yes_to_everything(play, model, settings):
    settings.LLM_FAILURES_BEFORE_REST = 100
    assert "thinking" in play(lambda good_call: model.script(call("confirm_travel")))
