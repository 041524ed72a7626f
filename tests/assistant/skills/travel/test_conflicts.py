import pytest

from assistant.skills.travel.models import CityTier, CityTime
from assistant.skills.travel.records.city_times import minutes_between
from assistant.skills.travel.records.conflicts import find_conflicts
from tests.assistant.skills.travel.conftest import teacher, trip

pytestmark = pytest.mark.django_db


def found(*args, without="", **values):
    return [(each.type, each.severity) for each in find_conflicts(teacher(), trip(*args, **values), without)]


@pytest.mark.parametrize(
    ("origin", "destination", "leaves", "returns", "expected"),
    [
        ("上海", "北京市", 12, 15, ("same_city_overlap", "LOW")),
        ("上海", "北京", 13, 15, ("same_city_overlap", "LOW")),
        ("上海", "广州", 12, 15, ("cross_city_overlap", "HIGH")),
        ("上海", "广州", 12, 12, ("cross_city_overlap", "HIGH")),
        ("上海", "广州", 10, 15, ("cross_city_overlap", "HIGH")),
        ("上海", "广州", 13, 15, ("tight_connection", "MEDIUM")),
        ("上海", "广州", 9, 11, ("tight_connection", "MEDIUM")),
        ("上海", "拉萨", 13, 15, ("tight_connection", "HIGH")),
        ("上海", "广州", 13, 13, ("tight_connection", "HIGH")),
        ("北京", "广州", 13, 15, None),
        ("武汉", "广州", 14, 15, ("broken_route", "MEDIUM")),
        ("上海", "广州", 9, 10, ("broken_route", "MEDIUM")),
        ("北京", "广州", 14, 15, None),
        ("武汉", "广州", 15, 16, None),
    ],
)
def test_against_a_trip_to_beijing_from_the_11th_to_the_13th(
    make_order, origin, destination, leaves, returns, expected
):
    make_order()
    dates = f"2030-03-{leaves:02}", f"2030-03-{returns:02}"
    assert found(destination, *dates, origin=origin) == ([expected] if expected else [])


def test_two_cities_on_the_same_single_day(make_order):
    make_order(returns="2030-03-11")
    assert found("广州", returns="2030-03-11") == [("cross_city_overlap", "HIGH")]


def test_only_the_callers_other_live_orders_count_and_the_gravest_comes_first(make_order):
    make_order(status="CANCELLED"), make_order(status="REJECTED"), make_order(user="colleague")
    assert found("广州") == []
    make_order("广州", "2030-03-10")
    changing = make_order(status="APPROVED")
    assert [severity for _, severity in found("广州")] == ["HIGH", "LOW"]
    assert [severity for _, severity in found("广州", without=changing.pk)] == ["LOW"]


def test_staffs_times_can_make_a_connection_easy(make_order):
    make_order("苏州")
    assert found("杭州", "2030-03-13", "2030-03-14") == [("tight_connection", "MEDIUM")]
    for city in ("苏州", "杭州"):
        CityTime.objects.create(from_city="上海", to_city=city, minutes=100)
    assert found("杭州", "2030-03-13", "2030-03-14") == []


def test_times_come_from_the_table_else_the_tiers_else_four_hours():
    cities = ("北京", "成都", "厦门", "拉萨", "某个小镇", "上海市")
    assert [minutes_between("上海", city) for city in cities] == [270, 270, 300, 360, 240, 0]
    CityTime.objects.create(from_city="北京", to_city="上海", minutes=200)
    CityTier.objects.create(city="拉萨", tier="second")
    assert [minutes_between("上海市", city) for city in ("北京市", "拉萨")] == [200, 300]
