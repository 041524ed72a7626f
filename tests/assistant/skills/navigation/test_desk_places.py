import pytest

from tests.model_server import call

SPACES = """building,floor,name,type,map_poi_id
格致楼,1F,正门,entrance,gate
博学楼,1F,侧门,entrance,side
"""
POIS = """poi_id,building,floor,x,y
gate,格致楼,1F,0,0
desk,格致楼,1F,30,0
side,博学楼,1F,90,0
window,博学楼,1F,99,0
"""
PATHS = "from_poi,to_poi\ngate,desk\ndesk,side\nside,window\n"
ONE_DESK = "building,name,phone,map_poi_id\n,总台,021-5550-0101,desk\n"
TWO_DESKS = ONE_DESK + "博学楼,值班窗口,021-5550-0102,window\n"


@pytest.fixture
def play(load_tables, chat):
    def run(desks, turns, spaces=SPACES, role="teacher"):
        load_tables(spaces=spaces, pois=POIS, paths=PATHS, desks=desks)
        user = chat(role)
        return [user.say(text) for text in turns.split("/")][-1]

    return run


@pytest.mark.parametrize(
    ("desks", "turns", "ends"),
    [
        (ONE_DESK, "去总台/正门", ("gate", "desk")),
        (ONE_DESK, "从正门到服务台/怎么回去", ("desk", "gate")),
        (TWO_DESKS, "从正门去值班窗口", ("gate", "window")),
        (TWO_DESKS, "从正门到总台/值班窗口呢", ("gate", "window")),
        (TWO_DESKS, "去正门/值班窗口", ("window", "gate")),
        (TWO_DESKS, "从正门到服务台/2", ("gate", "window")),
        (TWO_DESKS, "从正门到博学楼服务台", ("gate", "window")),
        (TWO_DESKS, "从侧门到最近的服务台", ("side", "window")),
    ],
)
def test_a_desk_on_the_map_is_walked_to_though_it_is_no_space(play, desks, turns, ends):
    response = play(desks, turns)
    state = response["state"]
    assert response["outcome"] == "route"
    assert (state["from"]["map_poi_id"], state["to"]["map_poi_id"]) == ends
    assert None in (state["from"]["space_id"], state["to"]["space_id"])


@pytest.mark.parametrize("text", ["去总台", "从正门到服务台"])
def test_a_desk_off_the_map_is_described(play, text):
    response = play("name,phone\n总台,021-5550-0101", text)
    assert response["outcome"] == "info" and "021-5550-0101" in response["reply"]


def test_a_desk_is_asked_about_by_its_name(play):
    assert "0103" in play(TWO_DESKS + "博学楼,夜间值班台,021-5550-0103,", "夜间值班台电话多少")["reply"]


def test_a_model_may_repeat_a_desk_by_its_standard_name(play, model):
    model.script(
        call("navigate", origin="正门", destination="服务台"),
        call("navigate", origin="侧门", destination="总台"),
    )
    response = play(ONE_DESK, "从正门到服务台/从侧门走呢")
    assert response["state"]["to"]["map_poi_id"] == "desk"
    assert "self_heal" not in [event["type"] for event in response["events"]]


def test_the_desk_of_a_hidden_building_stays_hidden(play):
    spaces = """building,floor,name,type,map_poi_id,audience
    格致楼,1F,正门,entrance,gate,
    博学楼,,,building,,teacher"""
    response = play(TWO_DESKS, "从正门去值班窗口", spaces, "student")
    assert response["outcome"] == "not_found" and "0102" not in response["reply"]


@pytest.mark.parametrize(
    ("rooms", "goal", "ends"),
    [
        ("格致楼,101,教室,gate,\n格致楼,102,思源厅,desk,", "格致楼102", "从格致楼 101 教室到思源厅，"),
        (
            "格致楼,101,四人间,gate,\n格致楼,102,四人间,desk,",
            "格致楼102",
            "从格致楼 101 四人间到格致楼 102 四人间，",
        ),
        (
            "格致楼,101,琴房,gate,\n格致楼,102,,desk,\n格致楼,103,琴房,,private",
            "格致楼102",
            "从琴房到格致楼 102，",
        ),
        (
            "格致楼,101,琴房,gate,\n博学楼,102,琴房,side,",
            "博学楼102",
            "从琴房（格致楼 1F 101）到琴房（博学楼 1F 102），",
        ),
    ],
)
def test_a_room_that_its_name_does_not_tell_apart_is_called_by_its_number_too(play, rooms, goal, ends):
    spaces = "floor,building,room_number,name,map_poi_id,audience" + f"\n{rooms}".replace("\n", "\n1F,")
    assert ends in play(ONE_DESK, f"从格致楼101到{goal}", spaces)["reply"]
