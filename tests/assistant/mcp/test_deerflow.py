"""The shipped configuration and skill, played by a script that sees nothing but the tools' results."""

import json
import re
from pathlib import Path

import httpx2
import pytest
import yaml

from assistant.mcp.server import LISTING
from navigation.planning import plan_route
from spaces.access.defaults import ROLES

FOLDER = Path(__file__).parents[3] / "deploy/deerflow"
CONFIG = json.loads((FOLDER / "extensions_config.json").read_text(encoding="utf-8"))
SKILL = (FOLDER / "skills/public/zhilu-navigation/SKILL.md").read_text(encoding="utf-8")
REPLIES = dict(re.findall(r"^### (.+)\n\n> (.+)$", SKILL, re.MULTILINE))
FLOOR_CHANGES = dict(re.findall(r"(\w+) 写“(途中.+?)”", SKILL, re.ASCII))


def fill(reply, values):
    def value(found):
        name, _, field = found[1].partition(".")
        given = values[name][field] if field else values[name]
        assert given is not None
        return str(given)

    return re.sub(r"\{(.+?)\}", value, REPLIES[reply])


class Agent:
    """Follows the skill. It is given the two ends, which a model would pick out of the sentence."""

    def __init__(self, host):
        self.host, self.words = host, {}

    def hear(self, **words):
        self.words |= words
        values = {}
        for end, hint in (("终点", "to"), ("起点", "from")):
            if end not in self.words:
                return fill("缺起点", values)
            place = values[end] = self.host.call("resolve_space", query=self.words[end], hint=hint)
            values |= {"地点": place, "服务台": place["service_desk"], "用户的说法": self.words[end]}
            if offers := [it.get("label", it["name"]) for it in place["suggestions"]]:
                listed = "；".join(f"{number}. {offer}" for number, offer in enumerate(offers, 1))
                return fill("相近的地点", {**values, "相近的": listed})
            if place["out_of_scope"]:
                return fill("不开放", values)
            if not place["found"]:
                return fill("没查到", values)
            assert place["total"] == 1 and place["match_type"] != "fuzzy"
            if not (place["is_routable"] or place["approach_poi_id"]):
                return fill("没有地图", values)
        start, goal = values["起点"], values["终点"]
        ends = {}
        for end, place in (("from", start), ("to", goal)):
            ends[f"{end}_poi_id"] = place["map_poi_id"] or place["approach_poi_id"]
            ends[f"{end}_space_id"] = place["space_id"]
        route = values["路线"] = self.host.call("plan_route", **ends)
        if start["is_routable"] and goal["is_routable"]:
            return fill("有路线", {**values, "换层": FLOOR_CHANGES[route["vertical_mode"]]})
        values |= {"地点": start if goal["is_routable"] else goal, "服务台": route["service_desk"]}
        if start["building"] == goal["building"]:
            return fill("同一栋楼", values)
        doors = [it["name"] if it["is_routable"] else f"{it['building']}门口" for it in (start, goal)]
        return fill("到楼门口", {**values, "出发处": doors[0], "到达处": doors[1]})


@pytest.fixture
def agent(host, demo_campus):
    return Agent(host("teacher", "legacy", is_service=True))


def link_in(reply):
    url = re.search(r"\[在地图中打开\]\((.+?)\)", reply)[1]
    assert httpx2.get(url, trust_env=False).status_code == 200
    return url


def test_two_ends_give_a_route(agent, context):
    reply = agent.hear(起点="B2 停车场", 终点="302")
    route = plan_route(context(), "a-parking", "a-302")
    assert f"A 楼 302，步行约 {route.distance_m} 米、{route.walk_minutes} 分钟，途中乘电梯" in reply
    assert "from=a-parking&to=a-302" in link_in(reply)


def test_a_destination_alone_gives_a_link_and_a_later_start_gives_the_route(agent, context):
    reply = agent.hear(终点="501")
    assert "to=a-501&locate=1" in link_in(reply) and "分钟" not in reply

    route = plan_route(context(), "a-lobby", "a-501")
    assert f"从一楼大堂到A 楼 501，步行约 {route.distance_m} 米" in agent.hear(起点="大堂")


def test_a_room_that_does_not_exist_gives_the_desk(agent):
    reply = agent.hear(起点="B2", 终点="999")
    assert all(piece in reply for piece in ("没有查到“999”", "021-5550-0110", "进正门右手边"))
    assert "from=" not in link_in(reply)


def test_a_part_of_a_name_gives_an_offer_and_no_route(agent):
    assert agent.hear(起点="大堂", 终点="古籍") == "没有叫“古籍”的地点。您说的是不是：1. 古籍阅览室？"


@pytest.mark.parametrize(("room", "phrase"), [("418", "暂未纳入室内导航"), ("配电间", "不在可导航范围")])
def test_a_room_with_no_route_gives_the_reason_and_the_desk(agent, room, phrase):
    reply = agent.hear(起点="大堂", 终点=room)
    assert phrase in reply and "021-5550-0110" in reply


def test_an_unmapped_room_gets_the_walk_to_its_building_that_chat_gives(agent, chat):
    reply = agent.hear(起点="图书馆", 终点="418")
    walk = chat().say("从图书馆到 418")["state"]["approach"]
    assert f"A 楼门口约 {walk['distance_m']} 米、{walk['walk_minutes']} 分钟。A 楼 418在 4F" in reply
    assert link_in(reply) == walk["map_url"]


def test_the_skill_names_only_tools_and_fields_that_exist():
    schemas = json.dumps([[tool.name, tool.input_schema, tool.output_schema] for tool in LISTING])
    named = re.findall(r"`(\w+)`", SKILL) + re.findall(r"\.(\w+)\}", SKILL)
    assert named and [name for name in named if f'"{name}"' not in schemas] == []


def test_the_configuration_turns_on_the_skill_and_one_of_the_roles():
    front = yaml.safe_load(SKILL.split("---")[1])
    assert CONFIG["skills"] == {front["name"]: {"enabled": True}} and front["description"]
    servers = CONFIG["mcpServers"]
    assert set(servers) == {f"zhilu-{role['code']}" for role in ROLES}
    assert sum(server["enabled"] for server in servers.values()) == 1
    # DeerFlow expands a variable only when it is the whole value.
    variables = {server["headers"]["Authorization"] for server in servers.values()}
    assert len(variables) == len(ROLES) and all(re.fullmatch(r"\$\w+", name) for name in variables)
