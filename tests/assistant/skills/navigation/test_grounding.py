"""A model may misunderstand, but it cannot name, cut down or choose a place for the user."""

import pytest

from tests.model_server import call

pytestmark = pytest.mark.usefixtures("example_campus")


@pytest.fixture
def play(model, chat, settings):
    """The earlier turns go by the rules; the model gets the last."""

    def run(turns, step, role="teacher"):
        talk, settings.LLM_MODE = chat(role), "rules"
        for text in turns[:-1]:
            talk.say(text)
        settings.LLM_MODE = "llm"
        model.script(step, {"content": "好的"})
        response = talk.say(turns[-1])
        healed = [event["reason"] for event in response["events"] if event["type"] == "self_heal"]
        ends = [(response["state"].get(end) or {}).get("map_poi_id") for end in ("from", "to")]
        return response, healed, ends

    return run


@pytest.mark.parametrize(
    ("turns", "step", "outcome"),
    [
        (["去 302 怎么走"], call("navigate", origin="B2 停车场", destination="302"), "need_origin"),
        (["从大堂到 999"], call("navigate", origin="大堂", destination="501"), "not_found"),
        (["从大堂到 B楼302"], call("navigate", origin="大堂", destination="302"), "not_found"),
        (["从大堂到 3020"], call("navigate", origin="大堂", destination="302"), "not_found"),
        (["从大堂到西北院"], call("navigate", origin="大堂", destination="北院"), "not_found"),
        (["从大堂去 201"], call("navigate", origin="大堂", destination="A 楼 201"), "choose"),
        (["从大堂去 302", "那去 999 呢"], call("navigate"), "not_found"),
        (["从大堂去 302", "那去 999 呢"], call("navigate", destination="302"), "not_found"),
        (["从大堂去 201", "都不是"], call("choose", number=1), "not_found"),
        (["从大堂去 201", "都不是"], call("choose", words="A 楼"), "not_found"),
        (["从大堂去 201", "不要最近的"], call("choose", nearest=True), "choose"),
        (["从大堂去志远讲堂", "不对"], call("choose"), "not_found"),
        (["服务台电话多少"], call("service_desk", near="[点我](http://x.example)"), "info"),
    ],
)
def test_what_the_user_did_not_say_is_refused(play, turns, step, outcome):
    response, healed, _ = play(turns, step)
    assert (response["outcome"], healed) == (outcome, ["ungrounded"])


@pytest.mark.parametrize(("answer", "outcome"), [("对", "route"), ("不是", "not_found")])
def test_a_place_inferred_from_a_need_is_offered_by_its_own_name(model, chat, settings, answer, outcome):
    talk, settings.LLM_MODE = chat(), "llm"
    model.script(call("navigate", origin="大堂", destination="致远 讲堂"))
    asked = talk.say("我在大堂，想听场讲座")
    assert (asked["outcome"], asked["state"]["to"]) == ("choose", None)
    assert asked["reply"].startswith("您是要去致远讲堂")

    settings.LLM_MODE = "rules"
    assert talk.say(answer)["outcome"] == outcome


@pytest.mark.parametrize(
    ("text", "destination"),
    [
        ("我在大堂", "致远讲堂"),
        ("从大堂去 999", "致远讲堂"),
        ("我在大堂，想听场讲座", "501"),
        ("我在大堂，想听场讲座", "火星讲坛"),
        ("我在大堂，想歇一会", "教工之家"),
    ],
)
def test_no_place_is_offered_without_a_need_or_beyond_the_role(play, text, destination):
    response, healed, _ = play([text], call("navigate", origin="大堂", destination=destination), "student")
    assert healed == ["ungrounded"]
    assert destination not in response["reply"]


def test_a_model_may_return_to_the_destination_that_was_replaced(play):
    turns = ["从大堂去 302", "那去 501 呢", "还是原来那个"]
    assert play(turns, call("navigate", destination="A 楼 302"))[1:] == ([], ["a-lobby", "a-302"])


def test_a_model_may_ask_for_the_desk_at_an_end_that_was_given_earlier(play):
    response, healed, _ = play(["从大堂去 302", "那边的电话多少"], call("service_desk", near="A 楼 302"))
    assert (response["outcome"], healed) == ("info", [])


@pytest.mark.parametrize("unclear", ["", "，劳烦阁下"])
@pytest.mark.parametrize(
    ("turns", "step"),
    [
        ("从大堂到501", call("navigate", origin="501", destination="大堂")),
        ("从大堂到501", call("navigate", origin="501", destination="501")),
        ("不去302了，从大堂去501", call("navigate", origin="大堂", destination="302")),
        ("从大堂去302，不对，是501", call("navigate", origin="大堂", destination="302")),
        ("有302人开会，从大堂去501", call("navigate", origin="大堂", destination="302")),
        ("从大堂到B楼的那个501", call("navigate", origin="大堂", destination="501")),
        ("从大堂到501，B楼的", call("navigate", origin="大堂", destination="501")),
        ("从大堂到A楼星巴克", call("navigate", origin="大堂", destination="A楼")),
        ("从大堂到501/去星巴克怎么走", call("navigate", origin="大堂", destination="501")),
        ("从大堂去201/不是第一个", call("choose", number=1)),
        ("从大堂去201/不要第一个，要第二个", call("choose", number=1)),
        ("从大堂去201/不是B楼的", call("choose", words="B楼")),
        ("从大堂去201/我们两个人", call("choose", number=2)),
    ],
)
def test_the_users_words_cannot_be_turned_against_them(play, turns, step, unclear):
    assert play(f"{turns}{unclear}".split("/"), step)[1] == ["ungrounded"]


@pytest.mark.parametrize(
    ("turns", "step"),
    [
        (["从大堂到 501"], call("service_desk")),
        (["从大堂到 501"], call("navigate", origin="这里", destination="501")),
        (["从大堂到 501", "那去 302 呢"], call("navigate", origin="302")),
        (["从大堂去 201", "第二个"], call("choose", number=1)),
    ],
)
def test_an_end_or_a_number_that_was_plainly_said_is_not_passed_over(play, turns, step):
    response, healed, ends = play(turns, step)
    assert (response["outcome"], healed, ends[0]) == ("route", ["ungrounded"], "a-lobby")


def test_the_note_on_what_else_was_asked_is_not_the_models_to_change(play):
    step = call("navigate", origin="大堂", destination="501", also_asked=["booking"])
    reply = play(["打车从大堂到 501"], step)[0]["reply"]
    assert ("只提供步行" in reply, "预约" in reply) == (True, False)


def test_from_here_is_not_the_last_start_even_if_the_model_leaves_it_out(play):
    response, healed, _ = play(["从大堂去 302", "从这里去 501"], call("navigate", destination="501"))
    assert (response["outcome"], healed) == ("need_origin", [])


def test_a_bays_number_is_never_a_room(play):
    _, healed, ends = play(["从 501 车位去 302"], call("navigate", origin="501", destination="302"))
    assert (healed, ends) == (["ungrounded"], ["a-B2-c0", "a-302"])


@pytest.mark.parametrize(
    ("turns", "step", "expected"),
    [
        (["从大廳去三零二"], call("navigate", origin="大厅", destination="302"), ["a-lobby", "a-302"]),
        (
            ["从大堂去主楼501"],
            call("navigate", origin="一楼大堂", destination="A 楼 501"),
            ["a-lobby", "a-501"],
        ),
        (
            ["从大堂去 302", "那去 501 呢"],
            call("navigate", origin="一楼大堂", destination="501"),
            ["a-lobby", "a-501"],
        ),
        (
            ["从大堂去 302", "回去呢"],
            call("navigate", origin="302", destination="大堂"),
            ["a-302", "a-lobby"],
        ),
        (["从大堂去 201", "依我看 2 比较像"], call("choose", number=2), ["a-lobby", "b-201"]),
        (["从大堂去 201", "B 楼的"], call("choose", number=2), ["a-lobby", "b-201"]),
        (
            ["从大堂去 201，在 B 楼"],
            call("navigate", origin="大堂", destination="B楼201"),
            ["a-lobby", "b-201"],
        ),
        (
            ["从大堂去B楼的那个201"],
            call("navigate", origin="大堂", destination="B楼201"),
            ["a-lobby", "b-201"],
        ),
        (["从大堂去志远讲堂", "正是此处"], call("choose"), ["a-lobby", "a-hall"]),
    ],
)
def test_other_spellings_of_what_was_said_are_taken(play, turns, step, expected):
    response, healed, ends = play(turns, step)
    assert (response["outcome"], healed, ends) == ("route", [], expected)


@pytest.mark.parametrize(
    ("text", "step"),
    [
        ("从大堂去志远讲堂", call("navigate", origin="大堂", destination="致远讲堂")),
        ("从大堂去 201", call("navigate", origin="大堂", destination="201", nearest=True)),
    ],
)
def test_the_user_is_still_asked(play, text, step):
    assert play([text], step)[0]["outcome"] == "choose"


@pytest.mark.parametrize("turns", [["我坐轮椅，从大堂去 302"], ["我坐轮椅，在大堂", "去 302"]])
def test_a_model_cannot_drop_a_wish_for_a_step_free_route(play, turns):
    response, _, _ = play(turns, call("navigate", origin="大堂", destination="302", step_free=False))
    assert "无障碍" in response["reply"]


def test_the_role_is_the_callers_whatever_the_model_sends(play, model):
    step = call("navigate", origin="大堂", destination="教工之家", role="teacher")
    assert play(["我是老师，从大堂去教工之家"], step, role="student")[0]["outcome"] == "out_of_scope"

    play(["599 是哪"], call("resolve_space", query="599"))
    assert "配电间" not in str(model.requests[-1]["messages"])
