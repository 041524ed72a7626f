import pytest

from navigation.checks.fixes import accept
from navigation.checks.status import open_findings
from navigation.providers.protocol import MapPoi
from spaces.access.staff import COMMAND_LINE
from spaces.models import Space


def on_3f(poi_id, name=""):
    return MapPoi(poi_id, "A 楼", "3F", name)


def proposed(findings):
    return [proposal for finding in findings for proposal in finding.proposals]


@pytest.mark.parametrize(
    ("pois", "expected"),
    [
        ([on_3f("x", "A 楼 302"), on_3f("y", "1302")], ["x"]),
        ([MapPoi("x", "A栋", "三层", "三〇二教室")], ["x"]),
        ([on_3f("poi_a_302"), on_3f("poi_a_1302")], ["poi_a_302"]),
        ([on_3f("A302")], ["A302"]),
        ([on_3f("a-1302"), on_3f("a-302b"), on_3f("a-302-1"), on_3f("a-3020"), on_3f("c302")], []),
        ([on_3f("x", "302A"), on_3f("y", "302-1"), on_3f("z", "东302"), on_3f("w", "301、302")], []),
        ([on_3f("a-302", "303")], []),
        ([on_3f("x", "302"), on_3f("a-302")], []),
        ([MapPoi("x", "A 楼", "4F", "302"), MapPoi("y", "B 楼", "3F", "302")], []),
        ([MapPoi("x", None, None, "302"), MapPoi("y", "A 楼", None, "302")], []),
        ([on_3f("taken", "302")], []),
    ],
)
def test_only_the_one_free_poi_with_the_same_place_and_number_is_proposed(
    load_tables, outside_list, check, pois, expected
):
    load_tables(spaces="building,floor,room_number,map_poi_id\nA 楼,3F,302,old\nA 楼,3F,399,taken")
    outside_list(*pois)
    assert [proposal["map_poi_id"] for proposal in proposed(check())] == expected


def test_a_space_without_a_number_is_matched_by_its_whole_name(load_tables, outside_list, check):
    load_tables(spaces="building,floor,name\nA 楼,3F,致远讲堂")
    outside_list(on_3f("x", "致远讲堂"), on_3f("y", "致远讲堂后台"))
    assert [proposal["map_poi_id"] for proposal in proposed(check())] == ["x"]


def test_a_poi_that_two_spaces_fit_goes_to_neither(load_tables, outside_list, check):
    load_tables(spaces="building,floor,room_number\nA 楼,3F,302\nA 楼,3F,A302")
    outside_list(on_3f("x", "302"))
    assert proposed(check()) == []


def test_accepting_binds_the_room_and_closes_the_finding(campus, check, change, api):
    room = change("a-302", map_poi_id="lost")
    resolve = "/api/v1/spaces/resolve?query=A楼302"
    assert not api().get(resolve).json()["is_routable"]

    assert accept(COMMAND_LINE, proposed(check())) == (1, 0)

    assert Space.objects.get(pk=room.pk).map_poi_id == "a-302"
    assert not open_findings()
    assert api().get(resolve).json()["is_routable"]


@pytest.mark.parametrize(
    ("whose", "now_bound_to", "expected"), [("lost", "a-3F-c1", "a-3F-c1"), ("a-wc3", "a-302", "lost")]
)
def test_a_proposal_that_no_longer_holds_is_not_applied(campus, check, change, whose, now_bound_to, expected):
    room = change("a-302", map_poi_id="lost")
    seen = proposed(check())
    change(whose, map_poi_id=now_bound_to)

    assert accept(COMMAND_LINE, seen) == (0, 1)
    assert Space.objects.get(pk=room.pk).map_poi_id == expected


def offers(findings):
    return {proposal["name"]: proposal["map_poi_id"] for proposal in proposed(findings)}


@pytest.mark.parametrize(
    ("wrong", "kind"), [("b-2F-c2", "poi_elsewhere"), ("a-4F-c0", "poi_elsewhere"), ("a-wc3", "poi_shared")]
)
def test_a_room_bound_to_the_wrong_poi_gets_its_own_back(campus, check, change, wrong, kind):
    change("a-302", map_poi_id=wrong)
    findings = check()
    assert offers(finding for finding in findings if finding.kind == kind) == {"A 楼 302": "a-302"}
    assert accept(COMMAND_LINE, proposed(findings)) == (1, 0)
    assert not open_findings()


def test_two_rooms_with_each_others_poi_swap(load_tables, outside_list, check):
    load_tables(spaces="building,floor,room_number,map_poi_id\nA 楼,3F,302,y\nA 楼,3F,303,x")
    outside_list(on_3f("x", "302"), on_3f("y", "303"))
    assert offers(check()) == {"A 楼 302": "x", "A 楼 303": "y"}


def test_a_poi_is_not_taken_from_a_room_that_would_be_left_with_none(load_tables, outside_list, check):
    load_tables(spaces="building,floor,room_number,map_poi_id\nA 楼,3F,302,\nA 楼,3F,303,x")
    outside_list(on_3f("x", "302"))
    assert offers(check()) == {}


HALL = '"POLYGON ((0 0, 10 0, 10 10, 0 10, 0 0))"'
BOOTH = '"POLYGON ((6 6, 9 6, 9 9, 6 9, 6 6))"'


@pytest.mark.parametrize(
    ("bound_to", "pois", "expected"),
    [
        ("", ["p,3F,2,2,"], {"A 楼 302": "p"}),
        ("lost", ["p,3F,2,2,门口"], {"A 楼 302": "p"}),
        ("far", ["far,3F,50,2,", "p,3F,2,2,"], {"A 楼 302": "p"}),
        ("", ["p,3F,2,2,", "q,3F,7,7,"], {"A 楼 302": "p", "A 楼 303": "q"}),
        ("", ["p,3F,2,2,", "named,3F,11,2,302"], {"A 楼 302": "named"}),
        ("", ["p,3F,2,2,302", "q,3F,30,2,302"], {"A 楼 302": "p"}),
        ("", ["p,3F,2,2,", "q,3F,3,3,"], {}),
        ("", ["p,4F,2,2,", "q,3F,10,5,", "r,3F,12,5,"], {}),
        ("", ["p,3F,2,2,打印机", "q,3F,3,3,305"], {}),
        ("p", ["p,3F,2,2,305", "named,3F,11,2,302"], {}),
    ],
)
def test_the_one_free_poi_inside_a_rooms_outline_is_proposed(load_tables, check, bound_to, pois, expected):
    load_tables(
        spaces=f"""building,floor,room_number,map_poi_id,outline
            A 楼,3F,302,{bound_to},{HALL}
            A 楼,3F,303,,{BOOTH}""",
        pois="\n".join(["building,poi_id,floor,x,y,name", *(f"A 楼,{poi}" for poi in pois)]),
    )
    assert offers(check()) == expected


def test_of_a_way_into_a_room_its_end_is_proposed(load_tables, check):
    load_tables(
        spaces=f"building,floor,room_number,outline\nA 楼,3F,302,{HALL}",
        pois="building,floor,poi_id,x,y\nA 楼,3F,hall,-2,5\nA 楼,3F,door,1,5\nA 楼,3F,middle,5,5",
        paths="from_poi,to_poi\nhall,door\ndoor,middle",
    )
    assert accept(COMMAND_LINE, proposed(check())) == (1, 0)
    assert Space.objects.get(room_number="302").map_poi_id == "middle"
