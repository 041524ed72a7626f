from datetime import date
from decimal import Decimal

import pytest

from assistant.skills.outing.models import CapacityRule, Package, Review, Venue
from spaces.models import Space
from spaces.tables.exporting import export_csv_files, export_workbook
from spaces.tables.files.sources import SourceFile
from spaces.tables.importing import import_files

HEADER = "场所名称,所在空间,环节,价格"
ROOMS = "building,floor,room_number,name\nA 楼,1F,101,茶室\nA 楼,1F,102,\nB 楼,1F,101,"


@pytest.fixture(autouse=True)
def rooms(load_tables):
    load_tables(spaces=ROOMS)


def test_cells_are_read_as_staff_write_them(load_tables):
    load_tables(
        sheet="""店名,位置,环节,人均（元）,时长,评分,场景,饮食,最小年龄,容量,小贴士
        小馆,A楼101,吃饭,¥35.5/人,1.5 小时,4.6分,约会、家庭,不辣/素食,3岁,8桌,"早点来，不用等|可以打包"
        草地,A 楼,游玩,免费,1:15,,不限,,,不限,""",
        other="场所,日期,时段,容量,排队\n小馆,2031/3/8,全天,0,\n小馆,,周末 17点-20点,,20分钟",
    )
    meal, lawn = Venue.objects.order_by("pk")
    assert (meal.space.name, meal.kind, meal.price, meal.minutes) == ("茶室", "table", Decimal("35.5"), 90)
    assert (meal.scenes, meal.diets) == (["family", "date"], ["vegetarian", "no_spice"])
    assert (meal.rating, meal.min_age, meal.capacity, meal.tips) == (
        4.6,
        3,
        8,
        ["早点来，不用等", "可以打包"],
    )
    assert (lawn.kind, lawn.price, lawn.minutes, lawn.capacity) == ("ticket", 0, 75, None)
    assert list(
        CapacityRule.objects.order_by("pk").values_list("day", "hours", "capacity", "wait_minutes")
    ) == [
        (date(2031, 3, 8), "", 0, None),
        (None, "周六、周日 17:00-20:00", None, 20),
    ]


def test_blank_keeps_a_word_clears_and_an_id_renames(load_tables):
    load_tables(venues=f"{HEADER},容量,评分,场所ID\n小馆,茶室,吃饭,30,8,4.5,v1")
    load_tables(venues=f"{HEADER},容量,评分,场所ID\n大馆,B 楼 101,,,不限,,v1")
    venue = Venue.objects.get()
    assert (venue.name, str(venue.space), venue.price) == ("大馆", "B 楼 101", 30)
    assert (venue.capacity, venue.rating) == (None, 4.5)


@pytest.mark.parametrize(
    ("tables", "column", "words"),
    [
        ({"venues": f"{HEADER}\n小馆,101,吃饭,30"}, "所在空间", "有 2 个空间"),
        ({"venues": f"{HEADER}\n小馆,C 楼 101,吃饭,30"}, "所在空间", "没有找到"),
        ({"venues": f"{HEADER}\n小馆,茶室,吃饭,"}, "价格", "不能为空"),
        ({"venues": f"{HEADER}\n小馆,茶室,吃饭,30-50"}, "价格", "无法使用"),
        ({"venues": f"{HEADER}\n{'长' * 101},茶室,吃饭,30"}, "场所名称", "最多 100"),
        ({"venues": f"{HEADER},时长\n小馆,茶室,吃饭,30,2"}, "时长", "5 到 720"),
        ({"venues": f"{HEADER},最少人数,最多人数\n小馆,茶室,吃饭,30,4,2"}, "最多人数", "不能小于"),
        ({"venues": f"{HEADER}\n小馆,茶室,吃饭,30\n小馆,茶室,吃饭,40"}, "场所名称", "重复"),
        ({"reviews": "场所,评价\n小馆,好吃"}, "场所", "没有“小馆”"),
        ({"venues": f"{HEADER}\n小馆,茶室,吃饭,x", "reviews": "场所,评价\n小馆,好吃"}, "价格", "无法使用"),
        (
            {"venues": f"{HEADER}\n小馆,茶室,吃饭,3", "capacity": "场所,时段,容量\n小馆,全天,"},
            "容量",
            "至少填",
        ),
    ],
)
def test_a_fault_names_its_column_and_nothing_is_stored(try_tables, tables, column, words):
    [fault] = try_tables(**tables).faults
    assert fault.column == column
    assert words in fault.message
    assert not Venue.objects.exists()


@pytest.mark.parametrize("form", ["workbook", "english", "chinese"])
def test_an_export_changes_nothing_and_rebuilds_everything(load_tables, form):
    load_tables(
        venues=f"{HEADER},容量,饮食,小贴士,标签\n=小馆,茶室,吃饭,9.9,0,素食,早点来，不用等|带伞,茶\n"
        "草地,B 楼,游玩,0,,,,",
        packages="场所,套餐,价格\n=小馆,试吃,0",
        reviews="场所,评价,评分\n=小馆,+1，好吃,4.5",
        capacity="场所,日期,时段,容量,排队\n草地,2031-03-08,,0,\n草地,,18:00-20:00,,0",
    )
    exported = (
        {"all.xlsx": export_workbook()} if form == "workbook" else export_csv_files(chinese=form == "chinese")
    )
    files = [SourceFile(*each) for each in exported.items()]
    models = (Package, Review, CapacityRule, Venue)

    def stored():
        return [
            (str(each), each.journal_values() | {"venue_id": 0}) for m in models for each in m.objects.all()
        ]

    report, before = import_files(files), stored()
    assert (report.faults, report.warnings, report.changes) == ([], [], [])
    for model in models:
        for record in model.objects.all():
            record.delete()
    assert not import_files(files).faults
    assert sorted(stored(), key=str) == sorted(before, key=str)


def test_pruning_takes_a_venue_only_with_its_table_and_never_one_that_is_booked(
    load_tables, try_tables, add_booking
):
    load_tables(
        pois="poi_id,building,floor,x,y\np1,A 楼,1F,0,0",
        spaces="building,floor,room_number,map_poi_id\nA 楼,1F,102,p1",
        venues=f"{HEADER}\n茶摊,茶室,收尾,5\n小馆,A 楼 102,吃饭,30\n别处,B 楼 101,吃饭,30",
        reviews="场所,评价\n小馆,好吃",
    )
    fewer = {"spaces": "building,floor,room_number\nA 楼,1F,101", "prune": True}
    assert "场所“小馆”还用着要删除的空间" in try_tables(**fewer).faults[0].message
    fewer["venues"] = "场所名称\n茶摊"
    booking = add_booking(Venue.objects.get(name="小馆"), "2031-03-08T18:00")
    assert any("未结束的预订" in fault.message for fault in try_tables(**fewer).faults)
    booking.cancelled_at = booking.created_at
    booking.save()
    assert not try_tables(**fewer).faults
    assert sorted(Venue.objects.values_list("name", flat=True)) == ["别处", "茶摊"]
    assert not Space.objects.filter(room_number="102").exists()
    booking.refresh_from_db()
    assert (booking.venue, booking.name) == (None, "小馆")
