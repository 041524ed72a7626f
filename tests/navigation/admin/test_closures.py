import re
from datetime import UTC, datetime

import pytest

from navigation.models import Closure, Path, Poi
from spaces.access.staff import COMMAND_LINE
from spaces.history.reverting import revert
from spaces.models import ChangeSet
from tests.navigation.editor.conftest import Clerk, path, poi
from tests.spaces.admin.pages import act, confirm, send, space, url

IDS = re.compile(r"a-302|a-3F|p-[0-9a-f]{10}")


@pytest.fixture(autouse=True)
def nothing_closed(example_campus):
    Closure.objects.all().delete()


def door():
    return path("a-3F-c1", "a-302")


def read(page):
    """The text, without the addresses and values that may well hold ids."""
    return re.sub(r"<[^>]*>", " ", page.text)


@pytest.mark.parametrize("starts", [{}, {"starts_0": "2090-01-03"}])
def test_closing_again_from_another_page_adds_no_twin(staff, starts):
    clerk = staff()
    for _ in range(2):
        page = send(clerk, act(clerk, "close", [door()]), reason="漏水", **starts)
    assert Closure.objects.count() == 1 and "没有重复添加" in page.text


def test_no_action_makes_two_closures_start_together(staff):
    clerk = staff()
    for day in ("2090-01-03", "2090-01-05"):
        send(clerk, act(clerk, "close", [door()]), reason="漏水", starts_0=day)

    refused = [
        send(clerk, act(clerk, "close", [door()]), reason="铺地", starts_0="2090-01-03"),
        send(clerk, act(clerk, "bulk_edit", list(Closure.objects.all())), starts_0="2090-02-01"),
    ]

    assert all("同时开始的封闭" in page.text for page in refused)
    assert Closure.objects.count() == len(set(Closure.objects.values_list("starts"))) == 2


def test_a_stored_twin_can_still_be_edited(staff):
    twins = [
        Closure.objects.create(from_poi=poi("a-302"), starts=datetime(2090, 1, 3, tzinfo=UTC)) for _ in "12"
    ]
    send(staff(), url(twins[0]), reason="漏水")
    assert Closure.objects.get(pk=twins[0].pk).reason == "漏水"


def test_a_table_with_twin_rows_closes_as_much_as_both(load_tables):
    table = """from_poi,to_poi,starts,ends,reason
        a-3F-c1,a-302,2090-01-03,2090-01-04 08:00,漏水
        a-302,a-3F-c1,2090-01-03,2090-01-09 08:00,铺地
        a-3F-c1,a-302,2090-01-03,2090-01-04 08:00,漏水"""
    assert len(load_tables(closures=table).warnings) == 2
    closure, edits = Closure.objects.get(), ChangeSet.objects.count()
    assert (closure.reason, closure.ends.day) == ("漏水；铺地", 9)
    load_tables(closures=table)
    assert ChangeSet.objects.count() == edits


@pytest.mark.parametrize("way", ["form", "action"])
def test_a_closure_in_the_past_is_questioned(staff, way):
    clerk = staff()
    start = url(Closure, "add") if way == "form" else act(clerk, "close", [poi("a-302")])
    page = send(clerk, start, from_poi=poi("a-302").pk, starts_0="2020-01-03", ends_0="2020-01-04")
    assert "已经过去" in page.text and not Closure.objects.exists()

    confirm(clerk, page)
    send(clerk, url(Closure.objects.get()), reason="补记")
    assert Closure.objects.get().reason == "补记"


def test_a_path_is_named_by_the_rooms_beside_it_on_every_page(staff):
    clerk = staff()
    step = act(clerk, "close", [door()])
    done = send(clerk, step, reason="漏水")
    closure = Closure.objects.get()
    saved = send(clerk, url(door()), hours="08:00-20:00")
    assert "A 楼 3F 302 旁 ↔ 302" in read(step)

    pages = [step, done, saved, clerk.get(url(closure, "delete")), clerk.get(url(Path, "changelist"))]
    for edit in ChangeSet.objects.filter(user=clerk.user):
        pages += [clerk.get(url(edit)), clerk.get(url(edit, "revert"))]
    for page in pages:
        assert "302" in read(page) and not IDS.search(read(page)), page.wsgi_request.path


def test_a_room_that_is_named_only_by_its_use_is_shown_with_its_number(staff):
    clerk, room = staff(), space("A 楼 302")
    send(clerk, url(room), name="教室")
    assert "A 楼 3F 302 教室 旁 ↔ 302 教室" in read(clerk.get(url(door())))
    edit = ChangeSet.objects.latest("pk")
    assert "A 楼 302 教室" in edit.summary
    for page in (url(edit), url(room, "delete"), url(Poi, "changelist") + "?q=a-302"):
        assert "A 楼 302 教室" in read(clerk.get(page)), page


def test_an_import_warns_of_a_new_closure_that_has_ended(try_tables):
    report = try_tables(closures="from_poi,ends\na-302,2020-01-01\na-gate,2090-01-01")
    assert [(it.row, it.message[:8]) for it in report.warnings] == [(2, "结束时间已经过去")]


def test_the_history_names_a_path_whose_poi_is_gone(staff):
    client = staff()
    Clerk(client).does("delete_poi", poi=poi("a-3F-c1"))
    edit = ChangeSet.objects.latest("pk")

    paths = read(client.get(url(edit), {"model": "navigation.path"}))
    assert "302 旁 ↔ 302" in paths and not IDS.search(paths)

    revert(edit, COMMAND_LINE)
    assert Poi.titles([poi("a-3F-c1")]) == ["A 楼 3F 302 旁"]


def test_a_room_of_another_building_gives_no_name(load_tables):
    load_tables(spaces="building,floor,name,map_poi_id\nB 楼,2F,密室,a-3F-c1")
    assert "密室" not in Path.titles([door()])[0]
