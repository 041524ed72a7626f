"""The `city_times` and `city_tiers` tables."""

from collections.abc import Hashable

from assistant.language.cities import standard_name
from assistant.skills.travel.models import CityTier, CityTime
from assistant.skills.travel.models.standing_data import MAX_MINUTES, MIN_MINUTES
from assistant.skills.travel.records.travel_classes import TIER_TITLES
from assistant.skills.travel.tables import cells
from assistant.skills.travel.tables.loading import KeyedLoader, exporter
from spaces.tables.loading import Loader
from spaces.tables.schema import Column, Table
from spaces.tables.sheets.rows import Row, RowFault


def warn_of_unknown_cities(loader: Loader, row: Row, *columns: str) -> None:
    for column, city in row.pick(*columns).items():
        if not standard_name(city):
            loader.warn(row, column, f"不认识“{city}”这个城市，已照原样保存，请核对")


class CityTimeLoader(KeyedLoader[CityTime]):
    def key_of(self, record: CityTime) -> Hashable:
        return frozenset((record.from_city, record.to_city))

    def load_row(self, row: Row) -> None:
        if row.need("from_city") == row.need("to_city"):
            raise RowFault("to_city", "请填写两个不同的城市")
        if (minutes := row.need("minutes")) < MIN_MINUTES:
            raise RowFault("minutes", f"这一列的单位是分钟；如果是指小时，请写成“{minutes} 小时”")
        ends = row.pick("from_city", "to_city")
        time = self.stored_or(CityTime(**ends))
        self.put(row, time, {"minutes": minutes, **({} if time.pk else ends)}, key="from_city")
        warn_of_unknown_cities(self, row, *ends)


class CityTierLoader(KeyedLoader[CityTier]):
    def key_of(self, record: CityTier) -> Hashable:
        return record.city

    def load_row(self, row: Row) -> None:
        values = {"city": row.need("city"), "tier": row.need("tier")}
        self.put(row, self.stored_or(CityTier(**values)), values, key="city")
        warn_of_unknown_cities(self, row, "city")


_TIME_COLUMNS = (
    Column("from_city", "城市甲", cells.city, required=True, synonyms=("出发城市",), help="如 上海"),
    Column(
        "to_city", "城市乙", cells.city, required=True, synonyms=("到达城市", "目的地"), help="两个方向通用"
    ),
    Column(
        "minutes",
        "用时",
        cells.minutes(MAX_MINUTES),
        required=True,
        synonyms=("分钟", "耗时"),
        help="分钟数，如 150；也可以写 2.5 小时",
    ),
)
_TIER_COLUMNS = (
    Column("city", "城市", cells.city, required=True, help="只填要改变内置等级的城市"),
    Column(
        "tier",
        "城市等级",
        cells.tier,
        required=True,
        synonyms=("等级", "城市级别"),
        help="、".join(TIER_TITLES.values()),
        choices=TIER_TITLES,
    ),
)
CITY_TIERS = Table(
    "city_tiers", "城市等级", CityTier, _TIER_COLUMNS, CityTierLoader, exporter(CityTier), order=70
)
CITY_TIMES = Table(
    "city_times", "城际用时", CityTime, _TIME_COLUMNS, CityTimeLoader, exporter(CityTime), order=71
)
