import io

from django.core.management import call_command

from assistant.rehearsal import rehearse
from spaces import missed_names
from spaces.access.roles import Caller
from spaces.access.staff import DESK_KEEPER, EDITOR
from spaces.models import MissedName, Space


def front_page(client):
    return client.get("/admin/").context


def missed(client):
    return [(form.name.text, form.name.count) for form in front_page(client)["alias_forms"]]


def ask_for(client, *queries):
    for query in queries:
        client.get("/api/v1/spaces/resolve", {"query": query})


def test_the_next_step_follows_the_installation(staff, load_tables):
    client, steps = staff(), []
    for tables in (
        {"spaces": "building,room_number,map_poi_id\nA 楼,101,p"},
        {"desks": "name,phone\n总台,1"},
        {"pois": "poi_id,building,x,y\np,A 楼,0,0"},
    ):
        steps.append(front_page(client)["next_step"].title)
        load_tables(**tables)
    assert [*steps, front_page(client)["next_step"].title] == [
        "导入房间清单",
        "登记服务台电话",
        "导入地图",
        "检查一次数据",
    ]


def test_the_least_routable_building_comes_first(example_campus, staff):
    first, *others = front_page(staff())["coverage"]
    assert (first.building, first.routable, first.total) == ("A 楼", 9, 10)
    assert {row.percent for row in others} == {100}


def test_findings_and_a_stopped_schedule_are_shown(demo_campus, staff):
    call_command("check_pois", stdout=io.StringIO())
    client = staff()
    page = client.get("/admin/")
    [finding] = page.context["findings"]

    assert "定时检查没有在运行" in page.text
    assert "418" in client.get(finding.fix_url).text


def test_each_group_sees_only_what_it_keeps(demo_campus, staff):
    call_command("check_pois", stdout=io.StringIO())
    editor, keeper = (client.get("/admin/") for client in (staff(EDITOR, ["B 楼"]), staff(DESK_KEEPER)))
    assert [row.building for row in editor.context["coverage"]] == ["B 楼"]
    assert "A 楼" not in editor.text
    assert "B 楼" not in keeper.text


def test_missed_names_are_counted_without_a_write_while_reading(
    example_campus, api, staff, django_assert_num_queries
):
    client = api("student")
    ask_for(client, "302", "教工之家", "游泳馆")
    with django_assert_num_queries(2):
        ask_for(client, "C楼 101", "Ｃ樓101")

    assert missed(staff()) == [("C楼 101", 2), ("游泳馆", 1)]


def test_a_replay_counts_nothing(example_campus, staff):
    assert rehearse(Caller("t", "teacher"), ["从大堂去 999"])[0]["outcome"] == "not_found"
    assert missed(staff()) == []


def test_a_name_leaves_the_list_when_it_is_found_or_ignored(example_campus, api, staff, load_tables):
    ask_for(api(), "琴房", "游泳馆")
    client = staff()
    load_tables(spaces="building,room_number,aliases\nB 楼,208,琴房")
    assert missed(client) == [("游泳馆", 1)]

    client.post(f"/admin/spaces/missedname/{MissedName.objects.get().pk}/settle/", {"ignore": "1"})
    ask_for(api(), "游泳馆")
    assert missed(client) == []


def test_counts_are_added_to_those_kept_in_one_statement(db, django_assert_num_queries):
    missed_names.note_need("甲厅")
    missed_names.flush()
    MissedName.objects.update(is_ignored=True)
    for text in ("甲厅", "甲 厅", "乙厅", "寄快递"):
        missed_names.note(text)
    with django_assert_num_queries(4):  # with the savepoint, its release and the pruning
        missed_names.flush()
    assert set(MissedName.objects.values_list("text", "count", "is_need", "is_ignored")) == {
        ("甲厅", 3, True, True),
        ("乙厅", 1, False, False),
        ("寄快递", 1, True, False),
    }


def test_only_the_most_asked_names_are_kept(db, monkeypatch):
    monkeypatch.setattr(missed_names, "MAX_STORED", 1)
    for text in ("甲厅", "乙厅", "乙厅"):
        missed_names.note(text)
    missed_names.flush()
    assert [name.text for name in MissedName.objects.all()] == ["乙厅"]


def test_an_editor_gives_aliases_only_in_their_buildings_and_words_stay_text(example_campus, api, staff):
    ask_for(api(), "<b>琴房</b>")
    editor = staff(EDITOR, ["B 楼"])
    assert "<b>琴房" not in editor.get("/admin/").text
    url = f"/admin/spaces/missedname/{MissedName.objects.get().pk}"
    assert "<b>琴房" not in editor.get(f"{url}/change/").text
    theirs, own = (Space.objects.get(room_number=number) for number in ("302", "208"))

    assert staff(DESK_KEEPER).post(f"{url}/settle/", {"space": own.pk}).status_code == 403
    for space in (theirs, own):
        editor.post(f"{url}/settle/", {"space": space.pk})
        space.refresh_from_db()

    assert (theirs.aliases, own.aliases) == ([], ["<b>琴房</b>"])


def test_buildings_known_only_from_outside_count_as_places_outdoors(load_tables, staff):
    load_tables(
        spaces="building,type,map_poi_id\n东楼,building,east\n西楼,building,",
        pois="poi_id,building,x,y\neast,东楼,0,0",
    )
    [row] = front_page(staff())["coverage"]
    assert (row.building, row.routable, row.total) == ("室外", 1, 2)
