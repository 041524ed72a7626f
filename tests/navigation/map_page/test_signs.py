import pytest
import segno

from navigation.admin import signs
from navigation.models import Poi
from spaces.access.staff import EDITOR
from spaces.edits import editing
from spaces.models import Role
from tests.navigation.map_page.page import Page


def print_signs(client, *poi_ids):
    chosen = list(Poi.objects.filter(poi_id__in=poi_ids).values_list("pk", flat=True))
    return client.post("/admin/navigation/poi/", {"action": "print_signs", "_selected_action": chosen})


@pytest.fixture
def visit(example_campus, client, settings):
    settings.MAP_OPEN_TO_VISITORS = True
    return lambda **query: Page(client, client.get("/map", query, follow=True))


def test_a_sign_has_the_place_its_floor_and_a_code_without_a_signature(example_campus, staff, settings):
    settings.PUBLIC_URL, settings.MAP_OPEN_TO_VISITORS = "https://zhilu.example", True
    page = Page(None, print_signs(staff(), "a-lobby"))
    assert "一楼大堂 A 楼 1F" in page.texts("sign")[0]
    code = segno.make("https://zhilu.example/map?sign=a-lobby", error="q")
    assert code.svg_inline(omitsize=True) in page.source
    assert not page.all("warning")


def test_the_sheet_says_what_would_keep_the_codes_from_working(example_campus, staff, settings):
    settings.PUBLIC_URL, settings.MAP_OPEN_TO_VISITORS = "http://127.0.0.1:8000", False
    closed, local = Page(None, print_signs(staff(), "a-lobby")).texts("warning")
    assert "MAP_OPEN_TO_VISITORS" in closed and "PUBLIC_URL" in local


def test_a_poi_that_the_public_may_not_see_gets_no_sign(example_campus, staff):
    page = Page(None, print_signs(staff(), "a-lobby", "a-lounge"))
    assert len(page.all("sign")) == 1
    assert "a-lounge" in page.texts("left-out")[0]


def test_a_limited_editor_prints_for_their_buildings_only(example_campus, staff):
    page = Page(None, print_signs(staff(EDITOR, buildings=["B 楼"]), "a-lobby", "b-201"))
    assert page.texts("where") == ["B 楼 2F"]
    assert "a-lobby" not in page.source


def test_too_many_signs_are_refused(example_campus, staff, monkeypatch):
    monkeypatch.setattr(signs, "MAX_SIGNS", 1)
    client = staff()
    assert "一次最多打印 1 块" in client.get(print_signs(client, "a-lobby", "b-201").url).text


def test_scanning_sets_the_start_and_asks_for_the_destination(visit):
    page = visit(sign="a-lobby")
    assert "要去哪里" in page.source
    route = page.search("302")
    assert route.heading == "一楼大堂 → A 楼 302"
    assert "sig=" not in route.source


def test_a_visitor_sees_public_spaces_only_whatever_the_visitor_role_sees(visit, open_map):
    with editing():
        role = Role.objects.get(code="visitor")
        role.audiences = ["teacher"]
        role.save()
    assert open_map("visitor", to="a-lounge").status == 200
    assert visit(to="a-lounge").status == 404


def test_a_sign_whose_poi_is_gone_or_hidden_says_so(visit):
    gone = visit(sign="removed")
    assert (gone.status, gone.heading) == (404, "抱歉，这块指路牌已停用")
    assert visit(sign="a-lounge").source == gone.source


def test_nothing_opens_for_visitors_while_the_setting_is_off(visit, settings):
    settings.MAP_OPEN_TO_VISITORS = False
    assert visit(sign="a-lobby").heading == "扫码看地图暂未开放"
    assert visit(sign="a-lobby").status == visit(to="a-302").status == 403


def test_the_bare_address_speaks_of_no_link_while_the_setting_is_off(visit, settings):
    settings.MAP_OPEN_TO_VISITORS = False
    page = visit()
    assert (page.status, page.heading) == (403, "地图暂未向访客开放")
    assert "失效" not in page.source


def test_the_sheet_warns_of_pois_without_a_name(load_tables, staff, settings):
    settings.PUBLIC_URL, settings.MAP_OPEN_TO_VISITORS = "https://zhilu.example", True
    load_tables(
        pois="poi_id,x,y,name\ngate,0,0,南门\nnear,30,0,\nfield,900,0,\n",
        paths="from_poi,to_poi\ngate,near\nnear,field\n",
    )
    page = Page(None, print_signs(staff(), "gate", "near", "field"))
    (warning,) = page.texts("warning")
    assert (
        "near：只能写「南门附近」" in warning and "field：不印地点名称" in warning and "gate" not in warning
    )
    assert len(page.all("sign")) == 3
    assert "地图上的位置" not in page.source
