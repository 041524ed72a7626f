import json

import pytest

from assistant.skills.outing.models import Venue
from assistant.turns.stored_replies import WITHHELD
from spaces.access.tokens import revoke_tokens
from spaces.models import Space, Token


def say(client, *messages, **more):
    response = {"conversation_id": ""}
    for message in messages:
        body = {"message": message, "conversation_id": response["conversation_id"], **more}
        response = client.post("/api/v1/chat", {name: value for name, value in body.items() if value}).json()
    return response


def turns(client):
    return client.get("/api/v1/conversations/current").json()["turns"]


def hide(**which):
    space = Space.objects.get(**which)
    space.audience_id = "private"
    space.save()


def test_a_reply_is_withheld_from_a_user_whose_role_no_longer_sees_its_place(example_campus, api):
    say(api("teacher"), "从大堂去 302", "从大堂去教工之家")

    kept, withheld = turns(api("student"))

    assert (kept["outcome"], withheld["outcome"], withheld["reply"]) == ("route", "out_of_scope", WITHHELD)
    assert withheld.pop("message") == "从大堂去教工之家"
    assert not any(trace in json.dumps(withheld, ensure_ascii=False) for trace in ("教工", "a-lounge", "4F"))
    assert turns(api("teacher"))[1]["outcome"] == "route"


@pytest.mark.parametrize(
    ("messages", "which"),
    [
        (["从大堂去 302"], {"room_number": "302"}),
        (["从 302 去大堂"], {"room_number": "302"}),
        (["去 201"], {"map_poi_id": "b-201"}),
        (["从大堂去 B 楼 208"], {"type": "building", "name": "B 楼"}),
    ],
)
def test_a_reply_is_withheld_once_its_place_is_hidden_also_from_a_repeat(
    example_campus, api, messages, which
):
    client = api()
    assert say(client, *messages, request_id="r1")["reply"] != WITHHELD
    hide(**which)
    assert turns(client)[-1]["reply"] == say(client, *messages, request_id="r1")["reply"] == WITHHELD


def test_a_place_that_the_directions_only_pass_counts_too(example_campus, load_tables, api):
    load_tables(spaces="building,floor,name,map_poi_id\nB 楼,1F,校史长廊,b-gate")
    client = api()
    assert "校史长廊" in json.dumps(say(client, "从大堂去 B 楼 208", "说详细点"), ensure_ascii=False)
    hide(name="校史长廊")
    assert "校史长廊" not in json.dumps(turns(client), ensure_ascii=False)


def test_hiding_other_places_withholds_nothing(example_campus, load_tables, api):
    client = api()
    say(client, "去配电间", "从大堂去 302", "说详细点")
    before = turns(client)
    load_tables(spaces="building,floor,room_number,name,audience\nA 楼,3F,30,,private\nA 楼,3F,,电梯,private")
    assert turns(client) == before
    assert WITHHELD not in [turn["reply"] for turn in before]


def test_an_outings_card_goes_with_its_venues_space(whole_demo, api):
    client = api()
    card = say(client, "周六下午带 5 岁的孩子玩半天，从西门出发")["state"]["card"]
    assert turns(client)[0]["state"]["card"] == card
    hide(pk=Venue.objects.get(venue_id=card["venue_id"]).space_id)
    assert card["name"] not in json.dumps(turns(client), ensure_ascii=False)


def test_links_are_signed_for_the_token_that_reads_them(example_campus, api, client):
    say(api(), "从大堂去 302")
    revoke_tokens(Token.objects.all())

    link = turns(api())[0]["state"]["map_url"]
    assert client.get(link).status_code == 200
    revoke_tokens(Token.objects.all())
    assert client.get(link).status_code == 403


def test_an_english_name_is_withheld_once_its_place_is_hidden(example_campus, load_tables, api):
    """The directions only pass it, so the reply holds neither its id nor its Chinese name."""
    load_tables(spaces="building,floor,name,name_en,map_poi_id\nB 楼,1F,校史长廊,History Gallery,b-gate")
    client = api()
    told = say(client, "从大堂去 B 楼 208", "Show the steps", language="en")
    assert "History Gallery" in told["reply"] and "校史长廊" not in json.dumps(told, ensure_ascii=False)
    assert turns(client)[-1]["outcome"] == "details"

    hide(name="校史长廊")

    assert turns(client)[-1]["outcome"] == "out_of_scope"
    assert "History Gallery" not in json.dumps(turns(client))
