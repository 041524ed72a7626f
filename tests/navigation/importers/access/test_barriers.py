"""Who may pass a barrier, a door or a way, and when."""

from pathlib import Path as File

import pytest
from django.db.models import Q

from navigation.importers.access.vocabulary import UNKNOWN, VOCABULARY
from navigation.models import Path
from navigation.planning import plan_route
from spaces.models import Space
from tests.conftest import imported
from tests.navigation.importers.archives import Venue, point
from tests.navigation.importers.graph.test_campus import campus, distance, is_unchanged, with_hall
from tests.navigation.importers.plans import Plan, box, wing
from tests.navigation.importers.roads.test_roads import street, warnings

CASES = File(__file__).parents[3] / "cases"
MONDAY_NOON, MONDAY_NIGHT, SUNDAY_NOON = "2026-10-12T12:00", "2026-10-12T23:00", "2026-10-18T12:00"


def barred(**node):
    """The street, with a node half way along."""
    plan = Plan()
    plan.node(100, 0, **node)
    return street(plan, [(0, 0), (100, 0), (200, 0)])


@pytest.fixture
def passes(context):
    def reachable(start="西楼", goal="东楼", now=MONDAY_NOON, **options):
        asked = context(now=now)
        spaces = (Space.objects.get(Q(name=end) | Q(room_number=end)) for end in (start, goal))
        ends = (asked.poi_of(asked.place(space.space_id)) for space in spaces)
        return plan_route(asked, *ends, **options).reachable

    return reachable


@pytest.mark.parametrize("case", ["wheelchair-kerb.osm", "wheelchair-turnstile.osm"])
def test_a_wheelchair_is_led_round_the_barrier(try_map, chat, case):
    imported(try_map((CASES / case).read_bytes()))
    assert distance(chat().say("坐轮椅从松涛楼到竹韵楼")) == pytest.approx(320, abs=2)
    assert distance(chat().say("从松涛楼到竹韵楼")) == pytest.approx(120, abs=2)


def test_no_value_has_two_meanings_and_every_key_has_a_default():
    for key, rows in VOCABULARY.items():
        values = " ".join(rows.values()).split()
        assert len(values) == len(set(values))
        assert UNKNOWN in values or key == "imdf:unit"


@pytest.mark.parametrize(
    ("node", "on_foot", "step_free"),
    [
        ({"barrier": "bollard"}, True, True),
        ({"barrier": "gate", "access": "private"}, True, True),
        ({"barrier": "turnstile"}, True, False),
        ({"barrier": "turnstile", "wheelchair": "yes"}, True, True),
        ({"barrier": "full-height_turnstile"}, True, False),
        ({"barrier": "stile"}, True, False),
        ({"barrier": "kissing_gate", "foot": "yes"}, True, False),
        ({"barrier": "cycle_barrier"}, True, False),
        ({"barrier": "kerb"}, True, False),
        ({"barrier": "kerb", "kerb": "lowered"}, True, True),
        ({"barrier": "kerb", "kerb__height": "2 cm"}, True, True),
        ({"kerb": "raised"}, True, False),
        ({"wheelchair": "no"}, True, False),
        ({"barrier": "bollard", "wheelchair": "no"}, True, False),
        ({"highway": "bus_stop", "wheelchair": "no"}, True, True),
        ({"door": "revolving"}, True, False),
        ({"barrier": "gate", "step_count": 2}, True, False),
        ({"barrier": "bollard", "access": "no"}, False, False),
        ({"barrier": "block", "access": "no", "foot": "yes"}, True, True),
        ({"barrier": "chain", "foot": "no"}, False, False),
        ({"barrier": "bollard", "maxwidth__physical": "0.6"}, True, False),
        ({"door": "hinged", "width": "65 cm"}, True, False),
        ({"door": "hinged", "width": "0.9"}, True, True),
        ({"barrier": "debris"}, False, False),
        ({"barrier": "fence", "foot": "yes"}, True, False),
    ],
    ids=str,
)
def test_a_node_lets_through_whom_its_tags_say(load_map, passes, node, on_foot, step_free):
    report = load_map(barred(**node))
    assert (passes(), passes(accessible=True)) == (on_foot, step_free)
    assert "不认识" not in warnings(report)


@pytest.mark.parametrize(
    ("way", "step_free"),
    [
        ({"smoothness": "intermediate"}, True),
        ({"smoothness": "very_bad"}, False),
        ({"incline": "5%"}, True),
        ({"incline": "-20%"}, False),
        ({"incline": "20%", "wheelchair": "yes"}, True),
    ],
    ids=str,
)
def test_a_rough_or_steep_way_is_not_step_free(load_map, passes, way, step_free):
    load_map(street(**way))
    assert (passes(), passes(accessible=True)) == (True, step_free)


def test_an_unknown_value_is_read_with_caution_and_reported(load_map, passes):
    assert "不认识 barrier=moat，暂按轮椅不能通过处理" in warnings(load_map(barred(barrier="moat")))
    assert (passes(), passes(accessible=True)) == (True, False)


@pytest.mark.parametrize("node", [{"kerb": "raised"}, {"barrier": "turnstile"}], ids=str)
def test_a_barrier_does_not_restrict_the_road_that_leads_up_to_it(load_map, passes, node):
    load_map(with_hall(barred(**node), 60, 5, 80, 20))
    assert passes(goal="食堂", accessible=True)


@pytest.mark.parametrize(("node", "step_free"), [({}, False), ({"kerb": "flush"}, True)])
def test_a_kerb_drawn_as_a_line_counts_unless_its_node_is_dropped(load_map, passes, node, step_free):
    plan = barred(**node)
    plan.way([(100, -9), (100, 0), (100, 9)], barrier="kerb", kerb="raised")
    load_map(plan)
    assert passes(accessible=True) == step_free


def test_a_crossings_kerbs_do_not_bar_the_street(load_map, passes):
    plan = with_hall(barred(highway="crossing", kerb="raised"), 90, -90, 110, -70)
    plan.way([(100, 0), (100, -65)], highway="footway")
    load_map(plan)
    assert (passes(accessible=True), passes(goal="食堂", accessible=True)) == (True, False)


def test_an_inferred_path_through_a_turnstile_is_not_step_free(load_map, passes):
    plan = with_hall(campus(), 0, 0, 30, 9)
    plan.node(33, -5, barrier="turnstile")
    plan.way([(-9, -5), (33, -5), (40, -5), (40, 20), (-9, 20), (-9, -5)], barrier="fence")
    load_map(plan)
    assert (passes("食堂", "礼堂"), passes("食堂", "礼堂", accessible=True)) == (True, False)


@pytest.mark.parametrize(
    ("tags", "step_free"),
    [
        ({"ramp": "yes", "ramp__wheelchair": "yes", "name": "百步梯"}, True),
        ({"ramp": "yes", "wheelchair": "yes"}, True),
        ({"ramp": "yes"}, False),
        ({"ramp": "separate", "wheelchair": "yes"}, False),
        ({"ramp__wheelchair": "yes", "wheelchair": "no"}, False),
        ({"ramp__wheelchair": "yes", "conveying": "yes"}, False),
    ],
    ids=str,
)
def test_steps_with_a_wheelchair_ramp_are_a_ramp(load_map, chat, tags, step_free):
    plan = street(course=[(0, 0), (90, 0)])
    plan.way([(90, 0), (110, 0)], highway="steps", **tags)
    plan.way([(110, 0), (200, 0)], highway="footway")
    load_map(plan)
    answer = chat().say("坐轮椅从西楼到东楼，说详细点")
    assert bool(answer["state"]["route"] and answer["state"]["route"]["reachable"]) == step_free
    if step_free:
        assert "坡道" in answer["reply"]
        assert not any(words in answer["reply"] for words in ("走楼梯", "台阶"))


@pytest.mark.parametrize(
    ("tags", "open_at"),
    [
        ({"opening_hours": "06:00-22:00"}, [True, False, True]),
        ({"opening_hours": "Mo-Su 06:00-01:00; Su off"}, [True, True, False]),
        ({"opening_hours": "周一至周五 6点-22点"}, [True, False, False]),
        ({"opening_hours": "24/7"}, [True, True, True]),
        ({"opening_hours": "closed"}, [False, False, False]),
        ({"access__conditional": "no @ (22:00-06:00); no @ Su"}, [True, False, False]),
        ({"access": "no", "foot__conditional": "yes @ (Mo-Fr 07:00-20:00; Su)"}, [True, False, True]),
        ({"foot": "yes", "access__conditional": "no @ (22:00-06:00)"}, [True, True, True]),
        ({"locked__conditional": "yes @ (22:00-06:00)", "opening_hours": "Mo-Sa"}, [True, False, False]),
    ],
    ids=str,
)
@pytest.mark.parametrize("on", ["gate", "way"])
def test_hours_shut_a_gate_or_a_way(load_map, passes, tags, open_at, on):
    plan = barred(barrier="gate", **tags) if on == "gate" else street(**tags)
    assert not load_map(plan).warnings
    assert [passes(now=now) for now in (MONDAY_NOON, MONDAY_NIGHT, SUNDAY_NOON)] == open_at


@pytest.mark.parametrize(
    "tags",
    [
        {"opening_hours": "sunrise-sunset"},
        {"opening_hours": "Apr-Oct 06:00-22:00"},
        {"opening_hours": "Mo-Su 00:00-24:00; PH off"},
        {"opening_hours": "Mo-"},
        {"access__conditional": "no @ (snow)"},
        {"access__conditional": "no at night"},
    ],
    ids=str,
)
def test_times_that_do_not_fit_a_week_are_reported(load_map, passes, tags):
    said = warnings(load_map(barred(barrier="gate", **tags)))
    assert "没有采用" in said
    assert next(iter(tags.values())).removeprefix("no @ (").removesuffix(")") in said
    assert passes(now=MONDAY_NIGHT)


def test_a_lift_keeps_its_hours_and_a_shop_can_be_walked_to_at_night(load_map, passes):
    plan = wing(levels=(0, 1))
    plan.node(28, 1.5, highway="elevator", level="0;1", opening_hours="07:00-22:00")
    plan.way(
        box(30, 0, 36, 3), indoor="room", level=0, shop="books", name="书店", opening_hours="09:00-17:00"
    )
    plan.door(30, 1.5)
    load_map(plan)
    assert Space.objects.get(name="书店").hours == "09:00-17:00"
    assert [passes("101", "201", now) for now in (MONDAY_NOON, MONDAY_NIGHT)] == [True, False]
    assert passes("101", "书店", MONDAY_NIGHT)


def test_a_newer_map_lifts_its_own_restrictions_and_not_staffs(load_map, passes):
    load_map(street(opening_hours="06:00-22:00", wheelchair="no"))
    load_map(street())
    assert passes(now=MONDAY_NIGHT, accessible=True)
    for path in Path.objects.filter(inferred=""):
        path.hours = "08:00-20:00"
        path.save()
    redrawn = barred(barrier="gate", opening_hours="06:00-23:30")
    load_map(street(opening_hours="06:00-23:30"))
    assert not passes(now=MONDAY_NIGHT)
    load_map(redrawn)
    assert is_unchanged(load_map(redrawn))
    assert not passes(now=MONDAY_NIGHT)


@pytest.mark.parametrize(
    ("opening", "options", "on_foot", "step_free"),
    [
        ({"access_control": ["outofservice"]}, {}, False, False),
        ({"access_control": ["badgereader"]}, {}, True, True),
        ({"access_control": ["badgereader"]}, {"hide_restricted": True}, False, False),
        ({"door": {"type": "turnstile.waistheight"}}, {}, True, False),
        ({"door": {"type": "revolving"}, "accessibility": ["wheelchair"]}, {}, True, True),
    ],
    ids=str,
)
def test_an_imdf_door_lets_through_whom_it_says(try_map, passes, opening, options, on_foot, step_free):
    venue = Venue()
    venue.layers["opening"][1]["properties"].update(opening)
    imported(try_map(venue.zipped(), "venue.zip", **options))
    assert (passes("101", "102"), passes("101", "102", accessible=True)) == (on_foot, step_free)


def test_an_imdf_lift_keeps_the_hours_of_its_relationship(try_map, passes):
    venue = Venue((0, 1))
    ends = [{"id": venue.unit("elevator", 30, 0, 33, 3, floor=floor)} for floor in (0, 1)]
    for floor in (0, 1):
        venue.opening((30, 1), (30, 2), floor=floor)
    venue.add("relationship", None, category="elevator", origin=ends[0], destination=ends[1], hours="Mo-Fr")
    imported(try_map(venue.zipped(), "venue.zip"))
    assert [passes("101", "201", now) for now in (MONDAY_NOON, SUNDAY_NOON)] == [True, False]


@pytest.mark.parametrize(
    ("validity", "is_there"),
    [
        ({"start": "2001-01-01T00:00:00Z", "end": "2002-01-01T00:00:00Z"}, False),
        ({"start": "2999-01-01T00:00:00Z", "end": None}, False),
        ({"start": "2001-01-01T00:00:00Z", "end": "2999-01-01T00:00:00Z"}, True),
    ],
)
def test_an_occupant_that_has_left_does_not_name_the_room(try_map, validity, is_there):
    venue = Venue()
    anchor = venue.add("anchor", point(5, 6), unit_id=venue.rooms["101"])
    venue.add("occupant", None, name={"zh": "书店"}, anchor_id=anchor, validity=validity)
    report = imported(try_map(venue.zipped(), "venue.zip"))
    assert Space.objects.filter(name="书店").exists() == is_there
    assert ("（书店）不在有效期" in warnings(report)) != is_there


def test_a_named_amenity_that_is_in_no_unit_is_reported(try_map):
    venue = Venue()
    venue.add("amenity", point(5, 6), name={"zh": "失物招领"}, category="unspecified", unit_ids=["gone"])
    assert "（失物招领）不在任何" in warnings(imported(try_map(venue.zipped(), "venue.zip")))
