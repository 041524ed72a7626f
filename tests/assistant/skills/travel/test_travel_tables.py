from io import StringIO

import pytest
from django.core.management import call_command

from assistant.skills.travel.models import CityTime, Order, OrderEvent, Policy, Profile
from assistant.skills.travel.records import policy
from assistant.skills.travel.records.travel_classes import FlightCabin, TrainSeat
from spaces.models import ChangeSet, Role
from spaces.tables.exporting import export_csv_files, export_workbook
from spaces.tables.files.sources import SourceFile
from spaces.tables.importing import import_files
from tests.assistant.skills.travel.conftest import teacher

POLICY = """
    城市等级,职级,住宿标准（元/晚）,火车席别,飞机舱位,最长天数
    不限,,350元,二等座,经济舱,10 天
    一线城市,,￥500,,,
    ,教授,600元/晚,一等座,,
"""


def test_each_limit_comes_from_the_most_specific_row(load_tables):
    load_tables(any=POLICY, people="工号,姓名,常驻城市,职称\ntester,演示教师,上海市,教授")
    assert Profile.objects.get().base_city == "上海"
    assert [policy.look_up(teacher("newcomer"), city).hotel_per_night for city in ("北京", "拉萨")] == [
        500,
        350,
    ]
    limits = policy.look_up(teacher(), "北京市")
    assert limits.phrases == ["住宿每晚不超过 600 元", "火车最高一等座", "飞机最高经济舱", "单次不超过 10 天"]
    assert not policy.check(limits, days=10, hotel_per_night=600, train_seat=TrainSeat.SECOND)
    over = {"train_seat": TrainSeat.BUSINESS, "flight_cabin": FlightCabin.BUSINESS}
    assert len(policy.check(limits, days=11, hotel_per_night=600.5, **over)) == 4


def test_with_no_policy_nothing_is_beyond_it(db):
    limits = policy.look_up(teacher(), "北京")
    assert limits.phrases == policy.check(limits, days=99, hotel_per_night=9999) == []


def test_a_time_is_matched_in_either_direction(load_tables):
    load_tables(city_times="城市甲,城市乙,用时\n上海,北京,300\n上海,杭州,1小时30分")
    load_tables(city_times="城市甲,城市乙,用时\n北京市,上海市,4.5 小时")
    assert dict(CityTime.objects.values_list("to_city", "minutes")) == {"北京": 270, "杭州": 90}


@pytest.mark.parametrize(
    ("table", "column"),
    [
        ("用户ID,常驻城市,审批人ID\nt1,,t1", "审批人ID"),
        ("用户ID,常驻城市,邮箱\nt1,,none@", "邮箱"),
        ("用户ID,常驻城市\nt1,上海\nt1,北京", "用户ID"),
        ("用户ID,常驻城市\n***,", "用户ID"),
        ("城市甲,城市乙,用时\n北京,北京市,60", "城市乙"),
        ("城市甲,城市乙,用时\n北京,上海,5", "用时"),
        ("城市等级,职级,住宿上限\n一线,,-5", "住宿上限"),
        ("城市等级,职级,住宿上限\n特等,,500", "城市等级"),
    ],
)
def test_a_fault_names_its_column(try_tables, table, column):
    assert [fault.column for fault in try_tables(any=table).faults] == [column]


def test_a_room_list_that_names_its_occupants_is_still_a_room_list(load_tables):
    report = load_tables(any="楼栋,房间号,工号,姓名,电话,职称\nA 楼,302,t1,演示教师,5550,教授")
    assert list(report.tables) == ["spaces"]


def test_importing_an_export_changes_nothing(load_tables):
    load_tables(
        travel_policy=POLICY,
        travel_profiles="user,base_city,phone,approver\n007,,021-5550-0161,dean",
        city_times="from_city,to_city,minutes\n上海,北京,300",
        city_tiers="城市,城市等级\n拉萨,二线",
    )
    for files in (export_csv_files(), {"all.xlsx": export_workbook()}):
        report = import_files([SourceFile(*file) for file in files.items()])
        assert (report.faults, report.changes) == ([], [])
        assert sum(tally.unchanged for tally in report.tables.values()) == 6


def test_the_demo_has_orders_and_loads_once(db):
    def load():
        call_command("load_demo", stdout=StringIO())
        return [model.objects.count() for model in (Order, OrderEvent, Policy, ChangeSet)]

    assert load() == load()
    assert [role.code for role in Role.objects.all() if "travel" in role.skills] == ["teacher"]
    assert sorted(Order.objects.values_list("status", flat=True)) == ["APPROVED", "APPROVED", "SUBMITTED"]
