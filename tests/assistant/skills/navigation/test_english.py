"""The skill in English, on the demo campus."""

import json

import pytest

from spaces.links import without_signatures
from tests.model_server import call

pytestmark = pytest.mark.usefixtures("demo_campus")


def ends(response):
    return [(response["state"].get(end) or {}).get("map_poi_id") for end in ("from", "to")]


def last(talk, turns):
    """On a Wednesday, since a day that is near is called today or tomorrow."""
    return [talk.say(text, "2027-01-06T10:00") for text in turns.split("|")][-1]


@pytest.mark.parametrize(
    ("turns", "start", "goal"),
    [
        ("How do I get from the South Gate to Room 302 in Building A?", "south-gate", "a-302"),
        ("im at the west gate, wheres bldg a rm 302", "west-gate", "a-302"),
        ("take me to A 楼 302 from 南门", "south-gate", "a-302"),
        ("south gate to Building B 201, sorry, 203", "south-gate", "b-203"),
        ("south gate to room 999|sorry, 501", "south-gate", "a-501"),
        ("south gate to the observatory|OK, the west gate then", "south-gate", "west-gate"),
        ("south gate to room 501|sorry I meant the west gate", "west-gate", "a-501"),
        ("where is room 201|south gate|the one in Building C", "south-gate", "c-201"),
        ("Where is room 501?|I'm at the south gate", "south-gate", "a-501"),
        ("from the west gate to room 201|the one in Building C", "west-gate", "c-201"),
        ("from the west gate to room 201 in Building B|Sorry, I meant Building C", "west-gate", "c-201"),
        ("i need go out from campus by west gate, now i am in room 501", "a-501", "west-gate"),
        ("from the south gate to room 302|How do I get back?", "a-302", "south-gate"),
        ("from the south gate to room 302|I've arrived|take me to the west gate", "a-302", "west-gate"),
    ],
)
def test_a_route(chat, turns, start, goal):
    response = last(chat(), turns)
    assert (response["outcome"], ends(response)) == ("route", [start, goal])


def test_the_reply_is_a_sentence_with_english_names(chat):
    response = chat().say("from the B2 car park to room 302")
    route = response["state"]["route"]
    assert response["reply"].startswith(
        f"From the B2 Car Park to Building A 302, you have a walk of about {route['distance_m']} m "
        f"({route['walk_minutes']} minutes), going by lift to 3F. [Open in map]("
    )


@pytest.mark.parametrize(
    "place",
    [
        "the law library", "the north gate", "room 302 in Building Z", "the Starbucks in the Student Center",
        "the old gym", "room 3020", "parking space 117",
    ],
)  # fmt: skip
def test_a_name_is_never_cut_down_to_another_places(chat, place):
    response = chat().say(f"How do I get from the south gate to {place}?")
    assert response["outcome"] != "route" or (place.startswith("parking") and "117" not in ends(response)[1])


def test_every_button_does_what_it_says(chat):
    outcomes = {}
    for turns in ("Where is room 501?", "from the south gate to room 302", "from A302 to the west gate|no"):
        for button in last(chat(), turns)["state"]["answers"]:
            outcomes[button] = last(chat(), f"{turns}|{button}")["outcome"]
    starts = {outcomes.pop(button) for button in list(outcomes) if button.startswith("Start from ")}
    assert starts == {"route"}
    assert outcomes == {
        "Service desk phone": "info", "Show the steps": "details", "How do I get back?": "route",
        "I've arrived": "info", "Change the start": "need_origin",
        "Change the destination": "need_destination",
    }  # fmt: skip


def test_a_model_is_told_the_language_and_held_to_the_users_words(chat, model, settings):
    settings.LLM_MODE, said = "llm", "from the south gate to the law library"
    model.script(call("navigate", origin="south gate", destination="library"))
    cut_down = chat().say(said)
    assert cut_down["outcome"] != "route"
    assert "英语" in json.dumps(model.requests[0]["messages"], ensure_ascii=False)

    model.script(call("navigate", origin="the south gate", destination="Room 302"))
    response = chat().say("from the south gate to Room 302")
    assert ends(response) == ["south-gate", "a-302"]
    assert "self_heal" not in [event["type"] for event in response["events"]]


@pytest.mark.parametrize(
    ("turns", "piece"),
    [
        ("from the south gate to the west gate", "From the South Gate to the West Gate, "),
        ("Where is the Circulation Desk?", "The Circulation Desk is on 1F of the Library."),
        ("I'm at the south gate", "starting from the South Gate."),
    ],
)
def test_a_name_has_its_article_in_a_sentence(chat, turns, piece):
    assert piece in last(chat(), turns)["reply"]


@pytest.mark.parametrize("turns", ["Where is room 999?|I'm lost", "去 999 怎么走|我迷路了"])
def test_someone_who_is_lost_is_not_told_of_an_earlier_failure_again(chat, turns):
    talk = chat()
    failed, lost = map(talk.say, turns.split("|"))
    assert (failed["outcome"], lost["outcome"]) == ("not_found", "need_destination")
    assert "999" not in without_signatures(lost["reply"])


def test_a_day_with_its_preposition_goes_on_from_the_hours(chat):
    response = last(chat(), "When does the library open?|and on Saturday?")
    assert response["outcome"] == "info" and "Saturday" in response["reply"]
